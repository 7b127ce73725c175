import { allCallEdges, type CallFilter } from "../analysis/call-edges";
import type { Project } from "../analysis/project";

/** One line of JSON for each call site and target. */
export function exportEdges(project: Project, filter: CallFilter): { lines: string[]; guessesLeftOut: number } {
  const ends = new Map(project.graph.allSymbols().map(({ id, file, line }) => [id, { id, file, line }]));
  const { edges, guessesLeftOut } = allCallEdges(project, filter);
  const lines = edges.flatMap(({ from, to, sites }) =>
    sites.map((site) =>
      JSON.stringify({
        from: ends.get(from),
        to: ends.get(to),
        line: site.line,
        static: site.static,
        evidence: site.evidence,
        runtime: site.runtime,
        count: site.count,
        indirect: site.indirect || undefined,
        stale: site.stale || undefined,
      }),
    ),
  );
  return { lines, guessesLeftOut };
}
