import { languageOf } from "../languages/registry";
import type { GraphSymbol } from "../model/graph";
import type { GraphReader } from "../store/graph-reader";

/** The symbol and all that it contains, at any depth. */
export function withMembers(graph: GraphReader, container: GraphSymbol): GraphSymbol[] {
  const inside = new Set<string | undefined>([container.id]);
  const members = [container];
  for (const symbol of graph.symbolsIn(container.file)) {
    if (!inside.has(symbol.parent)) continue;
    inside.add(symbol.id);
    members.push(symbol);
  }
  return members;
}

export function isConstructor({ kind, file, name }: GraphSymbol): boolean {
  return kind === "method" && (languageOf(file)?.family.traits.constructorNames.includes(name) ?? false);
}

/** Where a call of the symbol lands: on the symbol, or for a class also on its own constructors. */
export function callTargetsOf(graph: GraphReader, symbol: GraphSymbol): string[] {
  if (symbol.kind !== "class") return [symbol.id];
  const constructors = graph.symbolsIn(symbol.file).filter((each) => each.parent === symbol.id && isConstructor(each));
  return [symbol, ...constructors, ...constructorsElsewhere(graph, symbol)].map(({ id }) => id);
}

/** Those that are defined in another file, outside any class. Who calls one also names its class, which tells namesakes apart. */
function constructorsElsewhere(graph: GraphReader, type: GraphSymbol): GraphSymbol[] {
  const family = languageOf(type.file)?.family;
  // Where functions are not overloaded, a class holds its one constructor itself.
  if (!family?.traits.overloading) return [];
  const users = new Set(graph.edgesTo(type.id, "references").map(({ from }) => from));
  const called = new Set([...users].flatMap((user) => graph.edgesFrom(user, "calls").map(({ to }) => to)));
  return [...called]
    .flatMap((id) => (id.includes(type.name) && graph.symbol(id)) || [])
    .filter(
      ({ file, name, qualifiedName, parent }) =>
        file !== type.file &&
        family.traits.constructorNames.includes(name) &&
        `.${qualifiedName.split("#")[0]}`.endsWith(`.${type.name}.${name}`) &&
        graph.symbol(parent!)?.kind !== "class",
    );
}

/** The class or module around a symbol. A module is its own container. */
export function containerOf(graph: GraphReader, symbol: GraphSymbol): string {
  for (let parent = symbol.parent; parent !== undefined && parent !== symbol.file;) {
    const around = graph.symbol(parent);
    if (around?.kind === "class") return parent;
    parent = around?.parent;
  }
  return symbol.file;
}
