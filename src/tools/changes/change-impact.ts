import { z } from "zod";
import type { ChangeImpact } from "../../changes/change-impact";
import { subjectOf } from "../../changes/changed-symbols";
import { familyOfLanguage, LANGUAGES } from "../../languages/registry";
import { depthArgument, provenanceArgument, textArgument } from "../arguments";
import { showDependent } from "../graph/impact";
import { type Paging, pagingArguments } from "../paging";
import { symbolReference } from "../present";
import { callWarnings } from "../present-calls";
import { showEntry } from "../present-entries";
import { withUnsure } from "../present-unsure";
import { defineTool, type ToolResult } from "../tool";

/** To spread into the input of every tool that looks at a change. */
const MOST_TELLING_FIRST = ["changed", "failed", "trace", "static", "wide"];

export const changeArguments = {
  diff: z.string().describe("Unified diff, applied or not").optional(),
  base: textArgument.describe("Git revision; default HEAD").optional(),
};

export const changeImpactTool = defineTool({
  name: "change_impact",
  description:
    "What a diff, or the working tree since a revision, touches: changed symbols, transitive callers, tests to run " +
    "with reasons, uncovered lines.",
  input: z.object({
    ...changeArguments,
    max_depth: depthArgument.optional(),
    provenance: provenanceArgument,
    lang: z.enum(LANGUAGES.map(({ id }) => id)).optional(),
    ...pagingArguments(),
  }),
  async run(args, { project, signal, onProgress, lengthAsText }) {
    const { changeImpact } = await import("../../changes/change-impact");
    const { diff, base, provenance, max_depth: maxDepth } = args;
    const impact = await changeImpact(project, { diff, base, provenance, maxDepth, signal, onProgress });
    const { affected, guessesLeftOut, selection } = impact;
    const family = args.lang && familyOfLanguage(args.lang);
    if (family) selection.tests = selection.tests.filter(({ language }) => familyOfLanguage(language) === family);
    // JSON lists them by id.
    if (lengthAsText)
      selection.tests.sort((a, b) => MOST_TELLING_FIRST.indexOf(a.basis) - MOST_TELLING_FIRST.indexOf(b.basis));
    const edges = affected.flatMap(({ call }) => call ?? []);
    const warnings = [...impact.warnings, ...callWarnings(project, { edges, guessesLeftOut }, provenance)];
    return withUnsure(
      { ...showImpact(impact, args), warnings, meta: { guesses_left_out: guessesLeftOut } },
      impact.unsure,
    );
  },
});

/** All the lists are paged together, so the longest says whether there is a next page. */
function showImpact(impact: ChangeImpact, { limit, offset }: Paging): ToolResult<Record<string, unknown>> {
  const lists = {
    files: impact.files.map(({ path, oldPath, status }) => ({ file: path, status, from: oldPath })),
    changed: impact.changed.map((each) => ({
      ...symbolReference(subjectOf(each)),
      change: each.change,
      from: each.after && each.before?.id !== each.after.id ? each.before?.id : undefined,
    })),
    ...(impact.entries.length > 0 && { entry_points: impact.entries.map(showEntry) }),
    affected: impact.affected.map(showDependent),
    tests: impact.selection.tests,
    uncovered: impact.uncovered.map(({ startLine, endLine, ...rest }) => ({
      ...rest,
      line: startLine,
      end_line: endLine,
    })),
    unmapped: impact.unmapped,
  };
  const entries = Object.entries<readonly unknown[]>(lists);
  const total = Math.max(...entries.map(([, list]) => list.length));
  return {
    data: {
      base: impact.base,
      diff_state: impact.diffState,
      totals: {
        ...Object.fromEntries(entries.map(([name, list]) => [name, list.length])),
        known_tests: impact.selection.known,
      },
      ...Object.fromEntries(entries.map(([name, list]) => [name, list.slice(offset, offset + limit)])),
    },
    count: Math.max(0, Math.min(limit, total - offset)),
    total,
    truncated: offset + limit < total,
  };
}
