import type { Provenance } from "../model/graph";
import type { ViewContent, ViewEdge } from "../model/views";
import { counted } from "../model/wording";
import { dependentsOf, impactOf, subjectsOf } from "../graph/impact";
import type { Project } from "../graph/project";
import { unsureBehind } from "../graph/unsure/unsure";
import type { Controls } from "./controls";
import { labelOf } from "./drawing";
import { dependentEdge, guessNotes } from "./edges";
import { reachView } from "./entries-reached";
import { Exploration } from "./exploration";
import { noCalls, symbolOf } from "./subject";

export function directDependents(project: Project, id: string, provenance: Provenance): ViewEdge[] {
  return dependentsOf(project, [id], { depth: 1, provenance }).dependents.map((each) => dependentEdge(project, each));
}

export function impactView(project: Project, controls: Controls): ViewContent {
  const symbol = symbolOf(project, controls.request.subject);
  const provenance = controls.provenance();
  const { dependents, guessesLeftOut } = impactOf(project, symbol, { provenance });
  const common = {
    title: `Impact of ${labelOf(symbol)}`,
    unsure: unsureBehind(project, subjectsOf(project, symbol), dependents, { provenance }),
    empty: noCalls(project, symbol, `Nothing is known to depend on ${labelOf(symbol)}`),
  };
  const reach = reachView(project, controls, {
    subjects: [],
    dependents,
    addSubject: (drawing, id, placement) => drawing.addNode(id, placement),
  });
  if (reach) return { ...common, ...reach, notes: [...reach.notes, ...guessNotes(guessesLeftOut)] };

  const outside = new Set(dependents.map(({ id }) => id));
  const edgesAt = (id: string): ViewEdge[] =>
    directDependents(project, id, provenance).filter(({ from }) => outside.has(from));
  const { drawing, notes } = new Exploration(project, controls, {
    roots: [...new Set(dependents.filter(({ depth }) => depth === 1).map(({ on }) => on))],
    sides: [{ sign: -1, edgesAt }],
    centre: "impact",
    deepestDefault: 3,
    isTree: true,
  });
  const symbols = dependents.map((dependent) => project.graph.symbol(dependent.id)!);
  const files = counted(new Set(symbols.map(({ file }) => file)).size, "file");
  const tests = counted(symbols.filter(({ isTest }) => isTest).length, "test");
  return {
    ...common,
    summary: `At any depth: ${counted(symbols.length, "dependent")} in ${files}, ${tests} among them`,
    ...drawing.finish([...notes, ...guessNotes(guessesLeftOut)]),
  };
}
