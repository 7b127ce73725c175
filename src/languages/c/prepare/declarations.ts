import { isKeyword, looksLikeMacro, matchBrackets, type Token, TYPE_KEYS } from "../tokens";
import type { Draft } from "./draft";
import { cleanHead, type Item } from "./heads";
import { cleanStatements } from "./statements";

/** No real head is longer, and looking further for each of many unclosed brackets would take quadratic time. */
const MAX_LOOKAHEAD = 300;
const ACCESS = /^(?:public|protected|private|signals|Q_SIGNALS)$/;

/** Finds the declarations among the tokens, and takes out of them the macros that the grammar would stumble on. */
export class Declarations {
  private readonly closing: Int32Array;

  constructor(
    private readonly tokens: Token[],
    private readonly draft: Draft,
  ) {
    this.closing = matchBrackets(tokens);
  }

  clean(): void {
    const { tokens, draft } = this;
    let head: Item[] = [];
    for (let at = 0; at < tokens.length;) {
      const { text } = tokens[at]!;
      const label = ACCESS.test(text) ? this.labelEnd(at) : undefined;
      if (label === undefined && text !== ";" && text !== "{" && text !== "}") {
        const item = this.itemAt(at);
        head.push(item);
        at = this.skipOldParameters(item, at + item.tokens.length);
        continue;
      }
      if (head.length <= MAX_LOOKAHEAD) cleanHead(head, label === undefined ? text : "}", draft);
      if (text === "{" && !this.holdsDeclarations(head)) {
        const end = this.closing[at] || at;
        cleanStatements(tokens, this.closing, at, end, draft);
        at = end;
      }
      head = [];
      at = (label ?? at) + 1;
    }
  }

  /** The colon of `public:`. Qt's `public slots:` and `signals:` lose the word that is not C++. */
  private labelEnd(at: number): number | undefined {
    const [label, second, third] = this.tokens.slice(at, at + 3);
    if (second?.text === ":") {
      if (!label!.text.startsWith("p")) this.draft.remove([label!, second]);
      return at + 1;
    }
    if (third?.text !== ":" || !/slots$/i.test(second!.text)) return undefined;
    this.draft.remove([second!]);
    return at + 2;
  }

  private holdsDeclarations(head: Item[]): boolean {
    const kept = head.filter(({ tokens }) => !this.draft.removed.has(tokens[0]!));
    if (kept.some(({ text, argumentsAt }) => text === "=" || text === "enum" || text === "(" || argumentsAt))
      return false;
    return kept.some(({ text }) => TYPE_KEYS.has(text) || text === "namespace" || text === "extern");
  }

  /** A whole qualified name, `a::B<int>::~B`, is one item. */
  private itemAt(from: number): Item {
    const { tokens, closing } = this;
    const { kind, text } = tokens[from]!;
    if (kind !== "word" && text !== "::" && text !== "~") {
      const end = text === "(" || text === "[" ? closing[from] || from : from;
      return { text, isName: false, tokens: tokens.slice(from, end + 1) };
    }
    let at = from;
    for (let isJoined = true; isJoined && at < tokens.length;) {
      const part = tokens[at++]!;
      if (part.text === "operator") at = this.operatorEnd(at);
      else if (tokens[at]?.text === "<") at = this.angleEnd(at);
      isJoined =
        part.kind === "word" ? tokens[at]?.text === "::" && !isKeyword(part.text) : /^(?:::|~)$/.test(part.text);
    }
    const name = at === from + 1 || text === "template" ? text : `${text.toLowerCase()}…`;
    const isDeclarator =
      /^[*&^]/.test(tokens[at + 1]?.text ?? "") ||
      (tokens[(closing[at] ?? 0) + 1]?.text === "(" && !looksLikeMacro(text));
    const takesArguments = !isKeyword(text) || /^_|^(?:decltype|typeof|noexcept|throw|alignas|asm)$/.test(text);
    if (tokens[at]?.text !== "(" || !closing[at] || isDeclarator || !takesArguments)
      return { text: name, isName: true, tokens: tokens.slice(from, at) };
    let end = closing[at]!;
    // `PREFIX(name)(int a)`
    if (tokens[end + 1]?.text === "(" && closing[end + 1]) [at, end] = [end + 1, closing[end + 1]!];
    return { text: name, isName: true, tokens: tokens.slice(from, end + 1), argumentsAt: at - from };
  }

  private operatorEnd(from: number): number {
    const length = this.tokens.slice(from + 1, from + 12).findIndex(({ text }) => text === "(");
    return length < 0 ? from : from + 1 + length;
  }

  private angleEnd(from: number): number {
    let depth = 0;
    for (let at = from; at < from + MAX_LOOKAHEAD; at++) {
      const text = this.tokens[at]?.text ?? ";";
      if (text === ";" || text === "{") break;
      if (text === "(") at = this.closing[at] || at;
      else if (text === "<") depth++;
      else if (text === ">" && --depth === 0) return at + 1;
    }
    return from;
  }

  /** In `f(a, b) int a; char *b; {`, the declarations before the body go. Returns where to read on. */
  private skipOldParameters({ tokens: own, argumentsAt }: Item, next: number): number {
    const { tokens } = this;
    if (argumentsAt === undefined || tokens[next]?.kind !== "word") return next;
    const list = own.slice(argumentsAt + 1, -1);
    if (!list.every(({ kind, text }, index) => (index % 2 ? text === "," : kind === "word" && !isKeyword(text))))
      return next;
    const ahead = tokens.slice(next, next + MAX_LOOKAHEAD);
    const body = ahead.findIndex(({ text }) => text === "{");
    const first = ahead.slice(
      0,
      Math.max(
        0,
        ahead.findIndex(({ text }) => text === ";"),
      ),
    );
    const declaresOne = first.some(({ kind, text }) => kind === "word" && list.some((each) => each.text === text));
    if (ahead[body - 1]?.text !== ";" || !declaresOne) return next;
    this.draft.remove(ahead.slice(0, body));
    return next + body;
  }
}
