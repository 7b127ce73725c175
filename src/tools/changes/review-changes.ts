import { z } from "zod";
import type { GraphFinding } from "../../review/finding";
import { changeArguments } from "./change-impact";
import { pageOf, pagingArguments } from "../paging";
import { withUnsure } from "../present-unsure";
import { defineTool } from "../tool";

export const reviewChangesTool = defineTool({
  name: "review_changes",
  description:
    "What a diff, or the working tree since a revision, breaks (severity error): removed names still used, calls " +
    "that no longer fit, new cycles, layering. Also untested lines.",
  input: z.object({ ...changeArguments, ...pagingArguments() }),
  async run({ diff, base, ...paging }, { project, signal, onProgress }) {
    const { reviewChanges } = await import("../../review/review-changes");
    const { findings, warnings, impact } = await reviewChanges(project, { diff, base, signal, onProgress });
    const breaks = findings.filter(({ severity }) => severity === "error").length;
    return withUnsure({ ...pageOf(findings, paging, showFinding), warnings, meta: { breaks } }, impact.unsure);
  },
});

export function showFinding<Finding extends Pick<GraphFinding, "endLine">>({
  endLine,
  ...rest
}: Finding): Omit<Finding, "endLine"> & { end_line?: number } {
  return { ...rest, end_line: endLine };
}
