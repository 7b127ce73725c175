import type { GraphSymbol, StaticEdge } from "../model/graph";
import type { ViewContent, ViewEdge } from "../model/views";
import { counted } from "../model/wording";
import { hierarchyOf } from "../graph/hierarchy";
import { containerOf } from "../graph/members";
import type { Project } from "../graph/project";
import type { Controls } from "./controls";
import { labelOf } from "./drawing";
import { sourceEdge } from "./edges";
import { Exploration } from "./exploration";
import { symbolOf } from "./subject";

/** A method that takes part in no override stands for its class, as does anything else inside one. */
function classOrMethod(project: Project, symbol: GraphSymbol): GraphSymbol {
  const { graph } = project;
  if (symbol.kind === "class") return symbol;
  if (symbol.kind === "method" && hierarchyOf(graph, symbol).overrides.length > 0) return symbol;
  const container = symbolOf(project, containerOf(graph, symbol));
  return container.kind === "class" ? container : symbol;
}

export function hierarchyView(project: Project, controls: Controls): ViewContent {
  const { graph } = project;
  const symbol = classOrMethod(project, symbolOf(project, controls.request.subject));
  const title = `Hierarchy of ${labelOf(symbol)}`;
  if (symbol.kind !== "class" && symbol.kind !== "method") {
    const empty = { message: `${labelOf(symbol)} is not in a class`, hint: "Open this view from a class or a method." };
    return { title, summary: "", nodes: [], edges: [], notes: [], empty };
  }
  const { parents, children } = hierarchyOf(graph, symbol);
  const relation = symbol.kind === "class" ? "inherits" : "overrides";
  const drawn = (edges: StaticEdge[]): ViewEdge[] =>
    edges.filter(({ evidence }) => evidence !== "guess").map((edge) => sourceEdge(project, relation, edge));
  const { drawing, notes } = new Exploration(project, controls, {
    roots: parents.length + children.length > 0 ? [symbol.id] : [],
    sides: [
      { sign: 1, edgesAt: (id) => drawn(graph.edgesFrom(id, relation)) },
      { sign: -1, edgesAt: (id) => drawn(graph.edgesTo(id, relation)) },
    ],
    centre: "hierarchy",
    deepestDefault: 4,
  });
  return {
    title,
    summary: `${counted(parents.length, "ancestor")}, ${counted(children.length, "descendant")} in the project`,
    relation,
    ...drawing.finish(notes),
    empty: {
      message: `${labelOf(symbol)} has no parents or children in this project`,
      hint: "A base class from a library shows only in the signature. Try its callers instead.",
    },
  };
}
