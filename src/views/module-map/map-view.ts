import { appendTo, getOrCreate, groupBy } from "../../model/collections";
import { CallweaveError } from "../../model/errors";
import { LINK_FLAGS, type MapLink } from "../../model/module-map";
import type { ViewContent, ViewEdge, ViewNode } from "../../model/views";
import { counted, formatNumber } from "../../model/wording";
import { bundle } from "../bundle";
import type { Controls } from "../controls";
import { MapLevel } from "./map-level";
import type { MapTree } from "./map-tree";

const NODES_AT_FIRST = 30;
const MOST_NODES = 280;
const MOST_NEIGHBOURS = 6;
/** A map with more edges than this starts with only the strongest of each node. */
const MOST_EDGES_AT_FIRST = 20;
const STRONGEST_PER_NODE = 2;
const MORE = "\nmore";

/** What lies directly in a folder, a file or a class, with the imports and calls between those parts. */
export function mapView(tree: MapTree, controls: Controls): ViewContent {
  const { subject = "", open } = controls.request;
  const asked = tree.find(subject);
  if (asked === undefined) {
    throw new CallweaveError("FILE_NOT_FOUND", `${subject} is not in the indexed code. Open the map from its top.`);
  }
  const provenance = controls.provenance();
  const isInTests = (index: number): boolean =>
    tree.fileOf(index)?.isTest ?? (tree.children[index]!.length > 0 && tree.children[index]!.every(isInTests));
  const level = new MapLevel(tree, asked, controls.showsTests(isInTests(asked)));
  const wanted = provenance === "any" ? ~0 : LINK_FLAGS[provenance];
  const bundles = new Map<ViewNode, Map<ViewNode, MapLink[]>>();
  const weights = new Map<ViewNode, number>();
  const offenders = new Set<ViewNode>();
  for (const link of tree.map.links) {
    const [from, to] = [level.nodeOf(link[0]), level.nodeOf(link[1])];
    if (!from || !to || from === to || (from.isOutside && to.isOutside) || !(link[3] & wanted)) continue;
    appendTo(
      getOrCreate(bundles, from, () => new Map<ViewNode, MapLink[]>()),
      to,
      link,
    );
    for (const end of [from, to]) {
      weights.set(end, (weights.get(end) ?? 0) + 1);
      if (link[3] & LINK_FLAGS.violation) offenders.add(end);
    }
  }

  const strongest = (nodes: ViewNode[], most: number): ViewNode[] =>
    nodes
      .toSorted((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0))
      .filter((node, index) => index < most || node.isSubject || offenders.has(node));
  const isUnfolded = open?.includes(MORE) === true;
  const foldable = level.inside.length - strongest(level.inside, NODES_AT_FIRST).length;
  const inside = strongest(level.inside, isUnfolded ? MOST_NODES : NODES_AT_FIRST);
  const neighbours = [...weights.keys()].filter(({ isOutside }) => isOutside);
  const showsNeighbours =
    neighbours.length > 0 &&
    controls.choice(
      "neighbours",
      "Neighbours",
      { shown: "Shown", hidden: "Hidden" },
      inside.length <= 12 ? "shown" : "hidden",
    ) === "shown";
  const outside = strongest(neighbours, showsNeighbours ? MOST_NEIGHBOURS : 0);
  const nodes = [...inside, ...outside];
  const drawn = new Set(nodes);
  const edges = nodes.flatMap((from) =>
    [...(bundles.get(from) ?? [])].filter(([to]) => drawn.has(to)).map(([to, links]) => edgeOf(tree, from, to, links)),
  );

  const notes: string[] = [];
  const byDefault = edges.length > MOST_EDGES_AT_FIRST ? "strongest" : "all";
  if (controls.choice("links", "Links", { strongest: "Strongest", all: "All" }, byDefault) === "strongest") {
    const minor = markMinor(edges);
    if (minor > 0)
      notes.push(`${counted(minor, "weaker link shows", "weaker links show")} when you point at a node or select it.`);
  }
  if (showsNeighbours && outside.length < neighbours.length) {
    notes.push(`Only the ${outside.length} closest of ${formatNumber(neighbours.length)} neighbours are drawn.`);
  }
  if (isUnfolded && inside.length < level.inside.length) {
    notes.push(`Only the ${inside.length} most linked of ${formatNumber(level.inside.length)} parts are drawn.`);
  }
  if (foldable > 0) {
    const label = isUnfolded ? "Show fewer" : `+${formatNumber(foldable)} more`;
    const toggle = { isOpen: isUnfolded, count: foldable, side: 1 as const };
    const rank = Math.max(...inside.map((node) => node.rank));
    nodes.push({
      id: MORE,
      label,
      kind: "more",
      group: { id: MORE, label: "" },
      rank,
      detail: "The least linked parts",
      toggle,
      holds: level.inside.filter((node) => !drawn.has(node)).map(({ target }) => target!),
    });
  }
  const { layers, name } = tree.map;
  const violations = [...bundles.values()].flatMap((each) => [...each.values()].flat()).filter(isViolation).length;
  const isLayered = nodes.some(({ rank }) => rank < layers.length);
  return {
    title: level.scope === 0 ? `Module map of ${name}` : `Module map of ${tree.ids[level.scope]}`,
    summary: [level.summary, ...(isLayered ? [counted(violations, "violation")] : [])].join(", "),
    nodes,
    edges,
    notes,
    relation: "uses",
    flagMeaning: "uses a higher layer",
    bands: [...layers, isLayered ? "no layer" : ""],
    trail: tree.lineage(level.scope).map((index) => ({
      label: index === 0 ? name : tree.item(index).name.replace(/\/$/, ""),
      request: { kind: "modules", subject: tree.ids[index] },
    })),
    empty: {
      message: "Nothing is indexed here",
      hint: "Check the filters above, and what the configuration excludes.",
    },
  };
}

function isViolation(link: MapLink): boolean {
  return (link[3] & LINK_FLAGS.violation) !== 0;
}

function edgeOf(tree: MapTree, from: ViewNode, to: ViewNode, links: MapLink[]): ViewEdge {
  const upward = links.filter(isViolation);
  const parts = (upward.length > 0 ? upward : links).map(([source, , line, flags, count]): ViewEdge => ({
    from: from.id,
    to: to.id,
    relation: flags & LINK_FLAGS.import ? "imports" : "calls",
    provenance: !(flags & LINK_FLAGS.runtime) ? "static" : flags & LINK_FLAGS.static ? "both" : "runtime",
    evidence: flags & LINK_FLAGS.possible ? "possible" : undefined,
    stale: (flags & LINK_FLAGS.stale) !== 0,
    count,
    sites: [{ file: tree.ids[tree.files[source]!]!, line }],
  }));
  return {
    ...bundle(from.id, to.id, parts),
    flag: upward.length > 0 ? counted(upward.length, "violation") : undefined,
  };
}

/** Keeps the violations, the strongest edges that leave each node, and the strongest that arrives. */
function markMinor(edges: ViewEdge[]): number {
  const byWeight = edges.toSorted((a, b) => b.weight! - a.weight!);
  const first = (end: "from" | "to", most: number): ViewEdge[] =>
    [...groupBy(byWeight, (edge) => edge[end]).values()].flatMap((own) => own.slice(0, most));
  const leaving = first("from", STRONGEST_PER_NODE);
  const reached = new Set(leaving.map(({ to }) => to));
  const major = new Set([...leaving, ...first("to", 1).filter(({ to }) => !reached.has(to))]);
  for (const edge of edges) edge.isMinor = !major.has(edge) && !edge.flag;
  return edges.filter(({ isMinor }) => isMinor).length;
}
