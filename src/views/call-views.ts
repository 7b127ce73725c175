import { fileOfSymbol } from "../model/symbol-ids";
import type { ViewContent, ViewEdge } from "../model/views";
import { counted, formatNumber } from "../model/wording";
import { callEdgesFrom, callEdgesTo } from "../graph/call-edges";
import { type CallDirection, shortestPath, walkCalls } from "../graph/call-walk";
import type { Project } from "../graph/project";
import { unsureBetween } from "../graph/unsure/on-path";
import { unsureAbout } from "../graph/unsure/unsure";
import type { Controls } from "./controls";
import { Drawing, labelOf } from "./drawing";
import { callEdge, guessNotes } from "./edges";
import { Exploration } from "./exploration";
import { noCalls, symbolOf } from "./subject";

export function callsView(project: Project, controls: Controls, direction: CallDirection): ViewContent {
  const symbol = symbolOf(project, controls.request.subject);
  const isCallers = direction === "callers";
  const [near, far] = isCallers ? (["to", "from"] as const) : (["from", "to"] as const);
  const provenance = controls.provenance();
  const direct = walkCalls(project, symbol, direction, { provenance });
  const edgesAt = (id: string): ViewEdge[] =>
    (isCallers ? callEdgesTo : callEdgesFrom)(project, id, { provenance }).edges.map((edge) => callEdge(project, edge));
  const { drawing, notes } = new Exploration(project, controls, {
    roots: [...new Set(direct.edges.map((edge) => edge[near]))],
    sides: [{ sign: isCallers ? -1 : 1, edgesAt }],
    centre: direction,
    deepestDefault: 2,
  });
  const unresolved = isCallers ? 0 : project.graph.unresolvedFrom(symbol.id).length;
  if (unresolved > 0)
    notes.push(`The source does not show the target of ${counted(unresolved, "call")} in ${labelOf(symbol)}.`);
  return {
    title: `${isCallers ? "Callers" : "Callees"} of ${labelOf(symbol)}`,
    summary: `${formatNumber(new Set(direct.edges.map((edge) => edge[far])).size)} direct`,
    ...drawing.finish([...notes, ...guessNotes(direct.guessesLeftOut)]),
    unsure: isCallers ? unsureAbout(project, symbol, provenance) : undefined,
    empty: noCalls(project, symbol, `No ${direction} of ${labelOf(symbol)} were found`),
  };
}

/** Where the subject does not reach the target, the path the other way round is shown. */
export function pathView(project: Project, controls: Controls): ViewContent {
  const [source, target] = [symbolOf(project, controls.request.subject), symbolOf(project, controls.request.target)];
  const [from, to] = [labelOf(source), labelOf(target)];
  const filter = { provenance: controls.provenance() };
  const forwards = shortestPath(project, source, target, filter);
  const { edges } = forwards.edges.length > 0 ? forwards : shortestPath(project, target, source, filter);
  const isReversed = edges.length > 0 && edges !== forwards.edges;

  const drawing = new Drawing(project.graph);
  const ids = edges.length > 0 ? [edges[0]!.from, ...edges.map((edge) => edge.to)] : [];
  ids.forEach((id, step) =>
    drawing.addNode(id, { rank: 0, caption: fileOfSymbol(id), isSubject: step % edges.length === 0 }),
  );
  for (const edge of edges) drawing.addEdge(callEdge(project, edge));
  const isOpen = forwards.edges.length === 0 && filter.provenance !== "runtime";
  const reversal = isReversed ? [`${from} does not reach ${to}, so this is the path the other way.`] : [];
  return {
    title: isReversed ? `Path from ${to} to ${from}` : `Path from ${from} to ${to}`,
    summary: edges.length > 0 ? `${counted(edges.length, "call")} at the fewest` : "",
    bands: [""],
    ...drawing.finish([...reversal, ...(edges.length > 0 ? [] : guessNotes(forwards.guessesLeftOut))]),
    unsure: isOpen ? unsureBetween(project, source, target, filter) : undefined,
    empty: noCalls(project, source, `No chain of calls joins ${from} and ${to}`),
  };
}
