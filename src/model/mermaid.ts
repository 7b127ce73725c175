// The one writer of Mermaid diagrams, for the command line and for the graph pages. It uses nothing of Node.
import { groupBy } from "./collections";
import type { EdgeProvenance } from "./views";

export interface Flowchart {
  title?: string;
  notes?: string[];
  direction: "LR" | "TB";
  /** Nodes with the same group id share a box, unless its label is empty. */
  nodes: { id: string; label: string; group?: { id: string; label: string } }[];
  /** An edge to a node that is not listed is left out. */
  edges: { from: string; to: string; provenance?: EdgeProvenance; label?: string }[];
}

export interface Sequence {
  title: string;
  lanes: string[];
  /** Lanes are named by their index. A step that comes from none is the start. */
  steps: { from?: number; to: number; label: string; isDashed: boolean }[];
  notes: string[];
}

const ARROWS: Record<EdgeProvenance, string> = { static: "-->", runtime: "-.->", both: "==>" };

/**
 * Mermaid reads HTML, Markdown, icons and directives even between quotes, so all but plain words become entities.
 * That includes what could start a Markdown list or emphasis, and the space of a `direction LR` statement.
 */
const NOT_PLAIN =
  /[^\p{L}\p{N} _.,/\xd7\xb7-]|^[ -]|(?<=^\d+)\.|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|(?<=direction) /gu;

function escaped(text: string): string {
  return text.replace(NOT_PLAIN, (character) => `#${character.codePointAt(0)};`) || " ";
}

function quoted(text: string): string {
  return `"${escaped(text)}"`;
}

function indented(lines: string[]): string {
  return lines.map((line) => `  ${line}\n`).join("");
}

export function mermaidSequence({ title, lanes, steps, notes }: Sequence): string {
  const lines = [
    `title ${escaped(title)}`,
    ...lanes.map((lane, index) => `participant p${index} as ${escaped(lane)}`),
    ...steps.map(({ from, to, label, isDashed }) =>
      from === undefined
        ? `Note over p${to}: ${escaped(label)}`
        : `p${from}${isDashed ? "-->>" : "->>"}p${to}: ${escaped(label)}`,
    ),
    `Note over p0${lanes.length > 1 ? `,p${lanes.length - 1}` : ""}: ${notes.map(escaped).join("<br>")}`,
  ];
  return `sequenceDiagram\n${indented(lines)}`;
}

/** Ids never reach the output, so any text will do for one. */
export function mermaidFlowchart({ title, notes = [], direction, nodes, edges }: Flowchart): string {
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
  // A title in front matter would be read as YAML and then as Markdown, so it heads the notes instead.
  const caption = [...(title === undefined ? [] : [`<b>${escaped(title)}</b>`]), ...notes.filter(Boolean).map(escaped)];
  if (caption.length > 0) lines.unshift(`caption["${caption.join("<br>")}"]`, "style caption fill:none,stroke:none");
  return `flowchart ${direction}\n${indented(lines)}`;
}
