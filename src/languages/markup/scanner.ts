/**
 * Reads HTML and the dialects that put code in it. It forgives everything, reads each character a bounded number of
 * times, and keeps offsets. An HTML parser will not do: it ends a tag at the `>` of `onclick={() => f()}`, and lowers the
 * case of names.
 */
import type { Span } from "../support/translation";
import { endOfCode } from "./code-end";

export interface Attribute {
  /** Empty for `{...rest}` and `{name}`. */
  name: string;
  start: number;
  /** Without its quotes. */
  value?: Span;
  /** What it has between braces, in a dialect that puts code there. */
  code: Code[];
}

export interface Element {
  kind: "element";
  name: string;
  /** Of the name. */
  start: number;
  attributes: Attribute[];
  children: MarkupNode[];
  /** Between its tags. */
  content: Span;
}

/** Without its delimiters. */
export interface Code extends Span {
  kind: "code";
  /** The markup that is written inside it, as JSX is. */
  markup: (Span & { nodes: MarkupNode[] })[];
}

export type MarkupNode = Element | Code;

export interface Dialect {
  /** What stands around code in text. Single braces may stand in a tag too. */
  code?: "{{" | "{";
  /** Code may hold markup again. */
  nestsMarkup?: boolean;
  /** Whether the element holds plain text. Scripts and styles always do. */
  isRaw?(element: Element, depth: number): boolean;
}

const VOID = new Set("area base br col embed hr img input link meta param source track wbr".split(" "));
/** Deeper elements are read as siblings, which keeps every walk of the tree on the stack. */
const MAX_DEPTH = 100;
const MAX_MARKUP_IN_CODE = 20;
const TAG_NAME = /[A-Za-z][^\s/>{<]*|(?=>)/y;
const ATTRIBUTE_NAME = /[^\s=>/{"'<]+(?:\/(?!>)[^\s=>/{"'<]*)*/y;
const EQUALS = /\s*=\s*/y;
const NEXT_MARK = /[<{]/g;

export function scanMarkup(text: string, dialect: Dialect, from = 0): MarkupNode[] {
  return new Scanner(text, dialect, from).nodes(false);
}

export function attributeText(text: string, { attributes }: Element, name: string): string | undefined {
  const attribute = attributes.find((each) => each.name === name);
  return attribute && (attribute.value ? text.slice(attribute.value.start, attribute.value.end) : "");
}

class Scanner {
  private nesting = 0;
  /** Once some code has run to the end of the text, the search is not made again. */
  private hasOpenCode = false;

  constructor(
    private readonly text: string,
    private readonly dialect: Dialect,
    private at: number,
  ) {}

  /** @param isSingle stops after one element */
  nodes(isSingle: boolean): MarkupNode[] {
    const { text } = this;
    const top: MarkupNode[] = [];
    const open: Element[] = [];
    do {
      NEXT_MARK.lastIndex = this.at;
      const start = NEXT_MARK.exec(text)?.index ?? text.length;
      const siblings = open.at(-1)?.children ?? top;
      this.at = start + 1;
      if (text[start] === "{") siblings.push(...this.code(start));
      else if (text.startsWith("<!--", start)) this.skipPast("-->");
      else if (text.startsWith("</", start)) this.close(open, start);
      else if (start < text.length) {
        const [element, isOpen] = this.element(open.length) ?? [];
        if (element) siblings.push(element);
        if (isOpen && open.length < MAX_DEPTH) open.push(element!);
      }
    } while (this.at < text.length && !(isSingle && open.length === 0));
    this.at = Math.min(this.at, text.length);
    return top;
  }

  private close(open: Element[], start: number): void {
    this.at++;
    const name = this.take(TAG_NAME);
    const depth = open.findLastIndex((element) => element.name === name);
    if (name !== undefined) this.skipPast(">");
    if (depth >= 0) for (const element of open.splice(depth)) element.content.end = start;
  }

  private element(depth: number): [Element, isOpen: boolean] | undefined {
    const { text } = this;
    const start = this.at;
    const name = this.take(TAG_NAME);
    if (name === undefined || (name === "" && !this.dialect.nestsMarkup)) return undefined;
    const attributes: Attribute[] = [];
    while (this.at < text.length && text[this.at] !== ">" && text[this.at] !== "<") {
      const attribute = this.attribute();
      if (attribute) attributes.push(attribute);
      else this.at++;
    }
    const isEmpty = text[this.at - 1] === "/" || VOID.has(name);
    if (text[this.at] === ">") this.at++;
    const content = { start: this.at, end: isEmpty ? this.at : text.length };
    const element: Element = { kind: "element", name, start, attributes, children: [], content };
    if (isEmpty || !(name === "script" || name === "style" || this.dialect.isRaw?.(element, depth)))
      return [element, !isEmpty];
    const end = text.indexOf(`</${name}`, this.at);
    this.at = content.end = end < 0 ? text.length : end;
    this.skipPast(">");
    return [element, false];
  }

  private attribute(): Attribute | undefined {
    const { text } = this;
    const start = this.at;
    const hasCode = this.dialect.code === "{";
    if (hasCode && text[start] === "{") return { name: "", start, code: this.code(this.at++) };
    const name = this.take(ATTRIBUTE_NAME);
    if (name === undefined) return undefined;
    if (this.take(EQUALS) === undefined) return { name, start, code: [] };
    const quote = text[this.at] === '"' || text[this.at] === "'" ? text[this.at++] : undefined;
    const [from, code] = [this.at, [] as Code[]];
    // Where code may hold markup, as in JSX, a quoted value is plain text.
    const readsCode = hasCode && !(quote && this.dialect.nestsMarkup);
    while (this.at < text.length && (quote ? text[this.at] !== quote : !this.endsBareValue())) {
      if (text[this.at++] === "{" && readsCode) code.push(...this.code(this.at - 1));
    }
    const value = { start: from, end: this.at };
    if (quote && this.at < text.length) this.at++;
    return { name, start, value, code };
  }

  private endsBareValue(): boolean {
    return /[\s>]/.test(this.text[this.at]!) || this.text.startsWith("/>", this.at);
  }

  /** The scanner stands after the brace at `brace`, and stays there if no code starts. */
  private code(brace: number): Code[] {
    const { text, dialect } = this;
    if (!dialect.code || !text.startsWith(dialect.code, brace) || this.hasOpenCode) return [];
    const start = brace + dialect.code.length;
    const markup: Code["markup"] = [];
    const skipMarkup = (at: number): number => {
      this.at = at;
      this.nesting++;
      const nodes = this.nodes(true);
      this.nesting--;
      markup.push({ start: at, end: this.at, nodes });
      return this.at;
    };
    const nests = dialect.nestsMarkup && this.nesting < MAX_MARKUP_IN_CODE;
    const end =
      dialect.code === "{{" ? text.indexOf("}}", start) : endOfCode(text, start, nests ? skipMarkup : undefined);
    this.hasOpenCode ||= end < 0;
    this.at = end < 0 ? brace + 1 : end + dialect.code.length;
    return end < 0 ? [] : [{ kind: "code", start, end, markup }];
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  private skipPast(end: string): void {
    const found = this.text.indexOf(end, this.at);
    this.at = found < 0 ? this.text.length : found + end.length;
  }
}
