import { z } from "zod";
import { historyStatus } from "../../history/status";
import { callShares, projectName, totalCounts } from "../../graph/overview";
import { configProblems, describeLeftOut, unreadShare } from "../../graph/left-out";
import { gapWarnings, traceGap } from "../../graph/trace-gap";
import { embeddingsStatus } from "../../search/embeddings/project-embeddings";
import { describeProblem } from "../../config/load-config";
import { pageOf, pagingArguments } from "../paging";
import { defineTool } from "../tool";

export type GraphStatus = Awaited<ReturnType<typeof graphStatus.run>>["data"];

function secondsSince(isoTime: string): number {
  return Math.max(0, Math.round((Date.now() - Date.parse(isoTime)) / 1000));
}

export const graphStatus = defineTool({
  name: "graph_status",
  description:
    "What is indexed and how far to trust it: counts by language, shares of calls resolved, skipped or partly parsed " +
    "files, and the state of the trace, history and embeddings.",
  input: z.object(pagingArguments(20)),
  async run(paging, { project, signal }) {
    const { graph, runtime } = project;
    const languages = graph.countsByLanguage();
    const totals = totalCounts(Object.values(languages));
    const incomplete = graph.files().filter((file) => file.status !== "indexed");
    const page = pageOf(incomplete, paging, ({ path, status, problem }) => ({ file: path, status, problem }));
    const trace = runtime.summary();
    const data = {
      project: projectName(project),
      root: project.root,
      ...totals,
      call_shares: callShares(totals.calls),
      edges: graph.edgeCounts(),
      languages,
      skipped_files: incomplete.filter((file) => file.status === "skipped").length,
      partial_files: incomplete.filter((file) => file.status === "partial").length,
      file_problems: page.data,
      unread: unreadShare(project, totals.lines),
      left_out: project.leftOut().folders,
      trace: trace
        ? {
            traced_at: trace.tracedAt,
            age_seconds: secondsSince(trace.tracedAt),
            tests: trace.tests,
            edges: trace.edges,
            stale_edges: trace.staleEdges,
            partial: traceGap(project) !== undefined,
          }
        : null,
      history: historyStatus(project),
      embeddings: (await embeddingsStatus(project, { signal })) ?? null,
    };
    return {
      ...page,
      data,
      warnings: [...configProblems(project).map(describeProblem), ...describeLeftOut(project), ...gapWarnings(project)],
    };
  },
});
