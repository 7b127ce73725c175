/** Where what the source predicts and what the traces saw disagree. */
import { getOrCreate } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import type { SymbolId } from "../model/ids";
import { tracedFiles } from "../runtime/traced-project";
import { type CallEdge, fuseCalls } from "./call-edges";
import type { Project } from "./project";

export type DeadCallReason =
  /** The caller ran as it is today, and did not make the call. */
  | "call_never_made"
  | "caller_never_ran"
  /** The caller was edited after it last ran, so the traces cannot say. */
  | "caller_changed";

export interface DeadCall extends CallEdge {
  reason: DeadCallReason;
  /** For `call_never_made`: a line of the call ran, so it reached another target. */
  lineRan?: boolean;
}

const REASON_ORDER: DeadCallReason[] = ["call_never_made", "caller_never_ran", "caller_changed"];

/** Calls that were seen and not predicted, the most frequent first. */
export function runtimeOnlyCalls(project: Project, includesFile: (file: string) => boolean): CallEdge[] {
  return tracedCalls(project, includesFile)
    .filter((edge) => !edge.static)
    .sort((a, b) => b.count - a.count);
}

/** Calls that were predicted and never seen, of those that a trace could have seen. */
export function deadStaticCalls(project: Project, includesFile: (file: string) => boolean): DeadCall[] {
  const { graph, runtime } = project;
  if (!runtime.summary()) return [];
  const coveredLines = new Map<string, Set<number>>();
  const fixtures = new Map<string, Set<string | undefined>>();
  const fixturesUsedWith = (id: SymbolId): Set<string | undefined> =>
    getOrCreate(fixtures, id, () => {
      const used = runtime.testsFor(id).flatMap((test) => runtime.traceOf(test.id)!.fixtures);
      return new Set(used.map(({ symbol }) => symbol));
    });

  const dead = tracedCalls(project, includesFile).flatMap((edge): DeadCall[] => {
    if (edge.runtime || edge.channel) return [];
    const [caller, callee] = [graph.symbol(edge.from)!, graph.symbol(edge.to)!];
    // A class without a constructor runs no code when it is called.
    if (callee.kind !== "function" && callee.kind !== "method") return [];
    if (!runtime.hasRun(caller.id)) return [{ ...edge, reason: "caller_never_ran" }];
    if (runtime.isStale(caller.id)) return [{ ...edge, reason: "caller_changed" }];
    if (isDecorated(callee) && runtime.hasRun(callee.id)) {
      if (reachesThroughWrappers(project, caller.id, callee.id)) return [];
      // It is pytest that calls the fixtures which a test names.
      if (graph.file(caller.file)!.isTest && fixturesUsedWith(caller.id).has(callee.id)) return [];
    }
    const covered = getOrCreate(coveredLines, caller.file, (file) => new Set(runtime.coverageOf(file)?.covered));
    return [{ ...edge, reason: "call_never_made", lineRan: edge.sites.some(({ line }) => covered.has(line!)) }];
  });
  return dead.sort((a, b) => REASON_ORDER.indexOf(a.reason) - REASON_ORDER.indexOf(b.reason));
}

function tracedCalls({ graph, runtime }: Project, includesFile: (file: string) => boolean): CallEdge[] {
  return tracedFiles({ graph, runtime })
    .filter(({ path }) => includesFile(path))
    .flatMap(({ path }) => graph.symbolsIn(path))
    .flatMap(({ id }) => fuseCalls(graph.edgesFrom(id, "calls"), runtime.callsFrom(id), {}).edges);
}

function isDecorated(symbol: GraphSymbol): boolean {
  return symbol.startLine < symbol.line;
}

/** The source calls a decorated function by name, but what runs first is a closure or an object that wraps it. */
function reachesThroughWrappers({ graph, runtime }: Project, caller: string, callee: string): boolean {
  const isWrapper = (id: SymbolId): boolean => {
    const symbol = graph.symbol(id)!;
    const around = symbol.parent === undefined ? undefined : graph.symbol(symbol.parent)?.kind;
    return around === "function" || around === "method" || symbol.name === "__call__" || symbol.name === "__get__";
  };
  const reached = new Set([callee]);
  for (const id of reached) {
    for (const { from } of runtime.callsTo(id)) {
      if (from === caller) return true;
      if (isWrapper(from)) reached.add(from);
    }
  }
  return false;
}
