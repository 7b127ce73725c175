import type { GraphSymbol } from "../../model/graph";
import { placeOf } from "../../architecture/checks/finding";
import type { NamedPlace, Top } from "./dashboard-model";

/** Nobody reads further down a card, and the tools page through the rest. */
const MOST_ROWS = 50;

export function topOf<Item, Row>(items: readonly Item[], toRow: (item: Item) => Row): Top<Row> {
  return { rows: items.slice(0, MOST_ROWS).map(toRow), total: items.length };
}

export function namedPlace(symbol: GraphSymbol): NamedPlace {
  return { id: symbol.id, name: symbol.qualifiedName || symbol.file, ...placeOf(symbol) };
}
