/** The text of the tools that agents use most. */
import { fileOfSymbol } from "../../model/symbol-ids";
import { counted } from "../../model/wording";
import type { Exploration } from "../discovery/explore";
import type { ShownMatch } from "../discovery/search-code";
import type { ShownStep } from "../graph/flow";
import type { ShownDependent, ShownImpact } from "../graph/impact";
import type { ShownUnsure, ShownUsage } from "../graph/usages";
import type { SymbolReference } from "../present";
import type { ShownCall } from "../present-calls";
import type { ShownEntry } from "../present-entries";
import type { Meta } from "../tool";
import { anyData } from "./any-data";
import { byFile, nameIn, notesOn, section } from "./rows";
import { notesOnStep } from "./step-notes";

interface ShownChanges {
  totals: Record<string, number>;
  changed: (SymbolReference & { change: string })[];
  entry_points?: ShownEntry[];
  affected: ShownDependent[];
  tests: { id: string; file: string }[];
  uncovered: object[];
  unmapped: object[];
}

/** Each takes the `data` of the tool whose name it has. */
export const ANSWERS: Record<string, (data: never, meta: Meta) => string[]> = {
  find_callers: (calls: ShownCall[], meta) => [
    counted(meta.total!, "caller"),
    ...byFile(
      calls,
      ({ from }) => from.file,
      (call) => callRow(call, "from", meta),
    ),
  ],
  find_callees: (calls: ShownCall[], meta) => [
    counted(meta.total!, "callee"),
    ...byFile(
      calls,
      ({ to }) => to.file,
      (call) => callRow(call, "to", meta),
    ),
  ],
  usages: (places: (ShownUsage | ShownUnsure)[], meta) => [
    counted(meta.total!, meta.lists_unsure ? "unsure place" : "usage"),
    ...byFile(
      places,
      ({ file }) => file,
      (each) => `${each.line} ${"why" in each ? "" : each.kind + (each.evidence === "exact" ? " " : "? ")}${each.text}`,
    ),
  ],
  path_between: (calls: ShownCall[]) =>
    calls.length === 0
      ? ["No path."]
      : [calls[0]!.from.id, ...calls.map((call) => ` line ${call.sites.join()} → ${call.to.id}${notesOn(call)}`)],
  flow: (root: ShownStep) => flowLines(root, "", undefined),
  impact_of_symbol: ({ totals, entry_points: entries = [], groups }: ShownImpact) => [
    `${counted(totals.dependents, "dependent")}: ${totals.direct} direct, ${counted(totals.tests, "test")}, in ${counted(totals.files, "file")}`,
    ...section("entry points", entries.map(entryLine)),
    ...section("dependents", dependentLines(groups.flatMap(({ dependents }) => dependents))),
  ],
  change_impact: ({
    totals,
    changed,
    entry_points: entries = [],
    affected,
    tests,
    uncovered,
    unmapped,
  }: ShownChanges) => [
    `${totals.changed} changed, ${totals.affected} affected, ${totals.tests} of ${counted(totals.known_tests!, "test")} to run`,
    ...section(
      "changed",
      byFile(
        changed,
        ({ file }) => file,
        ({ id, file, line, change }) => `${line} ${nameIn(id, file)} ${change}`,
      ),
    ),
    ...section("entry points", entries.map(entryLine)),
    ...section(
      "tests to run",
      byFile(
        tests,
        ({ file }) => file,
        ({ id, file }) => (id === file ? " all" : nameIn(id, file)),
      ),
    ),
    ...section("affected", dependentLines(affected.filter(({ file }) => !tests.some((test) => test.file === file)))),
    ...section("not covered", anyData(uncovered)),
    ...section("not mapped to symbols", anyData(unmapped)),
  ],
  review_changes: (findings: { file: string; line: number; severity: string; message: string }[], meta) => [
    `${counted(meta.total!, "finding")}, ${counted(meta.breaks as number, "proven break")}`,
    ...byFile(
      findings,
      ({ file }) => file,
      ({ line, severity, message }) => `${line} ${severity}: ${message}`,
    ),
  ],
  get_source: ({ file, start_line: start, end_line: end, source, tests, coverage }: Record<string, unknown>) => [
    `${String(file)}:${String(start)}-${String(end)}`,
    String(source),
    ...anyData({ tests, coverage }),
  ],
  search_code: (matches: ShownMatch[]) =>
    byFile(
      matches,
      ({ file }) => file,
      ({ id, file, line, excerpt }) => `${line} [${nameIn(id, file)}] ${excerpt.trim()}`,
    ),
  explore: ({
    entry_points: entries = [],
    symbols,
    flow = [],
    signatures = [],
    paths,
    tests,
    more,
    next = [],
  }: Exploration) => [
    ...section("entry points", entries.map(entryLine)),
    ...symbols.flatMap(({ id, start_line: start, end_line: end, source }) =>
      section(`${id} (${start}-${end})`, [source]),
    ),
    ...section("flow", flow),
    ...section(
      "signatures",
      byFile(
        signatures,
        ({ id }) => fileOfSymbol(id),
        ({ line, signature }) => `${line} ${signature}`,
      ),
    ),
    ...section(
      "calls",
      paths.map((path) =>
        [path[0]!.from, ...path.map((hop) => nameIn(hop.to, fileOfSymbol(hop.from)) + notesOn(hop))].join(" → "),
      ),
    ),
    ...section(
      "tests",
      byFile(
        tests,
        ({ id }) => id.split("::")[0]!,
        ({ id }) => nameIn(id, id.split("::")[0]!),
      ),
    ),
    ...section(
      "also",
      byFile(more, fileOfSymbol, (id) => nameIn(id, fileOfSymbol(id))),
    ),
    ...section("next", next),
  ],
};

/** A caller is shown at its calls, and a callee at its definition. */
function callRow(call: ShownCall, far: "from" | "to", meta: Meta): string {
  const near = call[far === "from" ? "to" : "from"];
  const { id, file, line } = call[far];
  const link = near.id !== meta.symbol && `${far === "from" ? "of" : "from"} ${nameIn(near.id, near.file)}`;
  return `${far === "from" && call.sites.length > 0 ? call.sites.join() : line} ${nameIn(id, file)}${notesOn(call, link)}`;
}

function flowLines(step: ShownStep, indent: string, fileAbove: string | undefined): string[] {
  const { id, file, line, calls = [] } = step;
  const row = `${indent}${nameIn(id, file)} ${file === fileAbove ? "" : file}:${line}${notesOn(step, ...notesOnStep(step))}`;
  return [row, ...calls.flatMap((next) => flowLines(next, `${indent} `, file))];
}

function entryLine({ kind, title, file, line }: ShownEntry): string {
  return `${kind === "route" ? "" : `${kind} `}${title} ${file}:${line}`;
}

function dependentLines(dependents: readonly ShownDependent[]): string[] {
  return byFile(
    dependents.filter(({ kind }) => kind !== "route"),
    ({ file }) => file,
    (each) =>
      `${each.site ?? each.line} ${nameIn(each.id, each.file)}${notesOn(each, each.via !== "calls" && each.via, each.depth > 1 && `depth ${each.depth}`)}`,
  );
}
