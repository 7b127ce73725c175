import { compareText, groupBy } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { Project } from "../graph/project";
import type { FileChange } from "./input/change-set";

export interface SymbolChange {
  /** `moved` is to another file or container under the same name. A renamed or moved symbol has both sides. */
  change: "added" | "deleted" | "modified" | "renamed" | "moved";
  before?: GraphSymbol;
  after?: GraphSymbol;
}

/** The symbol as it is after the change, or as it was if it is gone. */
export function subjectOf({ before, after }: SymbolChange): GraphSymbol {
  return (after ?? before)!;
}

/** By file and line. Comments, layout and position are no change, and a container does not change with its members. */
export function changedSymbols(files: readonly FileChange[], before: Project, after: Project): SymbolChange[] {
  const paths = [...new Set(files.flatMap(({ path, oldPath }) => [path, oldPath ?? path]))];
  const symbolsOf = ({ graph }: Project): Map<string, GraphSymbol> =>
    new Map(paths.flatMap((path) => graph.symbolsIn(path)).map((symbol) => [symbol.id, symbol]));
  const [gone, added] = [symbolsOf(before), symbolsOf(after)];
  const changes: SymbolChange[] = [];
  const reordered = reorderedContainers(gone, added);
  for (const [id, old] of gone) {
    const next = added.get(id);
    if (!next) continue;
    if (next.hash !== old.hash || next.kind !== old.kind || reordered.has(id))
      changes.push({ change: "modified", before: old, after: next });
    gone.delete(id);
    added.delete(id);
  }

  /** Two symbols are one when they alone share a key. */
  const pairBy = (keyOf: (symbol: GraphSymbol, side: Project) => string | undefined): void => {
    if (gone.size === 0 || added.size === 0) return;
    const candidates = groupBy(added.values(), (symbol) => keyOf(symbol, after));
    for (const [key, [old, ...others]] of groupBy(gone.values(), (symbol) => keyOf(symbol, before))) {
      const [next, ...rivals] = candidates.get(key) ?? [];
      if (key === undefined || !old || !next || others.length + rivals.length > 0) continue;
      const isMoved = old.name === next.name || old.kind === "module";
      changes.push({ change: isMoved ? "moved" : "renamed", before: old, after: next });
      gone.delete(old.id);
      added.delete(next.id);
    }
  };
  const newPaths = new Map(files.map(({ path, oldPath }) => [oldPath ?? path, path]));
  pairBy(({ file, qualifiedName }, side) => `${side === before ? newPaths.get(file) : file}::${qualifiedName}`);
  pairBy(({ kind, name, hash }) => (kind === "module" ? undefined : `${name} ${hash}`));
  pairBy(
    (symbol, side) =>
      `${symbol.kind} ${symbol.kind === "module" ? "" : symbol.parent} ${textWithoutName(symbol, side)}`,
  );
  pairBy(({ kind, qualifiedName }) => (kind === "module" ? undefined : `${kind} ${qualifiedName}`));

  for (const old of gone.values()) changes.push({ change: "deleted", before: old });
  for (const next of added.values()) changes.push({ change: "added", after: next });
  return changes.sort(
    (a, b) => compareText(subjectOf(a).file, subjectOf(b).file) || subjectOf(a).line - subjectOf(b).line,
  );

  function textWithoutName({ file, name, kind, startLine, endLine }: GraphSymbol, side: Project): string {
    const change = files.find(({ path, oldPath }) => file === (side === before ? (oldPath ?? path) : path));
    const lines = (side === before ? change?.before : change?.after)?.split("\n") ?? [];
    const words = (kind === "module" ? lines : lines.slice(startLine - 1, endLine))
      .join(" ")
      .match(/[\p{ID_Continue}$]+|\S/gu);
    return (words ?? []).filter((word) => kind === "module" || word !== name).join(" ");
  }
}

/** The order of fields and constants is behaviour, as in a dataclass or an enum, and is in nobody's hash. */
function reorderedContainers(
  before: Map<string, GraphSymbol>,
  after: Map<string, GraphSymbol>,
): Set<string | undefined> {
  const variablesOf = (side: Map<string, GraphSymbol>): Map<string | undefined, GraphSymbol[]> => {
    const lasting = [...side.values()].filter(
      ({ id }) => before.get(id)?.kind === "variable" && after.get(id)?.kind === "variable",
    );
    return groupBy(
      lasting.sort((a, b) => a.line - b.line),
      ({ parent }) => parent,
    );
  };
  const now = variablesOf(after);
  const differing = [...variablesOf(before)].filter(([parent, old]) =>
    old.some(({ id }, at) => now.get(parent)?.[at]?.id !== id),
  );
  return new Set(differing.map(([parent]) => parent));
}
