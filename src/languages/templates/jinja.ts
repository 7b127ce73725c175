/** Django's templates and Jinja's, which are alike enough for one reader that accepts both. */
import { ref, UNKNOWN } from "../../model/expressions";
import type { Argument, Expr, FileFacts } from "../../model/facts";
import type { SyntaxTree } from "../support/syntax-tree";
import type { Span } from "../support/translation";
import { type ChainSyntax, elementOf, readChains, setOf, suppliedRoot, tagsIn, tokensOf } from "./chains";
import { BUILT_IN_FILTERS, BUILT_IN_TAGS } from "./jinja-words";
import { filterKey, jinjaNames, libraryKey, macroKey, tagKey } from "./names";
import { hashOf, TemplateFacts } from "./template-facts";

const CLOSINGS: Record<string, string> = { "{{": "}}", "{%": "%}", "{#": "#}" };
const WORD = /[\p{L}_][\p{L}\d_]*/gu;
const QUOTED = /^(\s*["'])([^"'\n]+)["'](?!\s*[|~+%])/;
const TOKENS = tokensOf(/[\p{L}\d_]+/u, /\./);
const KEYWORDS = setOf(
  "and or not in is if else as with only by true false none True False None reversed recursive loop forloop",
);

export function extractJinja(tree: SyntaxTree, path: string): FileFacts {
  const template = TemplateFacts.of(tree, path);
  const names = jinjaNames(path);
  for (const name of names) template.key("provides", name, 0);
  new JinjaReader(template, names).read();
  return template.facts;
}

class JinjaReader {
  /** By a name or a dotted prefix that an import binds: the template, and the macro where one is named. */
  private readonly imported = new Map<string, [template: string, macro?: string]>();
  private readonly macros = new Map<string, number>();
  private readonly timesDefined = new Map<string, number>();
  private macroStart = 0;
  private readonly syntax: ChainSyntax = {
    tokens: TOKENS,
    keywords: KEYWORDS,
    label: /\s*=(?!=)/y,
    root: (template, name, at, isCalled) => this.root(name, at, isCalled),
    filter(template, name, at) {
      if (!BUILT_IN_FILTERS.has(name)) template.key("calls", filterKey(name), at);
    },
    keyed(template, name, text, at) {
      const isUrl = (name === "url_for" || name === "url") && /^\w[\w:.-]*$/.test(text);
      if (isUrl) template.key("references", text, at, "route-name");
      return isUrl;
    },
  };

  constructor(
    private readonly template: TemplateFacts,
    private readonly names: readonly string[],
  ) {}

  read(): void {
    const { text } = this.template;
    let awaited: string | undefined;
    for (const { opened, start, end } of tagsIn(text, /\{[{%#]/, (each) => CLOSINGS[each]!)) {
      const [opening = "", tag = ""] = opened === "{%" ? (/^[-+]?\s*(\w+)/.exec(text.slice(start, end)) ?? []) : [];
      if (awaited) awaited = tag === awaited ? undefined : awaited;
      else if (/^(?:comment|raw|verbatim)$/.test(tag)) awaited = `end${tag}`;
      else if (opened === "{{") this.value({ start, end });
      else if (tag) this.tag(tag, start + opening.length - tag.length, { start: start + opening.length, end });
    }
  }

  private tag(tag: string, at: number, rest: Span): void {
    const { template } = this;
    const code = this.textOf(rest);
    switch (tag) {
      case "extends":
      case "include":
        return this.include(rest);
      case "import":
      case "from":
        return this.import(tag, rest);
      case "load":
        for (const { 0: name, index } of code.matchAll(/\bfrom\s+\w+|\w+/g))
          if (!/\bfrom\b/.test(code.slice(index + name.length)))
            template.key("references", libraryKey(name.replace(/^from\s+/, "")), rest.start + index);
        return;
      case "for":
        return this.loop(rest);
      case "with":
      case "blocktrans":
      case "blocktranslate": {
        const given = this.assignments(rest);
        template.enter();
        return given.forEach(({ name, value }) => template.bind(name!, value));
      }
      case "set":
        return this.assignments(rest).forEach(({ name, value }) => template.bind(name!, value));
      case "macro":
        return this.openMacro(at, rest);
      case "endmacro":
        return this.closeMacro(rest.end);
      case "endfor":
      case "endwith":
      case "endblocktrans":
      case "endblocktranslate":
        return template.leave();
      case "filter":
        for (const { 0: name, index } of code.matchAll(/(?<=^\s*|\|)\w+/g))
          this.syntax.filter!(template, name, rest.start + index);
        return;
      case "block":
      case "templatetag":
      case "autoescape":
        return;
    }
    if (tag.startsWith("end")) return;
    const [, opening, name] = (tag === "url" && QUOTED.exec(code)) || [];
    if (name) template.key("references", name, rest.start + opening!.length, "route-name");
    else if (!BUILT_IN_TAGS.has(tag)) template.key("calls", tagKey(tag), at);
    const result = /\sas\s+(\w+)\s*$/.exec(code.trimEnd());
    this.value({ start: rest.start, end: result ? rest.start + result.index : rest.end });
    if (result) template.bind(result[1]!);
  }

  private include(rest: Span): void {
    const code = this.textOf(rest);
    const [whole = "", opening, name] = QUOTED.exec(code) ?? [];
    const given = this.assignments({ start: rest.start + whole.length, end: rest.end });
    if (!name || /\b(?:ignore missing|else)\b/.test(code.slice(whole.length))) {
      // One of several, or none at all, will do.
      for (const { 1: each, index } of code.matchAll(/["']([\w./-]+\.\w+)["']/g))
        this.template.key("tries", each!, rest.start + index + 1);
    } else this.template.include(this.absolute(name), rest.start + opening!.length, given);
  }

  /** Django reads `./a.html` from the template's own folder. */
  private absolute(name: string): string {
    if (!/^\.\.?\//.test(name)) return name.replace(/^\//, "");
    const steps = this.names[0]!.split("/").slice(0, -1);
    for (const step of name.split("/")) {
      if (step === "..") steps.pop();
      else if (step !== ".") steps.push(step);
    }
    return steps.join("/");
  }

  private import(tag: string, rest: Span): void {
    const code = this.textOf(rest);
    const [whole = "", opening, from] = QUOTED.exec(code) ?? [];
    if (!from) return;
    this.template.key("references", from, rest.start + opening!.length);
    const listed = code.slice(whole.length).replace(/\bwith(?:out)?\s+context\b/, "");
    if (tag === "import") this.imported.set(/\bas\s+(\w+)/.exec(listed)?.[1] ?? "", [from]);
    else
      for (const [, name, alias] of listed.replace("import", "").matchAll(/(\w+)(?:\s+as\s+(\w+))?/g))
        this.imported.set(alias ?? name!, [from, name]);
  }

  private loop(rest: Span): void {
    const code = this.textOf(rest);
    const keyword = code.search(/\sin\s/);
    const item = elementOf(this.value({ start: rest.start + Math.max(0, keyword), end: rest.end }));
    const names = code.slice(0, Math.max(0, keyword)).match(WORD) ?? [];
    this.template.enter();
    names.forEach((name, key) =>
      this.template.bind(name, names.length === 1 || item === UNKNOWN ? item : { op: "index", of: item, key }),
    );
  }

  /** `a=b.c d=e`, or Django's older `b.c as a`. All of it is read. */
  private assignments(rest: Span): Argument[] {
    const code = this.textOf(rest);
    const older = /\sas\s+(\w+)\s*$/.exec(code.trimEnd());
    if (older) return [{ name: older[1]!, value: this.value({ start: rest.start, end: rest.start + older.index }) }];
    let depth = 0;
    const labels = [...code.matchAll(/"[^"]*"|'[^']*'|[()]|\b(\w+)\s*=(?!=)/g)].filter(([token, name]) => {
      depth += Number(token === "(") - Number(token === ")");
      return name !== undefined && depth === 0;
    });
    this.value({ start: rest.start, end: rest.start + (labels[0]?.index ?? code.length) });
    return labels.map(({ 0: label, 1: name, index }, at) => ({
      name: name!,
      value: this.value({
        start: rest.start + index + label.length,
        end: rest.start + (labels[at + 1]?.index ?? code.length),
      }),
    }));
  }

  private openMacro(start: number, rest: Span): void {
    const { template } = this;
    const code = this.textOf(rest);
    const [name, ...parameters] = code.replace(/=\s*(?:"[^"]*"|'[^']*'|[\w.]+)/g, "").match(WORD) ?? [];
    template.enter();
    for (const each of parameters) template.bind(each);
    if (!name || template.owner !== 0) return;
    const count = (this.timesDefined.get(name) ?? 0) + 1;
    this.timesDefined.set(name, count);
    const at = rest.start + code.indexOf(name);
    const { line, column } = template.placeOf(at);
    const signature = `macro ${code.replace(/-$/, "").trim().replace(/\s+/g, " ").slice(0, 300)}`;
    const qualifiedName = count === 1 ? name : `${name}#${count}`;
    const symbol = {
      kind: "function" as const,
      qualifiedName,
      line,
      column,
      startLine: template.placeOf(start).line,
      endLine: line,
      signature,
      hash: "",
    };
    template.owner = template.facts.declarations.push({ kind: "function", name, parent: 0, local: true, symbol }) - 1;
    this.macros.set(name, template.owner);
    this.macroStart = start;
    for (const each of this.names) template.key("provides", macroKey(each, name), at);
  }

  private closeMacro(end: number): void {
    const { template } = this;
    template.leave();
    if (template.owner === 0) return;
    const { symbol } = template.facts.declarations[template.owner]!;
    Object.assign(symbol!, {
      endLine: template.placeOf(end).line,
      hash: hashOf(template.text.slice(this.macroStart, end)),
    });
    template.owner = 0;
  }

  private root(name: string, at: number, isCalled: boolean): Expr {
    const { template } = this;
    const [from, macro = /^\.(\w+)\(/.exec(template.text.slice(at + name.length, at + name.length + 200))?.[1]] =
      this.imported.get(name) ?? [];
    if (from && macro) template.key("calls", macroKey(from, macro), at);
    else if (isCalled && this.macros.has(name)) template.site("implicit", ref(this.macros.get(name)!), at, { name });
    else if (isCalled) template.key("tries", tagKey(name), at);
    return from || this.macros.has(name) ? UNKNOWN : suppliedRoot(template, name, at, isCalled);
  }

  private value(span: Span): Expr {
    return readChains(this.template, this.syntax, span);
  }

  private textOf({ start, end }: Span): string {
    return this.template.text.slice(start, end);
  }
}
