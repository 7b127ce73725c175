import { z } from "zod";
import { type CycleEdge, explainCycle, findCycles } from "../../architecture/cycles/find-cycles";
import { CYCLE_SCOPES } from "../../config/config";
import { provenanceArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { callWarnings, showKnowledge } from "../present-calls";
import { defineTool } from "../tool";

export const findCyclesTool = defineTool({
  name: "find_cycles",
  description:
    "Cycles of calls or of module imports, largest first, each with a shortest loop and edges to cut. Type-only and " +
    "deferred (function-local) imports count only if included.",
  input: z.object({
    scope: z.enum(CYCLE_SCOPES).default("call"),
    provenance: provenanceArgument,
    min_size: z.int().min(1).default(2),
    include_type_only: z.boolean().optional(),
    include_deferred: z.boolean().optional(),
    ...pagingArguments(20),
  }),
  run(args, { project }) {
    const { cycles, guessesLeftOut } = findCycles(project, {
      scope: args.scope,
      provenance: args.provenance,
      minSize: args.min_size,
      includeTypeOnly: args.include_type_only,
      includeDeferred: args.include_deferred,
    });
    const show = ({ from, to, line, call, import: imported }: CycleEdge): object => ({
      from,
      to,
      line,
      ...(call && showKnowledge(call)),
      type_only: imported?.typeOnly || undefined,
      deferred: imported?.deferred || undefined,
    });
    const page = pageOf(cycles, args, (cycle) => {
      const { loop, breakAt } = explainCycle(cycle);
      return { size: cycle.members.length, members: cycle.members, loop: loop.map(show), break_at: breakAt.map(show) };
    });
    const warnings = args.scope === "call" ? callWarnings(project, { edges: [], guessesLeftOut }, args.provenance) : [];
    if (args.scope === "module" && args.provenance === "runtime") {
      warnings.push("Imports are read from the source, so provenance does not apply to them.");
    }
    return { ...page, warnings };
  },
});
