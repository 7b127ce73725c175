/** Follows a line through edits that leave its symbol's hash alone: comments, blank lines, reformatting. */
import { dynamicsOf } from "../languages/dynamics";

interface Span {
  startLine: number;
  endLine: number;
}

/** What formatters add and remove. */
const LAYOUT_CHARACTERS = /[ \t\f(),;'"\\]+/g;

/** For each line of a traced file, how many of its characters a formatter would keep. */
export function lineWeights(source: string, path: string): number[] {
  const withoutComment = (match: string, string: string | undefined): string => string ?? match.replace(/[^\n]+/g, "");
  return source
    .replace(dynamicsOf(path)!.stringOrComment, withoutComment)
    .replace(LAYOUT_CHARACTERS, "")
    .split("\n")
    .map((line) => line.length);
}

/** For each line, from 1, the place of the innermost span that holds it. Spans come after those around them. */
export function ownersOfLines(spans: readonly Span[]): Int32Array {
  const owners = new Int32Array(spans.reduce((last, { endLine }) => Math.max(last, endLine), 0) + 1);
  spans.forEach(({ startLine, endLine }, place) => owners.fill(place, startLine, endLine + 1));
  return owners;
}

/** One version of a file. */
export class Layout {
  private readonly ownLines: number[][];

  constructor(
    spans: readonly Span[],
    private readonly weights: readonly number[],
  ) {
    const owners = ownersOfLines(spans);
    this.ownLines = spans.map(() => []);
    weights.forEach((weight, index) => weight > 0 && this.ownLines[owners[index + 1] ?? 0]?.push(index + 1));
  }

  /** For each line of a symbol's own code, the line that its first character is on in the other version. */
  linesIn(other: Layout, symbol: number, otherSymbol: number): Map<number, number> {
    const [lines, otherLines] = [this.ownLines[symbol]!, other.ownLines[otherSymbol]!];
    if (this.weightOf(lines) !== other.weightOf(otherLines)) {
      return new Map(lines.length === otherLines.length ? lines.map((line, at) => [line, otherLines[at]!]) : []);
    }
    const moved = new Map<number, number>();
    let [position, otherEnd, next] = [0, 0, 0];
    for (const line of lines) {
      while (otherEnd <= position) otherEnd += other.weights[otherLines[next++]! - 1]!;
      moved.set(line, otherLines[next - 1]!);
      position += this.weights[line - 1]!;
    }
    return moved;
  }

  private weightOf(lines: readonly number[]): number {
    return lines.reduce((sum, line) => sum + this.weights[line - 1]!, 0);
  }
}
