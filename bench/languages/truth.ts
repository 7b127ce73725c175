/** Turns what a compiler says into a truth file for bench/accuracy/score.mjs. */
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { getOrCreate } from "../../src/model/collections";
import type { CompilerReport, Definition, Place } from "./benchmark";

type Id = [file: string, line: number, name: string];

export interface Truth extends Record<"defs" | "classes" | "sites" | "pairs" | "excused", unknown[]> {
  /** The sha256 of each file. */
  files: Record<string, string>;
  executed?: unknown[];
}

const keyOf = ({ file, line }: Place): string => `${file}:${line}`;

export function truthFrom(report: CompilerReport, folder: string): Truth {
  const { files, functions, classes = [], calls, overrides = [] } = report;
  const names = new Map(functions.map((each) => [keyOf(each), each.name]));
  const idOf = (place: Place): Id => {
    const name = place.line === 0 ? "<module>" : names.get(keyOf(place));
    if (name === undefined) throw new Error(`The compiler's report lists no function at ${keyOf(place)}.`);
    return [place.file, place.line, name];
  };
  const scopeOf = ({ file, line, name, start, end }: Definition): object => ({
    id: [file, line, name],
    heads: [[Math.min(start, line), line]],
    end,
  });
  const overriders = new Map<string, Place[]>();
  for (const { method, by } of overrides) getOrCreate(overriders, keyOf(method), () => []).push(by);
  const pairs = new Map<string, { from: Id; to: Id; lines: number[]; kind: "named" | "indirect" }>();
  const excused: [Id, Id][] = [];
  for (const { from, to, line, isImplicit } of calls) {
    if (typeof to === "string") continue;
    const pair = getOrCreate(pairs, `${keyOf(from)} ${keyOf(to)}`, () => {
      for (const override of overriders.get(keyOf(to)) ?? []) excused.push([idOf(from), idOf(override)]);
      return { from: idOf(from), to: idOf(to), lines: [], kind: "indirect" as const };
    });
    pair.lines.push(line);
    if (!isImplicit) pair.kind = "named";
  }
  const executed = new Map<string, { from: Id; lines: number[] }>();
  for (const { from, line } of report.executed ?? [])
    getOrCreate(executed, keyOf(from), () => ({ from: idOf(from), lines: [] })).lines.push(line);
  return {
    files: Object.fromEntries(files.map((file) => [file, sha256Of(join(folder, file))])),
    defs: functions.map(scopeOf),
    classes: classes.map((each) => ({ ...scopeOf(each), constructors: each.constructors.map(idOf) })),
    sites: calls.map(({ from, to, ...rest }) => ({
      ...rest,
      from: idOf(from),
      to: typeof to === "string" ? to : idOf(to),
    })),
    pairs: [...pairs.values()],
    excused,
    executed: report.executed && [...executed.values()],
  };
}

function sha256Of(path: string): string {
  return createHash("sha256").update(readFileSync(path)).digest("hex");
}
