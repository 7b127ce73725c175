/** Who may act on the members of a class without spelling their names. */
import { hierarchyOf } from "../../graph/hierarchy";
import { callTargetsOf, withMembers } from "../../graph/members";
import { dynamicsOf } from "../../languages/dynamics";
import type { GraphSymbol } from "../../model/graph";
import type { StatementMark } from "../../model/statements";
import type { GraphReader } from "../../store/graph-reader";
import { partsOf } from "./outlines";
import type { Scene } from "./scene";

export function isCallable({ kind }: Pick<GraphSymbol, "kind">): boolean {
  return kind === "function" || kind === "method";
}

export function withHeirs(graph: GraphReader, symbol: GraphSymbol): GraphSymbol[] {
  return [symbol, ...hierarchyOf(graph, symbol).children.map((child) => child.symbol)];
}

export function withBases(graph: GraphReader, symbol: GraphSymbol): GraphSymbol[] {
  return [symbol, ...hierarchyOf(graph, symbol).parents.map((parent) => parent.symbol)];
}

/** Whether the symbol's definition, or one of its decorators, has the mark. */
export function isMarked({ outlines }: Scene, symbol: GraphSymbol, mark: StatementMark): boolean {
  return outlines.statementsOf(symbol).some(({ marks, isDeferred }) => !isDeferred && marks.includes(mark));
}

/** A class that is never built is a bag of settings. */
export function isReadUnseen(scene: Scene, symbol: GraphSymbol): boolean {
  const { graph } = scene;
  const family = withHeirs(graph, symbol);
  const isBuilt = family.some((each) => callTargetsOf(graph, each).some((id) => graph.edgesTo(id, "calls").length > 0));
  const hasCode = family.some((each) => withMembers(graph, each).some(isCallable));
  return !isBuilt || !hasCode || graph.file(symbol.file)!.isTest || isManaged(scene, symbol);
}

/** Whether code outside the class may act on its members: it has a decorator, a metaclass or a base from outside. */
export function isManaged(scene: Scene, symbol: GraphSymbol): boolean {
  return withBases(scene.graph, symbol).some(
    (each) => scene.outlines.decoratorsOf(each).length > 0 || outsideBasesOf(scene, each).length > 0,
  );
}

/** A base that is neither built in nor from the standard library. */
export function hasLibraryBase(scene: Scene, symbol: GraphSymbol): boolean {
  const { graph, outlines } = scene;
  const isOfLibrary = (file: string, base: string): boolean => {
    const head = base.split(".")[0]!;
    const imports = outlines.statementsIn(file).filter(({ role }) => role === "import");
    const from = imports.flatMap(({ binds }) => binds).find(({ name }) => name === head)?.from;
    return from ? !dynamicsOf(file)!.isStandardModule(from) : graph.symbol(`${file}::${head}`)?.kind === "variable";
  };
  return withBases(graph, symbol).some((each) =>
    outsideBasesOf(scene, each).some((base) => isOfLibrary(each.file, base)),
  );
}

function outsideBasesOf({ graph, outlines }: Scene, symbol: GraphSymbol): string[] {
  const known = new Set(hierarchyOf(graph, symbol).parents.map((parent) => parent.symbol.name));
  const bases = partsOf(outlines.statementsOf(symbol)).headers.flatMap((header) => header.bases ?? []);
  return bases.filter((base) => !known.has(base.split(".").at(-1)!));
}
