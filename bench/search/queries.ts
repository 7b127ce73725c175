import { createHash } from "node:crypto";
import { compareText, groupBy } from "../../src/model/collections";
import type { GraphSymbol } from "../../src/model/graph";

export interface DocQuery {
  text: string;
  /** The function whose docstring it opens. */
  answer: string;
}

const SEED = "callweave-search-1";
/** So that the largest package does not decide the figure alone. */
const MOST_PER_PACKAGE = 100;
const FEWEST_WORDS = 3;

/**
 * The first docstring lines of a package's functions and methods, in a seeded order. A line that several share has no
 * one answer, and is left out. Every second query is reported; the others are for tuning.
 */
export function docQueries(symbols: GraphSymbol[], forTuning: boolean): DocQuery[] {
  const all = symbols
    .filter(({ kind, doc }) => (kind === "function" || kind === "method") && doc)
    .map(({ id, doc }) => ({ text: doc!.trim().split("\n")[0]!.trim(), answer: id }))
    .filter(({ text }) => text.split(/\s+/).length >= FEWEST_WORDS && !text.startsWith("@"));
  return [...groupBy(all, ({ text }) => text).values()]
    .filter((same) => same.length === 1)
    .map(([query]) => ({
      query: query!,
      order: createHash("sha256")
        .update(SEED + query!.text)
        .digest("hex"),
    }))
    .sort((a, b) => compareText(a.order, b.order))
    .filter((_, index) => index % 2 === Number(forTuning))
    .slice(0, MOST_PER_PACKAGE)
    .map(({ query }) => query);
}
