// The one writer of Mermaid flowcharts, for the command line and for the graph pages. It uses nothing of Node.
import { groupBy } from "./collections";
import type { EdgeProvenance } from "./views";

export interface Flowchart {
  direction: "LR" | "TB";
  /** Nodes with the same group id share a box, unless its label is empty. */
  nodes: { id: string; label: string; group?: { id: string; label: string } }[];
  /** An edge to a node that is not listed is left out. */
  edges: { from: string; to: string; provenance?: EdgeProvenance; label?: string }[];
}

const ARROWS: Record<EdgeProvenance, string> = { static: "-->", runtime: "-.->", both: "==>" };

/**
 * Mermaid reads HTML, Markdown, icons and directives even between quotes, so all but plain words become entities.
 * That includes what could start a Markdown list or emphasis, and the space of a `direction LR` statement.
 */
const NOT_PLAIN = /[^\p{L}\p{N} _.,/×·-]|^[ -]|(?<=^\d+)\.|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=direction) /gu;

function quoted(text: string): string {
  return `"${text.replace(NOT_PLAIN, (character) => `#${character.codePointAt(0)};`) || " "}"`;
}

/** Ids never reach the output, so any text will do for one. */
export function mermaidFlowchart({ direction, nodes, edges }: Flowchart): string {
  const names = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const lines = [...groupBy(nodes, ({ group }) => (group?.label ? group.id : undefined))].flatMap(
    ([groupId, members], index) => {
      const own = members.map(({ id, label }) => `${names.get(id)}[${quoted(label)}]`);
      if (groupId === undefined) return own;
      return [`subgraph g${index}[${quoted(members[0]!.group!.label)}]`, ...own.map((line) => `  ${line}`), "end"];
    },
  );
  for (const { from, to, provenance = "static", label } of edges) {
    if (!names.has(from) || !names.has(to)) continue;
    lines.push(`${names.get(from)} ${ARROWS[provenance]}${label ? `|${quoted(label)}|` : ""} ${names.get(to)}`);
  }
  return `flowchart ${direction}\n${lines.map((line) => `  ${line}\n`).join("")}`;
}
