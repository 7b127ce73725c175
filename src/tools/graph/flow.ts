import { z } from "zod";
import { routesServing } from "../../graph/entry-points";
import { flowFrom, type FlowStep } from "../../graph/flow/flow";
import { lookUpSymbol } from "../../graph/lookup";
import type { Project } from "../../graph/project";
import { CallweaveError } from "../../model/errors";
import type { GraphSymbol } from "../../model/graph";
import { counted } from "../../model/wording";
import { depthArgument, provenanceArgument, textArgument } from "../arguments";
import { symbolReference, type SymbolReference } from "../present";
import { callWarnings, showKnowledge, type ShownKnowledge } from "../present-calls";
import { defineTool, type ToolResult } from "../tool";

const MAX_NAMES_IN_WARNING = 6;

export interface ShownStep extends SymbolReference, Partial<ShownKnowledge> {
  /** The line of the call, in the file of the step above. */
  site?: number;
  calls?: ShownStep[];
  /** The ids of the hooks of what it hands to a library, which nothing shows to run. */
  hooks?: string[];
  /** What it asks of a database, such as `Order.filter`. */
  queries?: { query: string; line: number }[];
  /** Its calls are shown at another step. */
  repeated?: true;
  /** How many of its calls `depth` or `limit` left out. */
  more?: number;
}

export const flow = defineTool({
  name: "flow",
  description: "What runs for a route, a URL or any symbol, as a tree in the order of the source, across HTTP too.",
  input: z.object({
    entry: textArgument.describe('"POST /orders/", a URL or a symbol'),
    depth: depthArgument.default(8),
    limit: z.int().min(1).default(120),
    provenance: provenanceArgument,
  }),
  run({ entry, depth, limit, provenance }, { project }): ToolResult<ShownStep> {
    const { symbol, others } = startOf(project, entry);
    const { root, steps, guessesLeftOut } = flowFrom(project, symbol, { depth, maxSteps: limit, provenance });
    const warnings = callWarnings(
      project,
      { edges: steps.flatMap(({ edge }) => edge ?? []), guessesLeftOut },
      provenance,
    );
    if (others.length > 0)
      warnings.push(`The URL is also served by ${others.join(", ")}. Give a method for one of those.`);
    const hidden = steps.reduce((sum, step) => sum + (step.hidden ?? 0), 0);
    if (hidden > 0)
      warnings.push(`Left out ${counted(hidden, "call")}. Raise depth or limit, or start from a step with \`more\`.`);
    const unresolved = [...new Set(steps.map((step) => step.symbol.id))].flatMap((id) =>
      project.graph.unresolvedFrom(id),
    );
    if (unresolved.length > 0) {
      const names = [
        ...new Set(unresolved.map(({ name }) => name).filter((name) => project.graph.symbolsNamed(name).length > 0)),
      ];
      const own =
        names.length > 0
          ? ` These names are the project's too: ${names.slice(0, MAX_NAMES_IN_WARNING).join(", ")}.`
          : "";
      warnings.push(`${counted(unresolved.length, "call")} on the way could not be followed.${own}`);
    }
    const meta = { symbol: symbol.id, guesses_left_out: guessesLeftOut, unresolved_sites: unresolved.length };
    return { data: showStep(root), count: steps.length, truncated: hidden > 0, warnings, meta };
  },
});

/** A URL with no method means what it means in a browser. */
function startOf(project: Project, entry: string): { symbol: GraphSymbol; others: string[] } {
  try {
    return { symbol: lookUpSymbol(project, entry), others: [] };
  } catch (error) {
    const routes =
      error instanceof CallweaveError && error.code === "AMBIGUOUS_SYMBOL"
        ? routesServing(project.graph, entry.trim())
        : [];
    const [got, ...rivals] = routes.filter(({ method }) => method === "GET");
    if (!got || rivals.length > 0) throw error;
    return { symbol: project.graph.symbol(got.id)!, others: routes.flatMap((each) => (each === got ? [] : each.id)) };
  }
}

function showStep({ symbol, edge, steps, hooks, queries, isRepeat, hidden }: FlowStep): ShownStep {
  return {
    ...symbolReference(symbol),
    site: edge?.sites[0]?.line,
    ...(edge && showKnowledge(edge)),
    repeated: isRepeat,
    more: hidden,
    hooks: hooks.length > 0 ? hooks.map(({ to }) => to) : undefined,
    queries: queries.length > 0 ? queries.map(({ key, line }) => ({ query: key, line })) : undefined,
    calls: steps.length > 0 ? steps.map(showStep) : undefined,
  };
}
