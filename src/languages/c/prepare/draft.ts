import type { Token } from "../tokens";

const [NEW_LINE, SPACE] = [10, 32];

/** Source text that is changed in place, so that every line and offset stays. */
export class Draft {
  readonly removed = new Set<Token>();
  private readonly bytes: Buffer;

  constructor(readonly original: string) {
    this.bytes = Buffer.from(original, "utf16le");
  }

  get text(): string {
    return this.bytes.toString("utf16le");
  }

  remove(tokens: readonly Token[]): void {
    for (const token of tokens) {
      this.removed.add(token);
      this.blank(token.start, token.end);
    }
  }

  blank(start: number, end: number): void {
    for (let at = start; at < end; at++) if (this.original.charCodeAt(at) !== NEW_LINE) this.put(at, " ");
  }

  put(at: number, text: string): void {
    this.bytes.write(text, 2 * at, "utf16le");
  }

  /** Puts a `;` between two tokens, if there is a space to take. */
  endStatement(last: Token, next: Token): void {
    let at = last.end;
    while (this.original.charCodeAt(at) === NEW_LINE) at++;
    if (at < next.start && (this.original.charCodeAt(at) === SPACE || this.original[at] === "\t")) this.put(at, ";");
  }

  breaksLine(before: Token, after: Token): boolean {
    return this.original.slice(before.end, after.start).includes("\n");
  }
}
