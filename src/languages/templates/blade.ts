/** Blade. Its files are PHP too, so what it says is added to the facts of that. */
import { member, UNKNOWN } from "../../model/expressions";
import type { Expr, FileFacts } from "../../model/facts";
import type { SyntaxTree } from "../support/syntax-tree";
import { type ChainSyntax, elementOf, readChains, setOf, tokensOf } from "./chains";
import { bladeName } from "./names";
import { TemplateFacts } from "./template-facts";

export const BLADE_FILE = /\.blade\.php$/i;

const SYNTAX: ChainSyntax = {
  tokens: tokensOf(/\$?[\w\\]+/, /\??->|::/),
  keywords: setOf("as and or new null true false isset empty instanceof fn function use echo return if else"),
  label: /\s*=(?![=>])/y,
  root(template, name, at, isCalled) {
    if (name.startsWith("$")) return template.supplied(name.slice(1));
    const root: Expr = { op: "module", specifier: "" };
    const named = name.split("\\").filter(Boolean).slice(0, 12).reduce(member, root);
    if (isCalled) return template.site("implicit", template.hold(named), at, { name });
    return name.includes("\\") ? (template.site("read", named, at), template.hold(named)) : UNKNOWN;
  },
  keyed(template, name, text, at) {
    if (name === "route") template.key("references", text, at, "route-name");
    return name === "route";
  },
};
const CLOSINGS: Record<string, string> = {
  "{{--": "--}}",
  "{{": "}}",
  "{!!": "!!}",
  "@php": "@endphp",
  "@verbatim": "@endverbatim",
};
const MARK = /@?\{\{(?:--)?|\{!!|@php\b(?!\s*\()|@verbatim\b|(?<![\w@])@(\w+)( ?\()?|<x-([\w.-]+)|\s:[\w-]+="/g;
const INCLUDES = /^(?:extends|include(?:If|When|Unless|First)?|each|component)$/;
const MAX_ARGUMENTS_LENGTH = 3000;

export function addBlade(tree: SyntaxTree, path: string, facts: FileFacts): void {
  const template = new TemplateFacts(tree, facts);
  const { source } = tree;
  template.key("provides", bladeName(path), 0);
  const marks = new RegExp(MARK);
  const unclosed = new Set<string>();
  for (let mark; (mark = marks.exec(source));) {
    const [opened, directive, bracket, component] = mark;
    const start = marks.lastIndex;
    if (component) {
      for (const ending of ["", ".index"]) template.key("tries", `components.${component}${ending}`, mark.index + 1);
    } else if (directive) {
      const end = bracket ? endOfArguments(source, start) : start;
      readDirective(template, directive, start, end);
      marks.lastIndex = end;
    } else {
      const closing = CLOSINGS[opened.replace(/^@(?=\{)/, "")] ?? '"';
      const end = unclosed.has(closing) ? -1 : source.indexOf(closing, start);
      if (end < 0) unclosed.add(closing);
      else marks.lastIndex = end + closing.length;
      if (end >= 0 && !/^@[{v]|--$/.test(opened)) readChains(template, SYNTAX, { start, end });
    }
  }
}

function readDirective(template: TemplateFacts, directive: string, start: number, end: number): void {
  const code = template.text.slice(start, end);
  const value = readChains(template, SYNTAX, { start, end });
  if (directive === "foreach" || directive === "forelse") {
    template.enter();
    template.bind(/(\$\w+)\s*$/.exec(code.slice(-200))?.[1] ?? "", elementOf(value));
  } else if (directive === "endforeach" || directive === "endforelse") template.leave();
  const named = INCLUDES.test(directive) ? /["']([\w./-]+)["'](?!\s*\.)/.exec(code) : null;
  if (!named || (named.index > 0 && !/When|Unless|First/.test(directive) && code.slice(0, named.index).trim())) return;
  const [name, at] = [named[1]!.replaceAll("/", "."), start + named.index + 1];
  if (/If|First/.test(directive)) template.key("tries", name, at);
  else template.include(name, at);
}

function endOfArguments(source: string, start: number): number {
  let depth = 1;
  for (const { 0: token, index } of source
    .slice(start, start + MAX_ARGUMENTS_LENGTH)
    .matchAll(/"[^"\n]*"|'[^'\n]*'|[()]/g)) {
    depth += Number(token === "(") - Number(token === ")");
    if (depth === 0) return start + index;
  }
  return Math.min(source.length, start + MAX_ARGUMENTS_LENGTH);
}
