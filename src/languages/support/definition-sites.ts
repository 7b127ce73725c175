import { appendTo } from "../../model/collections";
import type { Declaration, Site } from "../../model/facts";
import type { SyntaxNode } from "./syntax-tree";

interface Span {
  definition: number;
  start: number;
  end: number;
}

/**
 * A decorator, a default or an initial value runs as code of whatever holds the definition, and is written as part of
 * the definition. Gives each such site its `definition`, by position, so that no language has to.
 * @param symbolOf for each declaration, the nearest one around it that is a symbol
 */
export function noteDefinitions(
  sites: readonly Pick<Site, "owner" | "definition" | "line" | "column">[],
  shown: ReadonlyMap<number, { nodes: SyntaxNode[]; runsTopLevel?: true }>,
  declarations: readonly Declaration[],
  symbolOf: readonly number[],
): void {
  const { tree } = shown.get(0)!.nodes[0]!;
  const spansIn = new Map<number, Span[]>();
  for (const [definition, { nodes, runsTopLevel }] of shown) {
    const holder = symbolOf[declarations[definition]!.parent];
    if (holder === undefined || runsTopLevel) continue;
    for (const { start, end } of nodes)
      appendTo(spansIn, holder, { definition, start: tree.inFile(start), end: tree.inFile(end - 1) + 1 });
  }
  for (const spans of spansIn.values()) spans.sort((a, b) => a.start - b.start);
  for (const site of sites) {
    const owner = symbolOf[site.owner]!;
    const spans = spansIn.get(shown.get(owner)!.runsTopLevel ? 0 : owner);
    const span = spans && spanAt(spans, tree.offsetAt(site.line, site.column));
    if (span) site.definition = span.definition;
  }
}

function spanAt(spans: readonly Span[], offset: number): Span | undefined {
  let [low, high] = [0, spans.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (spans[middle]!.start <= offset) low = middle + 1;
    else high = middle;
  }
  const span = spans[low - 1];
  return span && offset < span.end ? span : undefined;
}
