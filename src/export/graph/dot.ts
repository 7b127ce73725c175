import { groupBy } from "../../model/collections";
import { captionOf, type PlainEdge, titleOf } from "./plain-graph";
import type { SelectedGraph } from "./select-graph";

const LINE_STYLES = { static: "solid", runtime: "dashed", both: "bold" } as const;

function quoted(text: string): string {
  return `"${text.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

/** Graphviz reads entities in what it draws. */
function label(text: string): string {
  return `label=${quoted(text.replaceAll("&", "&amp;"))}`;
}

function edgeLine(edge: PlainEdge): string {
  const { source, target, kind, provenance, channel } = edge;
  const caption = captionOf(edge);
  const attributes = [`kind=${kind}`, `provenance=${provenance}`, `style=${LINE_STYLES[provenance]}`];
  if (channel) attributes.push(`channel=${quoted(channel)}`);
  return `  ${quoted(source)} -> ${quoted(target)} [${[...attributes, ...(caption ? [label(caption)] : [])].join(", ")}];`;
}

/** Left to right, with a box around each file. */
export function* dotLines({ name, nodes, edges, subject }: SelectedGraph): Generator<string> {
  yield `digraph ${quoted(name)} {`;
  yield `  graph [rankdir=LR, newrank=true, fontname=Helvetica, fontsize=10, style=rounded, color=gray70, labeljust=l];`;
  yield `  node [shape=box, style="rounded,filled", fillcolor=gray95, color=gray60, fontname=Helvetica, fontsize=11, height=0.3];`;
  yield `  edge [color=gray35, arrowsize=0.7, fontname=Helvetica, fontsize=9];`;
  let cluster = 0;
  for (const [file, members] of groupBy(nodes, (node) => node.file)) {
    yield `  subgraph cluster_${cluster++} {`;
    yield `    ${label(file)};`;
    for (const node of members) {
      const { id, kind } = node;
      yield `    ${quoted(id)} [${label(titleOf(node))}, kind=${kind}${id === subject ? ", fillcolor=lightblue, penwidth=2" : ""}];`;
    }
    yield "  }";
  }
  for (const edge of edges) yield edgeLine(edge);
  yield "}";
}
