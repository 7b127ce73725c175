import { modulePath } from "../languages/module-names";
import { compareText } from "../model/collections";
import { symbolId, type SymbolKind } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import { editDistance } from "../model/nearest";
import type { SymbolId } from "../model/ids";
import type { GraphReader } from "../store/graph-reader";

export interface SymbolSearch {
  kind?: SymbolKind;
  /** Only the whole name or dotted suffix, in the same letter case. */
  exact?: boolean;
  /** When nothing else matches, names that are a slip of the finger away do. */
  allowTypos?: boolean;
}

const KIND_ORDER: readonly SymbolKind[] = ["class", "function", "method", "module", "variable", "field"];

const FIELD_LOSS = 5;

/** Drops what tells namesakes apart, such as `#setter`. A private name's own leading `#` stays. */
export function withoutRoles(dottedName: string): string {
  return dottedName.replace(/(?<=[^.:])#(\([^)]*\)|\w+)/g, "");
}

/** `shop/cart.py::Cart.total` is `shop.cart.Cart.total`. A package's own file goes by the package's name. */
export function dottedNameOf(id: SymbolId): string {
  const file = fileOfSymbol(id);
  const module = modulePath(file).replaceAll("/", ".");
  return id === file ? module : `${module}.${id.slice(file.length + "::".length)}`;
}

function squashed(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, "");
}

/** The ids of the symbols whose name matches, the closest first. A query with dots is matched against dotted names. */
export function searchSymbols(graph: GraphReader, query: string, options: SymbolSearch = {}): string[] {
  const isQualified = /[./:]/.test(query);
  const lower = query.toLowerCase();
  const loose = squashed(query);
  const words = lower.split(/\s+/).filter(Boolean);

  // Every match holds these letters. Testing for them spares nearly all symbols the work below.
  const telling = isQualified ? /\w+(?=\W*$)/.exec(query)?.[0] : squashed(words[0] ?? "");
  const letters = [...(telling ?? "").replace(/\W[^]*/, "").slice(0, 12)];
  const mayMatch = new RegExp(letters.join("[\\s_-]*"), "i");

  const closeness = (id: SymbolId, name: string): number | undefined => {
    if (name === query || id === query) return 0;
    if (isQualified) {
      const dotted = `.${withoutRoles(dottedNameOf(id))}`;
      if (dotted.endsWith(`.${query}`)) return 0;
      if (options.exact) return undefined;
      return dotted.toLowerCase().includes(lower) || id.toLowerCase().includes(lower) ? 3 : undefined;
    }
    if (options.exact || loose === "") return undefined;
    const looseName = squashed(name);
    if (looseName.startsWith(loose)) return looseName === loose ? 1 : 2;
    if (looseName.includes(loose)) return 3;
    return words.length > 1 && words.every((word) => looseName.includes(word)) ? 4 : undefined;
  };
  const allowedSlips = Math.min(2, Math.floor((query.length - 1) / 2));
  const slips = (_id: string, name: string): number | undefined => {
    const distance = Math.abs(name.length - query.length) > 2 ? Infinity : editDistance(name, query);
    return distance <= allowedSlips ? distance : undefined;
  };

  const ranked = (rankOf: typeof closeness, filter?: RegExp): string[] => {
    const matches = [];
    for (const { id, name: ownName, kind, path } of graph.symbolNames()) {
      if ((options.kind && kind !== options.kind) || filter?.test(id) === false) continue;
      const name = kind === "module" ? dottedNameOf(id).split(".").at(-1)! : ownName;
      const rank =
        (path === undefined ? undefined : rankOf(symbolId(fileOfSymbol(id), path), name)) ?? rankOf(id, name);
      // A field that has only a part of the name comes after every other match.
      const loss = kind === "field" && rank ? FIELD_LOSS : 0;
      if (rank !== undefined)
        matches.push({ id, rank: rank + loss, length: name.length, order: KIND_ORDER.indexOf(kind) });
    }
    matches.sort((a, b) => a.rank - b.rank || a.order - b.order || a.length - b.length || compareText(a.id, b.id));
    return matches.map((match) => match.id);
  };
  const matches = ranked(closeness, mayMatch);
  return matches.length === 0 && options.allowTypos && !options.exact ? ranked(slips) : matches;
}
