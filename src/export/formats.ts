// The choices that an export offers. It imports nothing, so that listing them costs no start-up time.

/** Each with the file endings that stand for it. */
export const EXPORT_FORMATS = {
  edges: [".jsonl", ".ndjson"],
  json: [".json"],
  graphml: [".graphml"],
  dot: [".dot", ".gv"],
  mermaid: [".mmd", ".mermaid"],
  html: [".html", ".htm"],
};
export type ExportFormat = keyof typeof EXPORT_FORMATS;

export const RELATIONS = ["calls", "references", "inherits", "overrides", "imports"] as const;
export type Relation = (typeof RELATIONS)[number];

export const DIRECTIONS = ["in", "out", "both"] as const;
export type Direction = (typeof DIRECTIONS)[number];
