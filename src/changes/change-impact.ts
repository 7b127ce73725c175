import type { GraphSymbol, Provenance } from "../model/graph";
import { entriesReached, type ReachedEntry } from "../graph/entry-points";
import { type Dependent, dependentsOf } from "../graph/impact";
import type { Project } from "../graph/project";
import { unsureBehind } from "../graph/unsure/unsure";
import { NOTHING_UNSURE, type Unsure } from "../model/unsure";
import type { SymbolChange } from "./changed-symbols";
import { type ChangeRequest, compareChanges, type Comparison } from "./comparison";
import { bearsOnGraph, type ChangeSet, type FileChange } from "./input/change-set";
import { selectTests, type TestSelection } from "./selection/select-tests";
import { type UncoveredLines, uncoveredLines } from "./uncovered-lines";

export interface ImpactRequest extends ChangeRequest {
  /** These two bear on `affected` alone: the selection of tests is never narrowed. */
  maxDepth?: number;
  provenance?: Provenance;
}

export interface AffectedSymbol extends Dependent {
  symbol: GraphSymbol;
}

/** Plain data, so it can cross to another process. Locations are those after the change. */
export interface ChangeImpact extends Pick<ChangeSet, "base" | "diffState" | "warnings"> {
  files: Pick<FileChange, "path" | "oldPath" | "status">[];
  changed: SymbolChange[];
  /** The pages, routes, commands and tasks that the change reaches. */
  entries: ReachedEntry[];
  /** The nearest first. */
  affected: AffectedSymbol[];
  guessesLeftOut: number;
  /** What may be affected too. */
  unsure: Unsure;
  selection: TestSelection;
  uncovered: UncoveredLines[];
  unmapped: { file: string; reason: string }[];
}

export function changeImpact(project: Project, request: ImpactRequest = {}): Promise<ChangeImpact> {
  return compareChanges(project, request, (comparison) => impactOfComparison(comparison, request));
}

export function impactOfComparison(comparison: Comparison, request: ImpactRequest = {}): ChangeImpact {
  const { base, diffState, files, symbols } = comparison;
  const selection = selectTests(comparison);
  return {
    base,
    diffState,
    files: files.map(({ path, oldPath, status }) => ({ path, oldPath, status })),
    changed: symbols,
    ...affectedBy(comparison, request),
    selection,
    uncovered: uncoveredLines(comparison),
    unmapped: files.flatMap((file) => {
      const reason = whyUnmapped(file, comparison);
      return reason === undefined ? [] : [{ file: file.path, reason }];
    }),
    warnings: [...comparison.warnings, ...selection.warnings],
  };
}

/** What depended on a symbol that is gone is known only to the graph before the change. */
function affectedBy(
  { symbols, before, after }: Comparison,
  { maxDepth, provenance }: ImpactRequest,
): Pick<ChangeImpact, "entries" | "affected" | "guessesLeftOut" | "unsure"> {
  const options = { depth: maxDepth, provenance };
  const present = symbols.flatMap((each) => each.after?.id ?? []);
  const gone = symbols.flatMap((each) => (each.change === "modified" ? [] : (each.before?.id ?? [])));
  const impacts = [dependentsOf(before, gone, options), dependentsOf(after, present, options)];
  const seen = new Set<string>();
  const affected = impacts
    .flatMap(({ dependents }) => dependents)
    .sort((a, b) => a.depth - b.depth)
    .flatMap((dependent) => {
      const symbol = seen.has(dependent.id) ? undefined : after.graph.symbol(dependent.id);
      seen.add(dependent.id);
      return symbol ? [{ ...dependent, symbol }] : [];
    });
  const subjects = symbols.flatMap((each) =>
    [each.after ?? [], (each.change !== "modified" && each.before) || []].flat(),
  );
  const unsure =
    provenance === "runtime"
      ? NOTHING_UNSURE
      : unsureBehind(after, subjects, affected, { ...options, onlyOutside: true });
  const entries = entriesReached(after.graph, present, affected);
  return { entries, affected, guessesLeftOut: impacts[0]!.guessesLeftOut + impacts[1]!.guessesLeftOut, unsure };
}

function whyUnmapped({ path, oldPath, problem }: FileChange, { before, after }: Comparison): string | undefined {
  if (problem) return problem;
  const file = after.graph.file(path);
  if (file) return file.problem;
  if (before.graph.file(oldPath ?? path)) return undefined;
  return bearsOnGraph(path) ? "it has no indexed symbols" : "it is not source code in an indexed language";
}
