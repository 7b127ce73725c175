import type { ViewEdge } from "../model/views";

const MOST_SITES = 200;

/** One edge for many. It is stale or uncertain only if they all are. */
export function bundle(from: string, to: string, edges: readonly ViewEdge[]): ViewEdge {
  const kindsOf = <Key extends keyof ViewEdge>(key: Key): ViewEdge[Key][] => [
    ...new Set(edges.map((edge) => edge[key])),
  ];
  const [relations, provenances] = [kindsOf("relation"), kindsOf("provenance")];
  const evidence = kindsOf("evidence");
  const observed = edges.filter(({ provenance }) => provenance !== "static");
  return {
    from,
    to,
    relation: relations.length === 1 ? relations[0]! : "uses",
    provenance: provenances.length === 1 ? provenances[0]! : "both",
    evidence: evidence.length === 1 ? evidence[0] : undefined,
    count: observed.reduce((sum, { count = 0 }) => sum + count, 0) || undefined,
    stale: observed.length > 0 && observed.every(({ stale }) => stale),
    weight: edges.reduce((sum, { sites }) => sum + Math.max(1, sites.length), 0),
    sites: edges.flatMap(({ sites }) => sites).slice(0, MOST_SITES),
  };
}
