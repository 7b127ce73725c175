import { FORMAT_VERSION } from "./json";
import type { PlainEdge, PlainGraph, PlainNode } from "./plain-graph";

type Keys<Fields extends string> = Record<Fields, "string" | "int" | "long" | "boolean">;

const KEYS: {
  graph: Keys<"name" | "format_version">;
  node: Keys<Exclude<keyof PlainNode, "id">>;
  edge: Keys<Exclude<keyof PlainEdge, "source" | "target">>;
} = {
  graph: { name: "string", format_version: "int" },
  node: {
    ...{ name: "string", qualified_name: "string", kind: "string", file: "string", parent: "string" },
    ...{ line: "int", end_line: "int", signature: "string", complexity: "int", is_test: "boolean" },
  },
  edge: {
    ...{ kind: "string", provenance: "string", evidence: "string", channel: "string", lines: "string" },
    ...{ count: "long", stale: "boolean", indirect: "boolean" },
  },
};

/** XML 1.0 has no way to hold these, not even as references, so they are spelled out. */
const NOT_IN_XML = /(?![\t\n\r])[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu;

function escaped(text: string): string {
  return text
    .replace(NOT_IN_XML, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .replace(/[&<>"\t\n\r\u2028-\u202E\u2066-\u2069]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function data(owner: keyof typeof KEYS, values: object): string {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `<data key="${owner}_${key}">${escaped(String(value))}</data>`)
    .join("");
}

export function* graphmlLines({ name, nodes, edges }: PlainGraph): Generator<string> {
  yield `<?xml version="1.0" encoding="UTF-8"?>`;
  yield `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">`;
  for (const [owner, keys] of Object.entries(KEYS)) {
    for (const [key, type] of Object.entries(keys)) {
      yield `<key id="${owner}_${key}" for="${owner}" attr.name="${key}" attr.type="${type}"/>`;
    }
  }
  yield `<graph edgedefault="directed">${data("graph", { name, format_version: FORMAT_VERSION })}`;
  for (const { id, ...values } of nodes) yield `<node id="${escaped(id)}">${data("node", values)}</node>`;
  for (const { source, target, ...values } of edges) {
    yield `<edge source="${escaped(source)}" target="${escaped(target)}">${data("edge", values)}</edge>`;
  }
  yield "</graph>";
  yield "</graphml>";
}
