import type { FileFacts } from "./facts";
import { type GraphSymbol, symbolId } from "./graph";

/** The symbols of a file, each after the one that contains it. */
export function symbolsOf(file: string, facts: FileFacts): GraphSymbol[] {
  const symbols: GraphSymbol[] = [];
  const nearestSymbol: (string | undefined)[] = [];
  for (const { symbol, parent, name, accessor } of facts.declarations) {
    const container = nearestSymbol[parent];
    if (!symbol) {
      nearestSymbol.push(container);
      continue;
    }
    const id = symbolId(file, symbol.qualifiedName);
    nearestSymbol.push(id);
    symbols.push({ ...symbol, id, name, file, parent: container, isTest: symbol.isTest === true });
    if (accessor) symbols.at(-1)!.isProperty = true;
  }
  return symbols;
}
