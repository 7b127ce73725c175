import { allCallEdges, type CallFilter } from "../graph/call-edges";
import type { Project } from "../graph/project";

/** One line of JSON for each call site and target. With `keeps`, only of the pairs that it accepts. */
export function exportEdges(
  project: Project,
  filter: CallFilter,
  keeps: (from: string, to: string) => boolean = () => true,
): { lines: Iterable<string>; guessesLeftOut: number } {
  const ends = new Map(project.graph.allSymbols().map(({ id, file, line }) => [id, { id, file, line }]));
  const { edges, guessesLeftOut } = allCallEdges(project, filter);
  function* lines(): Generator<string> {
    for (const { from, to, sites } of edges) {
      if (!keeps(from, to)) continue;
      for (const site of sites) {
        yield JSON.stringify({
          from: ends.get(from),
          to: ends.get(to),
          line: site.line,
          static: site.static,
          evidence: site.evidence,
          channel: site.channel,
          runtime: site.runtime,
          count: site.count,
          indirect: site.indirect || undefined,
          stale: site.stale || undefined,
        });
      }
    }
  }
  return { lines: lines(), guessesLeftOut };
}
