import { EVIDENCE_LEVELS, type DeclaredKind } from "../model/graph";
import type { GraphCounts, GraphReader } from "./graph-reader";
import type { GraphStore } from "./graph-store";
import { EDGE_KINDS, SLOTS_PER_FILE } from "./schema";

const GUESS = EVIDENCE_LEVELS.indexOf("guess");

export function countByLanguage({ files, database }: GraphStore): Record<string, GraphCounts> {
  const counts: Record<string, GraphCounts> = {};
  for (const { file } of files.all()) {
    if (file.status === "skipped") continue;
    const language = (counts[file.language] ??= {
      files: 0,
      lines: 0,
      symbols: { module: 0, class: 0, function: 0, method: 0, variable: 0 },
      calls: { resolved: 0, external: 0, unresolved: 0 },
    });
    language.files++;
    language.lines += file.lines;
  }
  const countsOf = (fileKey: number): GraphCounts => counts[files.withKey(fileKey)!.file.language]!;
  for (const [file, kind] of database.select<[number, DeclaredKind]>(
    `key / ${SLOTS_PER_FILE}, kind`,
    "symbols WHERE kind NOT IN ('route', 'field')",
  )) {
    countsOf(file).symbols[kind]++;
  }
  const tallies = database.select<[number, number, number, number]>(
    "file, resolved, external, unresolved",
    "resolutions",
  );
  for (const [file, resolved, external, unresolved] of tallies) {
    const { calls } = countsOf(file);
    calls.resolved += resolved;
    calls.external += external;
    calls.unresolved += unresolved;
  }
  return counts;
}

export function countEdges({ database }: GraphStore): ReturnType<GraphReader["edgeCounts"]> {
  const count = (from: string): number => database.rows<[number]>(`SELECT count(*) FROM ${from}`)[0]![0];
  const counts = {
    calls: 0,
    references: 0,
    inherits: 0,
    overrides: 0,
    contains: count("symbols WHERE parent IS NOT NULL AND kind <> 'field'"),
    imports: count("(SELECT DISTINCT target, file FROM imports WHERE target IS NOT NULL)"),
    guesses: 0,
    channels: count("(SELECT DISTINCT target, kind, source FROM edges WHERE channel IS NOT NULL)"),
  };
  // A pair is a guess only when no site gives better evidence for it.
  const pairs = `(SELECT kind, min(evidence) = ${GUESS} AS guess FROM edges WHERE channel IS NULL GROUP BY target, kind, source)`;
  const sums = EDGE_KINDS.map((_, kind) => `total(kind = ${kind} AND NOT guess)`);
  const [guesses, ...byKind] = database.rows<number[]>(`SELECT total(guess), ${sums.join()} FROM ${pairs}`)[0]!;
  counts.guesses = guesses!;
  EDGE_KINDS.forEach((kind, index) => (counts[kind] = byKind[index]!));
  return counts;
}
