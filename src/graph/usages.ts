/** Every place that means a symbol, from its usages, its edges and its imports. */
import { caveatReaderFor } from "../languages/proofs";
import type { Channel } from "../model/channels";
import { compareText, groupBy } from "../model/collections";
import type { Evidence, GraphSymbol, StaticEdge } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import type { PLACE_KINDS } from "../model/usages";
import type { SymbolId } from "../model/ids";
import type { GraphReader } from "../store/graph-reader";
import { callTargetsOf } from "./members";
import type { Project } from "./project";

export interface UsagePlace {
  kind: (typeof PLACE_KINDS)[number];
  /** The symbol whose code holds it. */
  from: SymbolId;
  file: string;
  line: number;
  column: number;
  evidence: Evidence;
  channel?: Channel;
}

/** These join two symbols without any place spelling the name. */
const UNSPELLED: readonly (Channel | undefined)[] = ["callback", "decorator", "hook", "nested"];
const IN_STRINGS: readonly (Channel | undefined)[] = ["command", "dotted-name", "http", "route-name"];

/** By path and position. */
export async function usagesOf(project: Project, symbol: GraphSymbol): Promise<UsagePlace[]> {
  const { graph } = project;
  const places = new Map<string, UsagePlace>();
  const note = (place: Omit<UsagePlace, "file">): void => {
    const file = fileOfSymbol(place.from);
    const key = `${place.line} ${place.column} ${file}`;
    // `a.count += 1` is a write.
    if (!places.has(key) || place.kind === "write") places.set(key, { ...place, file });
  };
  for (const { id } of [symbol, ...keysNamedAfter(graph, symbol)])
    for (const { to: _to, ...usage } of graph.usagesOf(id)) note(usage);
  const edges = callTargetsOf(graph, symbol)
    .flatMap((id) => graph.edgesTo(id))
    .filter(({ evidence, channel }) => evidence !== "guess" && !UNSPELLED.includes(channel))
    .sort((a, b) => Number(a.channel !== undefined) - Number(b.channel !== undefined));
  for (const edge of edges) {
    const { from, line, column, evidence, channel, kind } = edge;
    const isNamedToo = kind === "inherits" && edges.some((each) => each.from === from && each.kind === "references");
    if (!isNamedToo) note({ kind: kindOf(edge, symbol), from, line, column, evidence, channel });
  }
  for (const relative of relativesOf(graph, symbol))
    for (const { to: _to, ...usage } of graph.usagesOf(relative.id)) note({ ...usage, evidence: "possible" });
  const lines = new Set([...places.values()].map(({ file, line }) => `${line} ${file}`));
  for (const { from, line } of callTargetsOf(graph, symbol).flatMap((id) => project.runtime.callsTo(id)))
    if (line !== undefined && !lines.has(`${line} ${fileOfSymbol(from)}`))
      note({ kind: "call", from, line, column: 0, evidence: "possible" });
  if (symbol.kind === "module" || (symbol.parent === symbol.file && symbol.kind !== "field")) {
    importsOf(graph, symbol, [...places.values()]).forEach(note);
    for (const repeat of await repeatsOf(project, symbol, edges)) if (!places.has(keyOf(repeat))) note(repeat);
  }
  places.delete(keyOf(symbol));
  return [...places.values()].sort((a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column);
}

function keyOf({ file, line, column }: Pick<UsagePlace, "file" | "line" | "column">): string {
  return `${line} ${column} ${file}`;
}

function kindOf({ kind, channel }: StaticEdge, { isProperty }: GraphSymbol): UsagePlace["kind"] {
  if (channel === "template") return "template";
  if (IN_STRINGS.includes(channel)) return "string";
  if (kind === "overrides") return "definition";
  return kind === "calls" && !isProperty ? "call" : "read";
}

/** `return { shut }` hands a local function out under its own name. */
function keysNamedAfter(graph: GraphReader, { id, name, kind }: GraphSymbol): GraphSymbol[] {
  return kind === "function" ? graph.fieldsNamed(name).filter((field) => field.id === `${id}#field`) : [];
}

/** The same member of the type's ancestors and descendants. */
function relativesOf(graph: GraphReader, { id, name, kind, parent }: GraphSymbol): GraphSymbol[] {
  if ((kind !== "field" && kind !== "variable") || id !== `${parent}.${name}`) return [];
  const [above, below] = [new Set([parent!]), new Set([parent!])];
  for (const each of above) for (const { to } of graph.edgesFrom(each, "inherits")) above.add(to);
  for (const each of below) for (const { from } of graph.edgesTo(each, "inherits")) below.add(from);
  return [...above, ...below].flatMap((type) => (type !== parent && graph.symbol(`${type}.${name}`)) || []);
}

/** A file that uses it may have it from another that only passes it on. */
function importsOf(graph: GraphReader, symbol: GraphSymbol, uses: readonly UsagePlace[]): Omit<UsagePlace, "file">[] {
  const users = [...new Set(uses.map(({ file }) => file))].flatMap((file) => graph.importsIn(file));
  const direct = graph.importersOf(symbol.file);
  const imports =
    symbol.kind === "module"
      ? direct
      : [...direct, ...users].filter(({ name, target }) => target && name === symbol.name);
  return imports.map(({ from, line, column }) => ({ kind: "import", from, line, column, evidence: "exact" }));
}

/** A symbol refers to a plain name once, however often it spells it. */
async function repeatsOf(project: Project, symbol: GraphSymbol, edges: readonly StaticEdge[]): Promise<UsagePlace[]> {
  const references = edges.filter(({ kind, channel }) => kind === "references" && !channel);
  const repeats: UsagePlace[] = [];
  for (const [file, inFile] of groupBy(references, ({ from }) => fileOfSymbol(from))) {
    const text = project.readSource(file);
    const [lines, symbols] = [text.split("\n"), project.graph.symbolsIn(file)];
    const users = new Set(inFile.map(({ from }) => from));
    const imported = new Set(project.graph.importsIn(file).map(({ line }) => line));
    for (const { name, line, column } of (await caveatReaderFor(file))(text).words) {
      if (name !== symbol.name || imported.has(line)) continue;
      const from = symbols.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine)?.id ?? file;
      const [before, after] = [lines[line - 1]!.slice(0, column), lines[line - 1]!.slice(column + name.length)];
      const isOtherName =
        /(?<!\.\.)\.$/.test(before) || /^=(?!=)/.test(after) || (/(?:^|[{,])\s*$/.test(before) && after[0] === ":");
      if (users.has(from) && !isOtherName)
        repeats.push({ kind: "read", from, file, line, column, evidence: "possible" });
    }
  }
  return repeats;
}
