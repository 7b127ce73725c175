import type { GraphSymbol } from "../../model/graph";
import { isConstructor } from "../members";

/** What a use of the symbol spells, which for a constructor is its class. The symbol may be gone from the graph. */
export function writtenName(symbol: GraphSymbol): string {
  return (isConstructor(symbol) && /([^.#]+)[^.]*$/.exec(symbol.parent!.split("::").at(-1)!)?.[1]) || symbol.name;
}

/** It is used by naming it, and not by calling it. */
export function isData({ kind, isProperty }: GraphSymbol): boolean {
  return kind === "variable" || kind === "field" || isProperty === true;
}
