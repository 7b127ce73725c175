import { getOrCreate } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import { Layout, lineWeights } from "../line-layout";
import type { TracedProject } from "../traced-project";
import type { SourceVersion, TracedSymbol } from "../traces/records";

/** Finds traced symbols and lines in one revision of the graph. It looks only at the files that it is asked about. */
export class Today {
  private readonly hashes = new Map<string, string | null>();
  private readonly symbols = new Map<string, Map<string, GraphSymbol>>();
  private readonly layouts = new Map<string | SourceVersion, Layout | null>();
  private readonly moves = new Map<SourceVersion, Map<number, Map<number, number>>>();

  constructor(private readonly project: TracedProject) {}

  /** Null for a file that is not in the graph. */
  fileHash(path: string): string | null {
    return getOrCreate(this.hashes, path, () => this.project.graph.file(path)?.hash ?? null);
  }

  symbol({ id, source }: Pick<TracedSymbol, "id" | "source">): GraphSymbol | undefined {
    return this.symbolsIn(source.path).get(id);
  }

  isUnchanged(traced: TracedSymbol): boolean {
    return this.symbol(traced)?.hash === traced.hash;
  }

  /** Where a line of a symbol is now. Undefined once the symbol was edited. */
  line(traced: TracedSymbol, offset: number): number | undefined {
    if (offset < 0 || !this.isUnchanged(traced)) return undefined;
    const { source, index, id } = traced;
    const line = source.symbols[index]![2] + offset;
    if (this.fileHash(source.path) === source.hash) return line;
    const movesInFile = getOrCreate(this.moves, source, () => new Map<number, Map<number, number>>());
    return getOrCreate(movesInFile, index, () => {
      const [then, now] = [this.layoutThen(source), this.layoutNow(source.path)];
      const place = [...this.symbolsIn(source.path).keys()].indexOf(id);
      return then && now ? then.linesIn(now, index, place) : new Map<number, number>();
    }).get(line);
  }

  private symbolsIn(path: string): Map<string, GraphSymbol> {
    return getOrCreate(
      this.symbols,
      path,
      () => new Map(this.project.graph.symbolsIn(path).map((one) => [one.id, one])),
    );
  }

  private layoutThen(source: SourceVersion): Layout | null {
    return getOrCreate(this.layouts, source, () => {
      const spans = source.symbols.map(([, , startLine, endLine]) => ({ startLine, endLine }));
      return source.weights ? new Layout(spans, source.weights) : null;
    });
  }

  private layoutNow(path: string): Layout | null {
    return getOrCreate(this.layouts, path, () => {
      try {
        return new Layout([...this.symbolsIn(path).values()], lineWeights(this.project.readSource(path), path));
      } catch {
        // It was deleted since the last refresh.
        return null;
      }
    });
  }
}
