import { groupBy } from "../../model/collections";
import type { ShownKnowledge } from "../present-calls";

/** The part of an id after its file. */
export function nameIn(id: string, file: string): string {
  return id === file ? "(module)" : id.startsWith(`${file}::`) ? id.slice(file.length + 2) : id;
}

/** Each file once, in the order of its first row. A file with one row shares its line. */
export function byFile<Row>(rows: readonly Row[], fileOf: (row: Row) => string, show: (row: Row) => string): string[] {
  return [...groupBy(rows, fileOf)].flatMap(([file, own]) =>
    own.length === 1 ? `${file}:${show(own[0]!)}` : [file, ...own.map((row) => ` ${show(row)}`)],
  );
}

/** Nothing for the usual case: an exact call that the source shows. */
export function notesOn(
  { provenance, evidence, channel, stale }: Partial<ShownKnowledge>,
  ...others: unknown[]
): string {
  const notes = [
    channel ?? (evidence !== "exact" && evidence),
    provenance === "runtime" ? "traced only" : provenance === "both" && "traced",
    stale && "stale",
    ...others,
  ];
  return notes.some(Boolean) ? ` (${notes.filter(Boolean).join(", ")})` : "";
}

export function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? [`## ${title}`, ...lines] : [];
}
