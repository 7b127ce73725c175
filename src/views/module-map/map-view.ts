import { appendTo, getOrCreate } from "../../model/collections";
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
/** With more than this, or as many violations, it starts as a matrix. */
const MOST_EDGES_OF_A_DRAWING = 45;
const MOST_FLAGS_OF_A_DRAWING = 8;
const MOST_FOLDERS_NAMED = 3;
const MORE = "\nmore";

const LINK_CHOICES = {
  certain: "Imports and exact calls",
  imports: "Imports",
  static: "Static",
  runtime: "Runtime",
  any: "All",
};
const { possible, carried } = LINK_FLAGS;
/** A base class may call any override, and a framework what it was given. Those run against the real dependency. */
const LINK_TESTS: Record<keyof typeof LINK_CHOICES, (flags: number) => unknown> = {
  certain: (flags) => flags & LINK_FLAGS.violation || (flags & LINK_FLAGS.static && !(flags & (possible | carried))),
  imports: (flags) => flags & LINK_FLAGS.import,
  static: (flags) => flags & LINK_FLAGS.static,
  runtime: (flags) => flags & LINK_FLAGS.runtime,
  any: () => true,
};

interface Crossing {
  from: ViewNode;
  to: ViewNode;
  link: MapLink;
}

/** What lies directly in a folder, a file or a class, with the imports and calls between those parts. */
export function mapView(tree: MapTree, controls: Controls): ViewContent {
  const { subject = "", open } = controls.request;
  const asked = tree.find(subject);
  if (asked === undefined) {
    throw new CallweaveError("FILE_NOT_FOUND", `${subject} is not in the indexed code. Open the map from its top.`);
  }
  const shown = controls.choice("provenance", "Edges", LINK_CHOICES, "certain");
  const isInTests = (index: number): boolean =>
    tree.fileOf(index)?.isTest ?? (tree.children[index]!.length > 0 && tree.children[index]!.every(isInTests));
  const showsTests = controls.showsTests(isInTests(asked));
  const level = new MapLevel(tree, asked, showsTests);
  let uncertain = 0;
  const bundles = new Map<ViewNode, Map<ViewNode, MapLink[]>>();
  const weights = new Map<ViewNode, number>();
  const offenders = new Set<ViewNode>();
  const crossings = tree.map.links.flatMap((link): Crossing[] => {
    const [from, to] = [level.nodeOf(link[0]), level.nodeOf(link[1])];
    return !from || !to || from === to || (from.isOutside && to.isOutside) ? [] : [{ from, to, link }];
  });
  const programOf = programsOf(crossings.filter(({ link }) => LINK_TESTS.certain(link[3])));
  for (const { from, to, link } of crossings) {
    // Within one program a request runs against the imports. Between two it is all that joins them.
    const joinsPrograms = shown === "certain" && isRequest(link) && programOf(from) !== programOf(to);
    if (!joinsPrograms && !LINK_TESTS[shown](link[3])) {
      uncertain++;
      continue;
    }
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
  const isMatrix = controls.isMatrix(
    edges.length > MOST_EDGES_OF_A_DRAWING || edges.filter(({ flag }) => flag).length > MOST_FLAGS_OF_A_DRAWING,
  );
  if (!isMatrix && controls.choice("links", "Links", { strongest: "Strongest", all: "All" }, byDefault) === "strongest")
    markMinor(edges);
  if (shown === "certain" && uncertain > 0)
    notes.push(
      `Left out: ${counted(uncertain, "call")} that only may happen, or that a framework or a trace supplies.`,
    );
  if (!showsTests) notes.push(...hiddenTests(tree, level.scope, isInTests));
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
    title: `${isMatrix ? "Dependency matrix" : "Module map"} of ${level.scope === 0 ? name : tree.ids[level.scope]}`,
    isMatrix,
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

/** Names the parts that hold nothing but tests, since those have no node at all. */
function hiddenTests(tree: MapTree, scope: number, isInTests: (index: number) => boolean): string[] {
  const filesIn = (index: number): number[] =>
    tree.item(index).kind === "folder" ? tree.children[index]!.flatMap(filesIn) : [index];
  if (tree.item(scope).kind !== "folder") return [];
  const count = filesIn(scope).filter(isInTests).length;
  const folders = tree.children[scope]!.filter((index) => tree.item(index).kind === "folder" && isInTests(index));
  const names = folders.slice(0, MOST_FOLDERS_NAMED).map((index) => tree.ids[index]);
  return count > 0
    ? [`Hidden: ${counted(count, "test file")}${names.length > 0 ? `, with all of ${names.join(", ")}` : ""}.`]
    : [];
}

/** Gives the same node for all the parts that these links join, however indirectly. */
function programsOf(crossings: Crossing[]): (node: ViewNode) => ViewNode {
  const joined = new Map<ViewNode, ViewNode>();
  const programOf = (node: ViewNode): ViewNode => (joined.has(node) ? programOf(joined.get(node)!) : node);
  for (const { from, to } of crossings) {
    if (programOf(from) !== programOf(to)) joined.set(programOf(from), programOf(to));
  }
  return programOf;
}

function isRequest(link: MapLink): boolean {
  return (link[3] & LINK_FLAGS.request) !== 0;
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
    isHop: links.every(isRequest) || undefined,
    flag: upward.length > 0 ? counted(upward.length, "violation") : undefined,
  };
}

/** Keeps the violations and the heaviest edges of all, and of each node that has none of those its own heaviest. */
function markMinor(edges: ViewEdge[]): void {
  const byWeight = edges.toSorted((a, b) => b.weight! - a.weight!);
  const joined = new Set<string>();
  byWeight.forEach((edge, place) => {
    edge.isMinor = place >= MOST_EDGES_AT_FIRST && !edge.flag && joined.has(edge.from) && joined.has(edge.to);
    if (!edge.isMinor) joined.add(edge.from).add(edge.to);
  });
}
