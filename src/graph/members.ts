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
  return [symbol.id, ...constructors.map((constructor) => constructor.id)];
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
