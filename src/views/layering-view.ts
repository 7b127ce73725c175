import { posix } from "node:path";
import { groupBy } from "../model/collections";
import type { ViewContent, ViewEdge } from "../model/views";
import { counted, formatNumber } from "../model/wording";
import { findLayerViolations, type LayerViolation } from "../architecture/layering";
import type { Project } from "../graph/project";
import { bundle } from "./bundle";
import type { Controls } from "./controls";
import { Drawing } from "./drawing";
import { callEdge, sourceEdge } from "./edges";

/** More violations than this are first drawn between files. */
const MOST_BETWEEN_SYMBOLS = 10;
const MOST_PAIRS_AT_FIRST = 14;

function edgeOf(project: Project, { from, to, line, column, site }: LayerViolation): ViewEdge {
  const ends = { from: from.id, to: to.id };
  return site
    ? callEdge(project, { ...site, ...ends, sites: [site] })
    : sourceEdge(project, "imports", { ...ends, line, column });
}

/** With a subject, only the violations in that file. */
export function layeringView(project: Project, controls: Controls, file: string | undefined): ViewContent {
  const { layers, edge_kind: configured } = project.config.config.checks.layering;
  const edgeKind = controls.choice("edges", "Edges", { any: "All", imports: "Imports", calls: "Calls" }, configured);
  const { layerOf, violations: all } = findLayerViolations(project, layers, edgeKind);
  const own = all.filter(({ from }) => file === undefined || from.file === file);
  // A call that only may go up is how a dependency is inverted, and the checks do not count it.
  const violations = own.filter(({ kind }) => kind !== "possible_call");
  const byDefault = violations.length > MOST_BETWEEN_SYMBOLS ? "file" : "id";
  const end = controls.choice("between", "Between", { file: "Files", id: "Symbols" }, byDefault);
  const pairs = [...groupBy(violations, ({ from, to }) => JSON.stringify([from[end], to[end]])).values()];
  const isMatrix = pairs.length > MOST_PAIRS_AT_FIRST && controls.isMatrix(false);
  const isPartial =
    !isMatrix &&
    pairs.length > MOST_PAIRS_AT_FIRST &&
    controls.choice("extent", "Show", { worst: "Worst", all: "All" }, "worst") === "worst";

  const drawing = new Drawing(project.graph);
  for (const pair of pairs.sort((a, b) => b.length - a.length).slice(0, isPartial ? MOST_PAIRS_AT_FIRST : undefined)) {
    const { from, to } = pair[0]!;
    for (const symbol of [from, to]) {
      const caption = symbol[end] === symbol.file ? `${posix.dirname(symbol.file)}/` : symbol.file;
      drawing.addNode(symbol[end], { rank: layerOf.get(symbol.file)!, caption });
    }
    const edge = bundle(
      from[end],
      to[end],
      pair.map((violation) => edgeOf(project, violation)),
    );
    drawing.addEdge({ ...edge, flag: counted(pair.length, "violation") });
  }
  const notes = [
    isPartial &&
      `Only the ${MOST_PAIRS_AT_FIRST} pairs with the most violations are drawn, of ${formatNumber(pairs.length)}.`,
    own.length > violations.length &&
      `Left out: ${counted(own.length - violations.length, "call")} that only may go up, by an override or a callback.`,
  ];
  return {
    title: file === undefined ? "Layering violations" : `Layering violations in ${file}`,
    summary: counted(violations.length, "violation"),
    bands: layers.map(({ name }) => name),
    isMatrix,
    flagMeaning: "uses a higher layer",
    ...drawing.finish(notes.filter((note) => note !== false)),
    empty:
      layers.length > 0
        ? { message: "No layering violations", hint: "Nothing here uses a layer above its own." }
        : {
            message: "No layers are declared",
            hint: "Declare layers in .callweave.toml, and each import or call that goes upward becomes a problem.",
            action: { id: "suggestLayers", label: "Suggest Layers" },
          },
  };
}
