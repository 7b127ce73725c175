import { getOrCreate } from "../../model/collections";
import { symbolId } from "../../model/graph";
import { ownersOfLines } from "../line-layout";
import { type Activity, type Run, type SourceVersion, symbolsOfRun } from "../traces/records";
import type { Today } from "./today";

/** The traced lines of one file, as lines of today's text. */
export class FileLines {
  private readonly blocks = new Map<Run, (number[] | undefined)[]>();

  constructor(
    private readonly file: string,
    private readonly today: Today,
  ) {}

  /** Undefined when none of the runs loaded the file. */
  executable(runs: Iterable<Run>): Set<number> | undefined {
    const loaded = (source: SourceVersion): boolean => source.path === this.file && source.executable !== undefined;
    const versions = new Set([...runs].flatMap((run) => run.sources.find(loaded) ?? []));
    if (versions.size === 0) return undefined;
    const lines = new Set<number>();
    for (const source of versions) {
      const owners = ownersOfLines(source.symbols.map(([, , startLine, endLine]) => ({ startLine, endLine })));
      for (const traced of source.executable!) {
        const index = owners[traced] ?? 0;
        const [name, hash, startLine] = source.symbols[index]!;
        const line = this.today.line({ id: symbolId(this.file, name), hash, source, index }, traced - startLine);
        if (line !== undefined) lines.add(line);
      }
    }
    return lines;
  }

  addCovered(run: Run, activities: Iterable<Activity>, lines = new Set<number>()): Set<number> {
    const blocks = getOrCreate(this.blocks, run, () => {
      const symbols = symbolsOfRun(run);
      return run.blocks.map((block) => {
        const symbol = symbols[block[0]]!;
        if (symbol.source.path !== this.file) return undefined;
        return block.slice(1).flatMap((offset) => this.today.line(symbol, offset) ?? []);
      });
    });
    for (const activity of activities)
      for (const place of activity.blocks) blocks[place]?.forEach((line) => lines.add(line));
    return lines;
  }
}

export function sortedLines(lines: Iterable<number>): number[] {
  return [...lines].sort((a, b) => a - b);
}
