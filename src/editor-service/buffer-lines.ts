import { diffArrays } from "diff";

/** Comparing two versions that differ everywhere takes quadratic time, and tells nothing. */
const MOST_EDITED_LINES = 2000;

/** Pairs the lines of the indexed text with those of an editor's unsaved text. Lines count from 1. */
export class BufferLines {
  private readonly inBuffer = new Map<number, number>();
  private readonly inIndex = new Map<number, number>();

  constructor(indexed: string, buffer: string) {
    const [before, after] = [indexed.split("\n"), buffer.split(/\r\n?|\n/)];
    const changes = diffArrays(before, after, { maxEditLength: MOST_EDITED_LINES }) ?? [];
    let [old, now] = [0, 0];
    let [removed, added]: [number[], number[]] = [[], []];
    const pairEditedLines = (): void => {
      for (const line of removed) {
        const likeness = added.map((candidate) => sharedLength(before[line]!.trim(), after[candidate]!.trim()));
        const best = Math.max(...likeness);
        if (best > 0 && best * 2 >= before[line]!.trim().length) {
          const index = likeness.indexOf(best);
          this.pair(line, added[index]!);
          added = added.slice(index + 1);
        }
      }
      [removed, added] = [[], []];
    };
    for (const change of changes) {
      if (!change.added && !change.removed) pairEditedLines();
      for (let step = 0; step < change.count; step++) {
        if (change.removed) removed.push(old++);
        else if (change.added) added.push(now++);
        else this.pair(old++, now++);
      }
    }
    pairEditedLines();
  }

  /** Undefined for a line that was deleted or rewritten. */
  toBuffer(indexedLine: number): number | undefined {
    return this.inBuffer.get(indexedLine);
  }

  /** Undefined for a line that is new. */
  toIndexed(bufferLine: number): number | undefined {
    return this.inIndex.get(bufferLine);
  }

  private pair(oldIndex: number, newIndex: number): void {
    this.inBuffer.set(oldIndex + 1, newIndex + 1);
    this.inIndex.set(newIndex + 1, oldIndex + 1);
  }
}

/** How much of the start and the end of a line an edit has left alone. */
function sharedLength(a: string, b: string): number {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (start + end < most && a.at(-1 - end) === b.at(-1 - end)) end++;
  return start + end;
}
