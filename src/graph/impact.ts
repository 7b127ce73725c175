import type { GraphSymbol } from "../model/graph";
import { Dispatches } from "./dispatchers";
import { type Impact, type ImpactOptions, ImpactWalk, isCall, type Link } from "./impact-walk";
import { withMembers } from "./members";
import type { Project } from "./project";
import { Wrappers } from "./wrappers";

export type { Dependent, Impact, ImpactOptions } from "./impact-walk";

/** All that depends on a symbol. For a class or a module, that is all outside it that depends on any member. */
export function impactOf(project: Project, symbol: GraphSymbol, options: ImpactOptions = {}): Impact {
  const ids = subjectsOf(project, symbol).map((subject) => subject.id);
  return dependentsOf(project, ids, options);
}

export function subjectsOf({ graph }: Project, symbol: GraphSymbol): GraphSymbol[] {
  if (symbol.kind !== "class" && symbol.kind !== "module") return [symbol];
  const members = withMembers(graph, symbol);
  const ids = new Set<string | undefined>(members.map(({ id }) => id));
  return [...members, ...graph.fieldsIn(symbol.file).filter(({ parent }) => ids.has(parent))];
}

/** Follows calls, references, subclasses and overrides backwards. With `runtime` provenance, observed calls alone. */
export function dependentsOf(project: Project, ids: readonly string[], options: ImpactOptions = {}): Impact {
  const wrappers = new Wrappers(project.graph);
  const walk = (follows: (edge: Link) => boolean): Impact =>
    new ImpactWalk(project, wrappers, options, follows).from(ids);
  if (options.provenance === "static" || !project.runtime.summary()) return walk(() => true);
  const dispatches = new Dispatches(project);
  const sure = walk((edge) => !(isCall(edge) && dispatches.note(edge)));
  if (dispatches.count === 0) return sure;
  const before = new Set([...ids, ...sure.dependents.map(({ id }) => id)]);
  const leadsOn = (edge: Link): boolean =>
    !wrappers.isHeld(edge) && (!isCall(edge) || dispatches.leadsOn(edge, before));
  return walk((edge) => before.has(edge.to) || leadsOn(edge));
}
