import { stronglyConnected } from "../../../src/architecture/cycles/components";
import { groupBy } from "../../../src/model/collections";
import type { ViewEdge } from "../../view-model";

const MOST_PASSES = 4;

/** The sets of nodes that all reach each other, each before those that it uses. */
export function loopsAmong(ids: string[], edges: ViewEdge[]): string[][] {
  const numbers = new Map(ids.toReversed().map((id, index) => [id, index]));
  const successors = ids.map((): number[] => []);
  for (const { from, to } of edges)
    if (numbers.has(from) && numbers.has(to)) successors[numbers.get(from)!]!.push(numbers.get(to)!);
  return stronglyConnected(successors)
    .reverse()
    .map((loop) => loop.map((number) => ids.at(-1 - number)!));
}

/** Users before what they use. Within a loop, as little weight as can be found runs the other way. */
export function inOrderOfUse(ids: string[], edges: ViewEdge[]): string[] {
  return loopsAmong(ids, edges).flatMap((loop) => (loop.length > 1 ? sifted(greedily(loop, edges), edges) : loop));
}

/** Moves each node to where the least weight runs against the order. */
function sifted(order: string[], edges: ViewEdge[]): string[] {
  const weights = new Map(order.map((id) => [id, new Map<string, number>()]));
  for (const { from, to, weight = 1 } of edges) weights.get(from)?.set(to, weight);
  const surplus = (a: string, b: string): number => (weights.get(a)!.get(b) ?? 0) - (weights.get(b)!.get(a) ?? 0);
  for (let [pass, hasMoved] = [0, true]; hasMoved && pass < MOST_PASSES; pass++) {
    hasMoved = false;
    for (const id of [...order]) {
      const home = order.indexOf(id);
      order.splice(home, 1);
      const costs = [0];
      for (const other of order) costs.push(costs.at(-1)! + surplus(id, other));
      const least = Math.min(...costs);
      hasMoved ||= least < costs[home]!;
      order.splice(least < costs[home]! ? costs.indexOf(least) : home, 0, id);
    }
  }
  return order;
}

/** The one that uses most and is used least comes first. */
function greedily(ids: string[], edges: ViewEdge[]): string[] {
  const balances = new Map(ids.map((id) => [id, { uses: 0, isUsed: 0 }]));
  const count = ({ from, to, weight = 1 }: ViewEdge, sign: number): void => {
    if (!balances.has(from) || !balances.has(to)) return;
    balances.get(from)!.uses += sign * weight;
    balances.get(to)!.isUsed += sign * weight;
  };
  for (const edge of edges) count(edge, 1);
  const [leaving, arriving] = [groupBy(edges, ({ from }) => from), groupBy(edges, ({ to }) => to)];
  const score = (id: string): number => balances.get(id)!.isUsed / (balances.get(id)!.uses + 1e-3);
  return ids.map(() => {
    const next = [...balances.keys()].reduce((best, id) => (score(id) < score(best) ? id : best));
    for (const edge of [...(leaving.get(next) ?? []), ...(arriving.get(next) ?? [])]) count(edge, -1);
    balances.delete(next);
    return next;
  });
}
