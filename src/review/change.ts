import { proofRulesOf } from "../languages/proofs";
import { languageOf } from "../languages/registry";
import { getOrCreate } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { SymbolChange } from "../changes/changed-symbols";
import type { Comparison } from "../changes/comparison";
import type { FileChange } from "../changes/input/change-set";
import { changedLinesOf } from "../changes/uncovered-lines";
import type { FindingEvidence } from "./finding";
import { Side } from "./source-view";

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
  private retyped: Set<string> | undefined;
  private readonly changedLines = new Map<string, Set<number>>();

  constructor({ before, after, files, symbols }: Comparison) {
    [this.before, this.after, this.symbols] = [new Side(before), new Side(after), symbols];
    this.files = files.filter(({ problem }) => !problem);
    this.byPath = new Map(this.files.map((file) => [file.path, file]));
    this.gone = symbols.flatMap((each) => (each.before && each.change !== "modified" ? each.before : []));
    for (const each of symbols) if (each.before && each.after) this.successors.set(each.before.id, each.after);
  }

  /** Whether the proofs in `packages` judge the file, and the others leave it alone. */
  sharesPackages(path: string): boolean {
    return proofRulesOf(path)?.names === "packages";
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
  async definesDynamically(path: string): Promise<boolean> {
    if (!this.byPath.has(path)) return false;
    const [old, view] = [await this.before.view(this.pathBefore(path)), await this.after.view(path)];
    const known = new Set(old?.caveats.generators.map(({ hash }) => hash));
    return view?.caveats.generators.some(({ hash }) => !known.has(hash)) ?? false;
  }

  /** Whether a symbol of this name may give a value of another type than before. */
  mayRetype(name: string): boolean {
    this.retyped ??= new Set(
      this.symbols.flatMap(({ before, after }) => {
        if (!before || before.kind === "module" || (before.kind === "class" && after?.name === before.name)) return [];
        // A signature that tells a type tells it all. What is inferred may follow the code.
        const isTyped = proofRulesOf(before.file)?.checksArguments === "compile" && before.kind !== "variable";
        return isTyped && before.signature === after?.signature ? [] : before.name;
      }),
    );
    return this.retyped.has(name);
  }

  /** Why what a file declared may still be there, unseen: the change leaves it, or a file like it, unread. */
  async whyUnreadable(path: string): Promise<string | undefined> {
    if (!this.after.graph.file(path) && !this.files.some((file) => (file.oldPath ?? file.path) === path))
      return "the file is only no longer indexed";
    for (const file of this.files.filter(({ status }) => status !== "deleted")) {
      if (languageOf(file.path)?.family !== languageOf(path)?.family) continue;
      const view = await this.after.view(file.path);
      if (!view && file.status !== "modified") return `${file.path} is not indexed`;
      const isNewlyBroken =
        file.path === path || file.status === "added" || this.isChangedLine(file.path, view?.facts.errorLine ?? 0);
      if (view?.facts.errorLine !== undefined && isNewlyBroken) return `${file.path} has a syntax error`;
    }
    return undefined;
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
