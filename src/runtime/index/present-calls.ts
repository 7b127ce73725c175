import { compareText, groupBy } from "../../model/collections";
import type { RuntimeCall } from "../observations";
import type { Today } from "./today";
import type { TracedCall } from "./totals";

/** The calls whose two ends exist today, one for each site and target. */
export function presentCalls(traced: readonly TracedCall[], today: Today): RuntimeCall[] {
  const calls = traced
    .filter(({ from, to, anchor }) => today.symbol(from) && today.symbol(to) && today.symbol(anchor))
    .map(({ from, to, anchor, offset, indirect, count }): RuntimeCall => {
      const line = today.line(anchor, offset);
      const stale = !(today.isUnchanged(from) && today.isUnchanged(to) && today.isUnchanged(anchor));
      return { from: from.id, to: to.id, ...(line !== undefined && { line }), count, indirect, stale };
    });
  return [...groupBy(calls, ({ from, to }) => `${from}\n${to}`).values()]
    .flatMap(mergeSites)
    .sort((a, b) => compareText(a.from, b.from) || (a.line ?? 0) - (b.line ?? 0) || compareText(a.to, b.to));
}

/** Once any test has seen a pair again it is fresh, and what other tests saw before the edit only adds to its count. */
function mergeSites(pair: RuntimeCall[]): RuntimeCall[] {
  const merged: RuntimeCall[] = [];
  const fresh = pair.filter(({ stale }) => !stale);
  for (const call of [...fresh, ...pair.filter(({ stale }) => stale)]) {
    const same =
      merged.find(({ line, indirect }) => line === call.line && indirect === call.indirect) ??
      (call.stale && fresh.length > 0 && call.line === undefined ? merged[0] : undefined);
    if (same) same.count += call.count;
    else merged.push({ ...call, stale: fresh.length === 0 });
  }
  return merged;
}
