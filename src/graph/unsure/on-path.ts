import type { GraphSymbol } from "../../model/graph";
import { fileOfSymbol } from "../../model/symbol-ids";
import type { Unsure } from "../../model/unsure";
import type { CallFilter } from "../call-edges";
import { walkCalls } from "../call-walk";
import { callTargetsOf } from "../members";
import type { Project } from "../project";
import { likeliestOf, Odds, type Suspect } from "./suspect";
import { suspectsOf } from "./unsure";

/** Where no path is known: the places that could join what the source reaches to what reaches the target. */
export function unsureBetween(project: Project, source: GraphSymbol, target: GraphSymbol, filter: CallFilter): Unsure {
  const { graph } = project;
  const [ahead, behind] = [new Map(callTargetsOf(graph, source).map((id) => [id, 0])), new Map([[target.id, 0]])];
  for (const { to, depth } of walkCalls(project, source, "callees", { ...filter, depth: Infinity }).edges)
    if (!ahead.has(to)) ahead.set(to, depth);
  for (const { from, depth } of walkCalls(project, target, "callers", { ...filter, depth: Infinity }).edges)
    if (!behind.has(from)) behind.set(from, depth);
  const ends = [...behind.keys()].map((id) => graph.symbol(id)!).filter((each) => each === target || !each.isTest);
  const named = ends.flatMap((of) =>
    graph
      .edgesTo(of.id, "references")
      .filter(({ from }) => ahead.has(from) && of.kind !== "class")
      .map(({ from, line }): Suspect => {
        const why = `names ${of.name} without a known call of it`;
        return { of, file: fileOfSymbol(from), line, why, holder: () => from, odds: Odds.Likely };
      }),
  );
  return likeliestOf(
    [...named, ...suspectsOf(project, ends, filter.provenance)].flatMap((suspect) => {
      // Nothing shows what leads to an unread file, so it counts for the target alone.
      const [near, far] = [ahead.get(suspect.holder?.() ?? source.id), behind.get(suspect.of.id)!];
      if (near === undefined || (!suspect.holder && far > 0)) return [];
      return { ...suspect, odds: suspect.odds + (suspect.holder ? near + far : Odds.Remote) };
    }),
  );
}
