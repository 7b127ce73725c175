import { allCallEdges, type CallEdge } from "../../graph/call-edges";
import { byComplexity } from "../../architecture/complexity";
import type { Project } from "../../graph/project";
import { deadStaticCalls, runtimeOnlyCalls } from "../../graph/call-gaps";
import { untestedSymbols } from "../../graph/tested";
import { describeGap, traceGap } from "../../graph/trace-gap";
import type { Agreement, CallRow, TraceFindings } from "./dashboard-model";
import { namedPlace, topOf } from "./rows";

const everyFile = (): boolean => true;

export function traceFindings(project: Project): TraceFindings | undefined {
  const summary = project.runtime.summary();
  if (!summary) return undefined;
  const gap = traceGap(project);
  const untested = gap ? [] : byComplexity(untestedSymbols(project, everyFile, ["function", "method"]));
  return {
    tracedAt: summary.tracedAt,
    tests: summary.tests,
    staleEdges: summary.staleEdges,
    gap: gap && describeGap(gap),
    agreement: agreementOf(project),
    untested: topOf(untested, (symbol) => ({ ...namedPlace(symbol), complexity: symbol.complexity })),
  };
}

function agreementOf(project: Project): Agreement {
  const toRow = ({ from, to, count, sites: [site] }: CallEdge): CallRow => {
    const caller = namedPlace(project.graph.symbol(from)!);
    const call = site?.line ? { line: site.line, column: site.column ?? 0 } : {};
    return { from: { ...caller, ...call }, to: namedPlace(project.graph.symbol(to)!), count };
  };
  const runtimeOnly = runtimeOnlyCalls(project, everyFile);
  const dead = deadStaticCalls(project, everyFile);
  const neverMade = dead.filter(({ reason }) => reason === "call_never_made");
  return {
    both: allCallEdges(project, { provenance: "runtime" }).edges.filter((edge) => edge.static).length,
    runtimeOnly: topOf(runtimeOnly, toRow),
    indirect: runtimeOnly.filter(({ indirect }) => indirect).length,
    neverMade: topOf(neverMade, toRow),
    unjudged: dead.length - neverMade.length,
  };
}
