import { groupBy } from "../../../src/model/collections";
import type { ViewEdge, ViewNode } from "../../view-model";
import { sum } from "./geometry";
import { inOrderOfUse } from "./order";

/** Deals the nodes of a band into rows, so that most edges run downwards and no row is wider than the room. */
export function rowsOf(nodes: ViewNode[], all: ViewEdge[], widthOf: (id: string) => number, room: number): string[][] {
  const ids = new Set(nodes.filter(({ kind }) => kind !== "more").map(({ id }) => id));
  // A flagged edge is the one that should be seen to run against the flow.
  const edges = all.filter(({ from, to, flag }) => from !== to && !flag && ids.has(from) && ids.has(to));
  const drawn = edges.filter(({ isMinor }) => !isMinor);
  const [leaving, arriving] = [groupBy(drawn, ({ from }) => from), groupBy(drawn, ({ to }) => to)];
  const rows: string[][] = [];
  const rowOf = new Map<string, number>();
  const fits = (id: string, row: number): boolean => !rows[row] || sum([...rows[row], id].map(widthOf)) <= room;
  const put = (id: string, first: number): void => {
    let row = first;
    while (!fits(id, row)) row++;
    (rows[row] ??= []).push(id);
    rowOf.set(id, row);
  };
  const linked = [...ids].filter((id) => leaving.has(id) || arriving.has(id));
  const order = inOrderOfUse(linked, edges);
  for (const id of order)
    put(id, 1 + Math.max(-1, ...(arriving.get(id) ?? []).map(({ from }) => rowOf.get(from) ?? -1)));
  // A node that nothing uses sinks to just above what it uses, which shortens its edges.
  for (const id of order.filter((each) => !arriving.has(each))) {
    const [own, lowest] = [rowOf.get(id)!, Math.min(...leaving.get(id)!.map(({ to }) => rowOf.get(to)!)) - 1];
    if (lowest <= own || !fits(id, lowest)) continue;
    rows[own] = rows[own]!.filter((other) => other !== id);
    put(id, lowest);
  }
  const last = Math.max(0, rows.length - 1);
  for (const id of ids) if (!rowOf.has(id)) put(id, last);
  const folds = nodes.filter(({ id }) => !ids.has(id)).map(({ id }) => id);
  return [...rows, folds].filter((row) => row.length > 0);
}
