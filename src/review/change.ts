import { getOrCreate } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { SymbolChange } from "../changes/changed-symbols";
import type { Comparison } from "../changes/comparison";
import type { FileChange } from "../changes/input/change-set";
import { changedLinesOf } from "../changes/uncovered-lines";
import type { FindingEvidence } from "./finding";
import { Side } from "./source-view";

/** Code that makes names while it runs. */
const DYNAMIC_DEFINITION = /\b(?:setattr|globals|locals|vars|exec|Object\.(?:assign|definePropert\w+))\(|\b__dict__\b/;

/** A comparison, with what the proofs ask of it again and again. */
export class Change {
  readonly before: Side;
  readonly after: Side;
  readonly files: FileChange[];
  readonly symbols: SymbolChange[];
  /** Symbols whose ids lead nowhere now. */
  readonly gone: GraphSymbol[];
  private readonly byPath: Map<string, FileChange>;
  private readonly successors = new Map<string, GraphSymbol>();
  private readonly changedLines = new Map<string, Set<number>>();

  constructor({ before, after, files, symbols }: Comparison) {
    [this.before, this.after, this.symbols] = [new Side(before), new Side(after), symbols];
    this.files = files.filter(({ problem }) => !problem);
    this.byPath = new Map(this.files.map((file) => [file.path, file]));
    this.gone = symbols.flatMap((each) => (each.before && each.change !== "modified" ? each.before : []));
    for (const each of symbols) if (each.before && each.after) this.successors.set(each.before.id, each.after);
  }

  /** What a symbol or file of the earlier graph is called now. */
  idAfter(id: string): string {
    return this.successors.get(id)?.id ?? id;
  }

  pathBefore(path: string): string {
    return this.byPath.get(path)?.oldPath ?? path;
  }

  isChangedLine(path: string, line: number): boolean {
    return this.linesChangedIn(path).has(line);
  }

  /** Whether the change may have put a name back in a way that no declaration shows. */
  definesDynamically(path: string): boolean {
    const { before = "", after = "" } = this.byPath.get(path) ?? {};
    const bare = (text: string): string => text.replace(/[\s"']/g, "");
    const lines = after.split("\n");
    return [...this.linesChangedIn(path)]
      .map((line) => lines[line - 1] ?? "")
      .some((text) => DYNAMIC_DEFINITION.test(text) && !bare(before).includes(bare(text)));
  }

  /** What became of a symbol that is gone, as words for a message and as evidence. */
  fateOf(symbol: GraphSymbol): { fate: string; evidence: FindingEvidence[] } {
    const next = this.successors.get(symbol.id);
    const placeOf = ({ file, line }: GraphSymbol): { file: string; line: number } => ({ file, line: line || 1 });
    const evidence: FindingEvidence[] = [{ ...placeOf(symbol), note: `${symbol.id} was defined here`, before: true }];
    if (!next) return { fate: "was removed", evidence };
    evidence.push({ ...placeOf(next), note: `now ${next.id}` });
    const isRenamed = next.name !== symbol.name && next.kind !== "module";
    return { fate: isRenamed ? `was renamed to \`${next.name}\`` : `was moved to \`${next.id}\``, evidence };
  }

  private linesChangedIn(path: string): Set<number> {
    return getOrCreate(this.changedLines, path, () => {
      const file = this.byPath.get(path);
      return new Set(file?.after === undefined ? [] : changedLinesOf(file));
    });
  }
}

export const DYNAMIC_DOUBT = "the change defines names while it runs";
