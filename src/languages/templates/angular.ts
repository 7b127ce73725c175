/** Angular's templates, in files of their own or in a component's decorator. A bare name is a member of the component. */
import { UNKNOWN } from "../../model/expressions";
import type { Expr, FileFacts } from "../../model/facts";
import { type Element, type MarkupNode, scanMarkup } from "../markup/scanner";
import type { SyntaxTree } from "../support/syntax-tree";
import type { Span } from "../support/translation";
import { type ChainSyntax, elementOf, memberOf, readChains, setOf, tokensOf } from "./chains";
import { elementKey, pipeKey } from "./names";
import { TemplateFacts } from "./template-facts";

/** The name under which the framework supplies the component. */
export const COMPONENT = "this";

const BUILT_IN_PIPES = setOf("async json date uppercase lowercase titlecase number percent currency slice keyvalue");
const SYNTAX: ChainSyntax = {
  tokens: tokensOf(/[\w$]+/, /[?!]?\./),
  keywords: setOf(
    "true false null undefined typeof let of as else then track trackBy index $event $index $any $first $last",
  ),
  label: /\s*=(?!=)/y,
  root: (template, name, at) => memberOf(template, SYNTAX, template.local(COMPONENT)!, name, at),
  filter(template, name, at) {
    if (!BUILT_IN_PIPES.has(name)) template.key("calls", pipeKey(name), at);
  },
};
const BLOCK =
  /(?<![\w@])@(?:(if|else if|for|switch|case)\s*\(((?:[^{}]|\{[^{}]{0,200}\}){0,500}?)\)\s*\{|let\s+(\w+)\s*=([^;]{0,500});)/g;
const INLINE = /\btemplate\s*:\s*(["'`])/g;

export function extractAngular(tree: SyntaxTree, path: string): FileFacts {
  const template = TemplateFacts.of(tree, path);
  template.key("provides", path, 0);
  readTemplate(template, template.supplied(COMPONENT), { start: 0, end: tree.source.length });
  return template.facts;
}

/** Adds those in a script's decorators, each as code of the class that follows it. */
export function addInlineTemplates(tree: SyntaxTree, facts: FileFacts): void {
  if (!facts.imports.some(({ specifier, name }) => specifier === "@angular/core" && name === "Component")) return;
  const { source } = tree;
  const classes = facts.declarations.flatMap(({ kind, annotations, symbol }, index) =>
    kind === "class" && annotations && symbol ? { index, symbol } : [],
  );
  for (const { 0: opening, 1: quote, index } of source.matchAll(INLINE)) {
    const [start, line] = [index + opening.length, tree.lineAt(index)];
    const owner = classes.find(
      ({ symbol }) => symbol.startLine <= line && index < tree.offsetAt(symbol.line, symbol.column),
    );
    const end = owner ? source.indexOf(quote!, start) : -1;
    if (end < 0) continue;
    const template = new TemplateFacts(tree, facts);
    template.owner = owner!.index;
    readTemplate(template, { op: "self", class: owner!.index }, { start, end });
  }
}

function readTemplate(template: TemplateFacts, component: Expr, { start, end }: Span): void {
  const text = template.text.slice(0, end);
  const own = text.slice(start).replace(/<!--[^]*?(?:-->|$)/g, (comment) => " ".repeat(comment.length));
  template.bind(COMPONENT, component);
  for (const [, name] of own.matchAll(/\s(?:#|let-)([\w$]+)/g)) template.bind(name!);
  const blocks = [...own.matchAll(BLOCK)].reverse();
  /** The names that a block binds are kept after its end, where no sound template uses them. */
  const readBlocksBefore = (offset: number): void => {
    while (blocks.length > 0 && start + blocks.at(-1)!.index < offset) {
      const { 0: whole, 1: keyword, 2: head, 3: name, 4: value, index } = blocks.pop()!;
      const from = start + index + whole.indexOf(keyword ? "(" : "=") + 1;
      const span = { start: from, end: from + (head ?? value!).length };
      if (name) template.bind(name, readChains(template, SYNTAX, span));
      else readMicrosyntax(template, span);
    }
  };
  const readNodes = (nodes: readonly MarkupNode[]): void => {
    for (const node of nodes) {
      readBlocksBefore(node.start);
      if (node.kind === "code") readChains(template, SYNTAX, node);
      else {
        const isScope = node.attributes.some(({ name }) => name.startsWith("*"));
        if (isScope) template.enter();
        readTag(template, node);
        readNodes(node.children);
        if (isScope) template.leave();
      }
    }
  };
  readNodes(scanMarkup(text, { code: "{{" }, start));
  readBlocksBefore(end);
}

function readTag(template: TemplateFacts, { name: tag, start, attributes }: Element): void {
  if (tag.includes("-") && !tag.startsWith("ng-")) template.key("calls", elementKey(tag), start);
  for (const { name, value } of attributes) if (value && name.startsWith("*")) readMicrosyntax(template, value);
  for (const { name, start: at, value } of attributes) {
    const bare = name.replace(/^[*[(]+|[\])]+$/g, "");
    if (/^[a-z]+[A-Z]\w*$/.test(bare)) template.key("tries", elementKey(`[${bare}]`), at);
    if (!value || name.startsWith("*")) continue;
    if (/^[[(]/.test(name)) readChains(template, SYNTAX, value);
    else
      for (const { 0: whole, index } of template.text.slice(value.start, value.end).matchAll(/\{\{[^{}]*\}\}/g))
        readChains(template, SYNTAX, { start: value.start + index + 2, end: value.start + index + whole.length - 2 });
  }
}

/** `let boat of boats; let at = index`, `boat of boats; track boat.id`, `boat$ | async as boat`. */
function readMicrosyntax(template: TemplateFacts, { start, end }: Span): void {
  const code = template.text.slice(start, end);
  const [head = "", item] = /^\s*(?:let\s+)?([\w$]+)\s+of\s/.exec(code) ?? [];
  const first = code.search(/;|\bas\s|$/);
  const value = readChains(template, SYNTAX, { start: start + head.length, end: start + Math.max(first, head.length) });
  if (item) template.bind(item, elementOf(value));
  for (const [, keyword, name] of code.slice(first).matchAll(/\b(as|let)\s+([\w$]+)/g))
    template.bind(name!, keyword === "as" && !item && !code.includes("|") ? value : UNKNOWN);
  readChains(template, SYNTAX, { start: start + Math.max(first, head.length), end });
}
