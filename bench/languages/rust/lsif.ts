import { realpathSync } from "node:fs";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { getOrCreate } from "../../../src/model/collections";

export interface Position {
  file: string;
  /** From 1. */
  line: number;
  /** From 0, in UTF-16 code units. */
  column: number;
}

export interface Resolutions {
  /** The files of the folder that belong to a crate. */
  files: string[];
  /** Where the name at this position is defined. Undefined if rust-analyzer does not know, or the code is not compiled. */
  definitionOf: (name: Position) => Position | undefined;
}

interface Entry {
  id: number;
  label: string;
  uri?: string;
  start?: { line: number; character: number };
  outV?: number;
  inV?: number;
  inVs?: number[];
}

export const keyOf = ({ file, line, column }: Position): string => `${file}:${line}:${column}`;

/** Reads the output of `rust-analyzer lsif`: a graph in which a range leads to its definition's range. */
export function readLsif(text: string, folder: string): Resolutions {
  const entries = text.split("\n").flatMap((line) => (line ? [JSON.parse(line) as Entry] : []));
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const steps = new Map<string, number[]>();
  for (const { label, outV, inV, inVs } of entries)
    if (outV !== undefined) getOrCreate(steps, `${outV} ${label}`, () => []).push(...(inVs ?? [inV!]));
  const follow = (ids: number[], label: string): number[] => ids.flatMap((id) => steps.get(`${id} ${label}`) ?? []);

  const files = new Set<string>();
  const positions = new Map<number, Position>();
  for (const { id, uri } of entries.filter(({ label }) => label === "document")) {
    const file = relative(realpathSync(folder), fileURLToPath(uri!)).replaceAll("\\", "/");
    if (!/^(?:\.\.\/|target\/|\w:)/.test(file)) files.add(file);
    for (const range of follow([id], "contains")) {
      const { line, character } = byId.get(range)!.start!;
      positions.set(range, { file, line: line + 1, column: character });
    }
  }
  const definitions = new Map<string, Position>();
  for (const [range, position] of positions) {
    const [target] = ["next", "textDocument/definition", "item"].reduce(follow, [range]);
    if (target !== undefined && positions.has(target)) definitions.set(keyOf(position), positions.get(target)!);
  }
  return { files: [...files].sort(), definitionOf: (name) => definitions.get(keyOf(name)) };
}
