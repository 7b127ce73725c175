import { z } from "zod";
import { type CallDirection, shortestPath, walkCalls } from "../../graph/call-walk";
import { hierarchyOf } from "../../graph/hierarchy";
import { lookUpSymbol } from "../../graph/lookup";
import { callTargetsOf } from "../../graph/members";
import type { Project } from "../../graph/project";
import { doubtsAbout } from "../../graph/unsure/in-code";
import { unsureBetween } from "../../graph/unsure/on-path";
import { unsureBehind } from "../../graph/unsure/unsure";
import { isDirect } from "../../model/channels";
import type { GraphSymbol, UnresolvedCall } from "../../model/graph";
import { fileOfSymbol } from "../../model/symbol-ids";
import { isTemplate } from "../../languages/registry";
import { counted } from "../../model/wording";
import { inScope } from "../../graph/scope";
import { depthArgument, evidenceArgument, provenanceArgument, scopeArguments, symbolArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { callWarnings, showCall, type ShownCall } from "../present-calls";
import { withUnsure } from "../present-unsure";
import { defineTool, type ToolResult } from "../tool";

const MAX_EXAMPLES = 5;

const walkInput = z.object({
  symbol: symbolArgument,
  provenance: provenanceArgument,
  evidence: evidenceArgument,
  depth: depthArgument.default(1),
  ...scopeArguments,
  ...pagingArguments(),
});

export const findCallers = defineTool({
  name: "find_callers",
  description:
    "Who calls a symbol: edges with call sites, static or seen at run time, and counts. Use instead of grep before " +
    "changing a function.",
  input: walkInput,
  run: (args, { project }) => answerWalk(project, "callers", args),
});

export const findCallees = defineTool({
  name: "find_callees",
  description:
    "What a symbol calls in the project, static or seen at run time. Use to follow the flow from a function.",
  input: walkInput,
  run: (args, { project }) => answerWalk(project, "callees", args),
});

export const pathBetween = defineTool({
  name: "path_between",
  description: "How one symbol reaches another in the fewest calls, hop by hop. Empty if it does not.",
  input: z.object({
    source: symbolArgument,
    target: symbolArgument,
    max_depth: depthArgument.optional(),
    provenance: provenanceArgument,
    ...pagingArguments(),
  }),
  run({ max_depth: maxDepth, provenance, ...args }, { project }) {
    const [source, target] = [lookUpSymbol(project, args.source), lookUpSymbol(project, args.target)];
    const path = shortestPath(project, source, target, { maxDepth, provenance });
    const isFound = path.edges.length > 0;
    const warnings = callWarnings(project, isFound ? { ...path, guessesLeftOut: 0 } : path, provenance);
    if (!isFound && shortestPath(project, target, source, { maxDepth, provenance }).edges.length > 0) {
      warnings.push("There is a path the other way. Swap source and target to see it.");
    }
    const page = pageOf(path.edges, args, (edge) => showCall(project, edge));
    const answer = { ...page, warnings, meta: { source: source.id, target: target.id } };
    if (isFound || provenance === "runtime") return answer;
    return withUnsure(answer, unsureBetween(project, source, target, { provenance }));
  },
});

function answerWalk(
  project: Project,
  direction: CallDirection,
  args: z.output<typeof walkInput>,
): ToolResult<ShownCall[]> {
  const { graph } = project;
  const symbol = lookUpSymbol(project, args.symbol);
  const walk = walkCalls(project, symbol, direction, args);
  const warnings = callWarnings(project, walk, args.provenance);
  const doubts = direction === "callers" ? doubtsAbout(graph, symbol) : graph.doubtsFrom(symbol.id);
  const unresolved = doubts.filter(({ use }) => use === "unresolved");
  const meta = { symbol: symbol.id, guesses_left_out: walk.guessesLeftOut, unresolved_sites: unresolved.length };
  const edges = inScope(project, args, walk.edges, (edge) =>
    fileOfSymbol(direction === "callers" ? edge.from : edge.to),
  );
  const answer = { ...pageOf(edges, args, (edge) => showCall(project, edge)), warnings, meta };
  if (direction === "callers") warnings.push(...callersElsewhere(project, symbol));
  if (args.provenance === "runtime") return answer;
  if (direction === "callers") {
    const callers = walk.edges.map(({ from, depth }) => ({ id: from, depth }));
    return withUnsure(answer, unsureBehind(project, [symbol], callers, args));
  }
  const cut = doubts.filter(({ reason }) => reason === "limit" || reason === "overrides");
  if (unresolved.length > 0)
    warnings.push(listCalls(`It also has ${counted(unresolved.length, "unresolved call site")}`, unresolved));
  if (cut.length > 0)
    warnings.push(listCalls(`A limit on inference may hide targets of ${counted(cut.length, "call")}`, cut));
  return answer;
}

function listCalls(subject: string, calls: readonly UnresolvedCall[]): string {
  const examples = calls
    .slice(0, MAX_EXAMPLES)
    .map(({ name, line }) => `${name || "a computed callee"} on line ${line}`);
  return `${subject}: ${examples.join(", ")}${calls.length > MAX_EXAMPLES ? ", …" : "."}`;
}

/** An empty answer must not read as "unused" where the uses are recorded on another symbol or in another way. */
function callersElsewhere({ graph }: Project, symbol: GraphSymbol): string[] {
  if (symbol.kind === "module")
    return isTemplate(symbol.file) ? [] : ["Modules are imported, not called. Use imports or impact_of_symbol."];
  if (symbol.kind === "class" && callTargetsOf(graph, symbol).length === 1) {
    const inherited = hierarchyOf(graph, symbol).parents.flatMap((each) => callTargetsOf(graph, each.symbol).slice(1));
    if (inherited[0])
      return [`Calls of this class are listed under the constructor that it inherits: ${inherited[0]}.`];
  }
  const users = new Set(
    graph
      .edgesTo(symbol.id, "references")
      .filter(isDirect)
      .map((edge) => edge.from),
  );
  if (users.size === 0 || graph.edgesTo(symbol.id, "calls").length > 0) return [];
  return [`It is referred to without a known call by ${counted(users.size, "symbol")}. usages lists the places.`];
}
