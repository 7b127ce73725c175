import type { GraphSymbol } from "../model/graph";

/**
 * A symbol that does not fit, as its head and the lines around those that matter, in at most `room` characters of JSON.
 * A line such as `… lines 12-40` stands for whatever is left out.
 * @param matter The most important first.
 */
export function keyLines(
  { startLine, line, endLine }: GraphSymbol,
  fileLines: readonly string[],
  matter: readonly number[],
  room: number,
): string {
  const [first, last] = [Math.max(1, startLine), Math.min(endLine, fileLines.length)];
  const textOf = (kept: ReadonlySet<number>): string => {
    const shown: string[] = [];
    let next = first;
    for (const at of [...[...kept].sort((a, b) => a - b), last + 1]) {
      if (at > next) shown.push(`… lines ${next}-${at - 1}`);
      if (at <= last) shown.push(fileLines[at - 1]!);
      next = at + 1;
    }
    return shown.join("\n");
  };
  const kept = new Set<number>();
  const wanted = [line, ...matter, ...[-1, 1, -2, 2, 3, -3].flatMap((offset) => matter.map((at) => at + offset))];
  for (const at of wanted) {
    if (at < first || at > last || kept.has(at)) continue;
    if (JSON.stringify(textOf(kept.add(at))).length > room) kept.delete(at);
  }
  return textOf(kept);
}
