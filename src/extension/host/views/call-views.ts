import type { EmptyState } from "../../../../webview/view-model";
import { type CallDirection, walkCalls } from "../../../analysis/call-walk";
import { impactOf } from "../../../analysis/impact";
import type { Project } from "../../../analysis/project";
import { CallweaveError } from "../../../model/errors";
import type { GraphSymbol } from "../../../model/graph";
import { counted } from "../../../model/wording";
import type { Controls } from "./controls";
import { Drawing, labelOf } from "./drawing";
import { callEdge, guessNotes, sourceEdge } from "./edges";
import type { ViewContent } from "./view";

/** A view starts with no more nodes than fit on a screen, if it can. */
const COMFORTABLE_NODES = 24;

function subjectOf({ graph }: Project, id = ""): GraphSymbol {
  const symbol = graph.symbol(id);
  if (symbol) return symbol;
  throw new CallweaveError("SYMBOL_NOT_FOUND", `${id} is no longer in the code. Open a view from its new name.`);
}

/** A far end of an edge, and how many steps it is from the subject. */
interface Reached {
  id: string;
  depth: number;
}

/** Offers the depth and tests controls, whose defaults keep the first picture small, and applies them. */
function narrow<Step>(
  { graph }: Project,
  controls: Controls,
  stepsWithin: (depth: number) => Step[],
  reached: (step: Step) => Reached,
  deepestDefault: number,
): { steps: Step[]; notes: string[] } {
  const isTest = (step: Step): boolean => graph.file(graph.symbol(reached(step).id)!.file)!.isTest;
  const sizeOf = (steps: Step[]): number => new Set(steps.map((step) => reached(step).id)).size;
  const inCode = (steps: Step[]): Step[] => steps.filter((step) => !isTest(step));
  let fitting = 1;
  while (fitting < deepestDefault && sizeOf(inCode(stepsWithin(fitting + 1))) <= COMFORTABLE_NODES) fitting++;
  const steps = stepsWithin(controls.depth(fitting));
  const code = inCode(steps);
  if (controls.showsTests(sizeOf(steps) <= COMFORTABLE_NODES || code.length === 0)) return { steps, notes: [] };
  const hidden = sizeOf(steps) - sizeOf(code);
  return { steps: code, notes: hidden > 0 ? [`Hidden: ${counted(hidden, "function")} in test files.`] : [] };
}

function emptyState(project: Project, symbol: GraphSymbol, message: string): EmptyState {
  if (project.graph.file(symbol.file)!.language !== "python") {
    return { message, hint: "Calls through a library, or by a computed name, do not show in the source." };
  }
  const hint = project.runtime.summary()
    ? "Check the filters above, or trace the tests again if they have changed."
    : "Some calls show only at run time. Trace the tests to find them.";
  return { message, hint, action: { id: "traceTests", label: "Trace Tests" } };
}

export function callsView(
  project: Project,
  controls: Controls,
  id: string | undefined,
  direction: CallDirection,
): ViewContent {
  const symbol = subjectOf(project, id);
  const [near, far] = direction === "callers" ? (["to", "from"] as const) : (["from", "to"] as const);
  const provenance = controls.provenance();
  const walk = (depth: number): ReturnType<typeof walkCalls> =>
    walkCalls(project, symbol, direction, { depth, provenance });
  const direct = walk(1);
  const { steps, notes } = narrow(
    project,
    controls,
    (depth) => walk(depth).edges,
    (edge) => ({ id: edge[far], depth: edge.depth }),
    2,
  );

  const drawing = new Drawing(project.graph);
  for (const edge of steps) if (edge.depth === 1) drawing.addNode(edge[near], { part: 0, isSubject: true });
  for (const edge of steps) {
    if (drawing.has(edge[near])) drawing.addNode(edge[far], { part: edge.depth });
    drawing.addEdge(callEdge(project, edge));
  }
  const { graph } = project;
  const unresolved = direction === "callers" ? graph.unresolvedNamed(symbol.name) : graph.unresolvedFrom(symbol.id);
  if (unresolved.length > 0) {
    const which = direction === "callers" ? `named ${symbol.name}` : `in ${labelOf(symbol)}`;
    notes.push(`The source does not show the target of ${counted(unresolved.length, "call")} ${which}.`);
  }
  return {
    title: `${direction === "callers" ? "Callers" : "Callees"} of ${labelOf(symbol)}`,
    summary: `${new Set(direct.edges.map((edge) => edge[far])).size} direct`,
    ...drawing.finish([...notes, ...guessNotes(direct.guessesLeftOut)]),
    empty: emptyState(project, symbol, `No ${direction} of ${labelOf(symbol)} were found`),
  };
}

export function impactView(project: Project, controls: Controls, id: string | undefined): ViewContent {
  const symbol = subjectOf(project, id);
  const { dependents, guessesLeftOut } = impactOf(project, symbol, { provenance: controls.provenance() });
  const within = (depth: number): typeof dependents => dependents.filter((each) => each.depth <= depth);
  const { steps, notes } = narrow(project, controls, within, (dependent) => dependent, 3);

  const drawing = new Drawing(project.graph);
  for (const { on, depth } of steps) if (depth === 1) drawing.addNode(on, { part: 0, isSubject: true });
  for (const { id: from, on: to, depth, via, line, evidence, call } of steps) {
    if (drawing.has(to)) drawing.addNode(from, { part: depth });
    drawing.addEdge(call ? callEdge(project, call) : sourceEdge(project, via, { from, to, line, evidence }));
  }
  const symbols = dependents.map((dependent) => project.graph.symbol(dependent.id)!);
  const files = counted(new Set(symbols.map(({ file }) => file)).size, "file");
  const tests = counted(symbols.filter(({ isTest }) => isTest).length, "test");
  return {
    title: `Impact of ${labelOf(symbol)}`,
    summary: `At any depth: ${counted(symbols.length, "dependent")} in ${files}, ${tests} among them`,
    ...drawing.finish([...notes, ...guessNotes(guessesLeftOut)]),
    empty: emptyState(project, symbol, `Nothing is known to depend on ${labelOf(symbol)}`),
  };
}
