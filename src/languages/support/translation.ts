/**
 * A component or a notebook holds code in regions, between text that no grammar of ours reads. Its language puts those
 * regions together as one program, and this keeps where in the file each part stands. So an extractor sees ordinary code,
 * and all that it reports has the file's own lines and columns. Rejected: blanking out the rest of the file, which leaves
 * no room for the code that markup stands for.
 */

/** Offsets, the end excluded. */
export interface Span {
  start: number;
  end: number;
}

export class Translation {
  code = "";
  /** In the file: the first code that was left out because it does not parse. */
  errorOffset: number | undefined;
  private readonly parts: { start: number; origin: number; isCopy: boolean }[] = [];

  constructor(
    readonly file: string,
    public grammar: string,
  ) {}

  copy({ start, end }: Span): void {
    this.add(this.file.slice(start, end), start, true);
  }

  /** The same for code that differs from what the file has there, character for character. */
  copyAs(code: string, origin: number): void {
    this.add(code, origin, true);
  }

  /** Adds code that the file does not spell. It stands at `origin`, or else at the end of what came before. */
  write(code: string, origin = this.originOf(this.code.length - 1)): void {
    this.add(code, origin, false);
  }

  noteError(offset: number): void {
    this.errorOffset = Math.min(offset, this.errorOffset ?? offset);
  }

  /** The offset in the file for one in the code. */
  originOf(offset: number): number {
    let [low, high] = [0, this.parts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (this.parts[middle]!.start <= offset) low = middle;
      else high = middle;
    }
    const part = this.parts[low];
    return part ? part.origin + (part.isCopy ? offset - part.start : 0) : 0;
  }

  private add(code: string, origin: number, isCopy: boolean): void {
    if (code === "") return;
    this.parts.push({ start: this.code.length, origin, isCopy });
    this.code += code;
  }
}

/** Whether the code parses by itself. */
export type Soundness = (code: string) => boolean;
