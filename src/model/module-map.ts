// All that the module map needs to be drilled with no engine behind it. Items refer to each other by index.
import type { SymbolKind } from "./graph";

export const METRICS = ["coverage", "complexity", "churn"] as const;
export type Metric = (typeof METRICS)[number];

/** A folder, a file or a symbol. The root folder is item 0, and each other item comes after its parent. */
export interface MapItem {
  /** What it adds to its parent's id, without the separator. A folder's ends in `/`. */
  name: string;
  kind: SymbolKind | "folder";
  parent: number;
  line?: number;
  /** Of a file: the index of its layer, and whether it holds tests. */
  layer?: number;
  isTest?: true;
}

export const LINK_FLAGS = {
  import: 1,
  static: 2,
  runtime: 4,
  possible: 8,
  stale: 16,
  violation: 32,
  carried: 64,
  request: 128,
} as const;

/** One import statement or call site, with a sum of `LINK_FLAGS` and how often a trace saw it. A channel makes it `carried`. */
export type MapLink = [from: number, to: number, line: number, flags: number, count: number];

export interface ModuleMap {
  name: string;
  /** From the top. */
  layers: string[];
  items: MapItem[];
  links: MapLink[];
  /** For each item, in a map that is to work by itself. */
  measures?: Record<Metric, (number | null)[]>;
}
