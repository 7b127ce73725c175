export interface Row {
  what: string;
  /** The unit of the figures. */
  unit: "s" | "ms" | "MB" | "×" | "commits";
  ours: number;
  peer?: number;
  /** The most that `ours` may be: in its unit or, with `ofPeer`, as a share of the peer's. */
  target?: number;
  ofPeer?: true;
}

const DECIMALS = { s: 2, ms: 1, MB: 0, "×": 2, commits: 0 };

export function tableHead(peerName: string): string {
  return `| | Callweave | ${peerName} | ratio | target | met |\n| --- | --: | --: | --: | --: | --- |`;
}

/** Undefined where there is no target, or nothing was measured to hold against it. */
export function meetsTarget({ ours, peer = NaN, target = NaN, ofPeer }: Row): boolean | undefined {
  const limit = ofPeer ? target * peer : target;
  return Number.isNaN(limit + ours) ? undefined : ours <= limit;
}

export function tableRow(row: Row): string {
  const { what, unit, ours, peer = NaN, target, ofPeer } = row;
  const figure = (value = NaN): string => (Number.isNaN(value) ? "" : `${value.toFixed(DECIMALS[unit])} ${unit}`);
  const ratio = Number.isNaN(ours / peer) ? "" : (ours / peer).toFixed(2);
  const met = meetsTarget(row);
  const goal = target === undefined ? "" : ofPeer ? `ratio ≤ ${target}` : `≤ ${target} ${unit}`;
  return `| ${[what, figure(ours), figure(peer), ratio, goal, met === undefined ? "" : met ? "yes" : "NO"].join(" | ")} |`;
}
