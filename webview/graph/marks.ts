import { isEdge, type Item, keyOf, type ViewIndex } from "./view-index";

export interface MarkedItems {
  chosen?: Item;
  pointed?: Item;
  found?: Item[];
}

/** How the selection, the pointer and a search show on each node and edge. */
export class Marks {
  private readonly lit: Set<string>;
  private readonly chosen: string | undefined;
  private readonly pointed: string | undefined;
  private readonly found: Set<string> | undefined;

  constructor({ chosen, pointed, found }: MarkedItems = {}, index?: ViewIndex) {
    const around = (item?: Item): Item[] => (!item ? [] : isEdge(item) ? [item] : (index?.edgesAt(item.id) ?? []));
    this.lit = new Set([chosen, pointed].flatMap(around).map(keyOf));
    [this.chosen, this.pointed] = [chosen && keyOf(chosen), pointed && keyOf(pointed)];
    this.found = found && new Set(found.map(keyOf));
  }

  of(key: string, isOfEdge: boolean): Record<"lit" | "chosen" | "pointed" | "found" | "faded", boolean> {
    const [lit, found, isSearching] = [this.lit.has(key), this.found?.has(key) === true, this.found !== undefined];
    const faded = isOfEdge ? (this.lit.size > 0 || isSearching) && !lit : isSearching && !found;
    return { lit, found, faded, chosen: key === this.chosen, pointed: key === this.pointed };
  }
}
