/**
 * An answer is made of edges, and edges are missing wherever the source could not be followed. What is known of such a
 * place is that it spells a name, so each answer comes with the places that spell the name of something in it and are
 * not accounted for. Rejected: turning them into edges, which would make every answer wrong a little.
 */
import { posix } from "node:path";
import { getOrCreate, groupBy } from "../../model/collections";
import type { GraphSymbol, Provenance } from "../../model/graph";
import { fileOfSymbol } from "../../model/symbol-ids";
import { NOTHING_UNSURE, type Unsure } from "../../model/unsure";
import type { SymbolId } from "../../model/ids";
import type { GraphReader } from "../../store/graph-reader";
import { callTargetsOf } from "../members";
import type { Project } from "../project";
import { entryMarkOf } from "./entry-marks";
import { suspectsInCode } from "./in-code";
import { suspectsInText } from "./in-text";
import { suspectsOfStandingIn } from "./stand-ins";
import { likeliestOf, Odds, type Suspect } from "./suspect";
import { suspectsOfTemplates } from "./template-names";

export interface Reached {
  id: SymbolId;
  depth: number;
}

export interface BehindOptions {
  provenance?: Provenance;
  /** How far the walk went. It did not ask who uses what lies that deep. */
  depth?: number;
  /** Passes over the uses of a subject too, where they lie in a symbol that the answer has. */
  onlyOutside?: boolean;
}

/** The places that may call or use the symbol. */
export function unsureAbout(project: Project, symbol: GraphSymbol, provenance?: Provenance): Unsure {
  return unsureBehind(project, [symbol], [], { provenance });
}

/** All of them, the likeliest first. */
export function everyUnsurePlace(project: Project, symbol: GraphSymbol): Unsure["places"] {
  return likeliestOf(
    [...suspectsOf(project, [symbol]), ...entryMarkOf(project, symbol), ...suspectsOfTemplates(project, [symbol])],
    Infinity,
  ).places;
}

/** The same for several symbols, by id, in one search. */
export function unsureAboutEach(project: Project, symbols: readonly GraphSymbol[]): Map<string, Unsure> {
  const suspects = groupBy(suspectsOf(project, symbols), ({ of }) => of.id);
  return new Map(
    symbols.map((symbol) => [
      symbol.id,
      likeliestOf([...(suspects.get(symbol.id) ?? []), ...entryMarkOf(project, symbol)]),
    ]),
  );
}

/**
 * For an answer that walked back from the subjects: the places that may use one of them, and after those the places
 * outside the answer that may use something in it.
 */
export function unsureBehind(
  project: Project,
  subjects: readonly GraphSymbol[],
  reached: readonly Reached[],
  { depth: maxDepth = Infinity, onlyOutside = false, provenance }: BehindOptions = {},
): Unsure {
  if (provenance === "runtime") return NOTHING_UNSURE;
  const { graph } = project;
  const depths = new Map([
    ...reached.map(({ id, depth }) => [id, depth] as const),
    ...subjects.map(({ id }) => [id, 0] as const),
  ]);
  const passed = reached.flatMap(({ id, depth }) =>
    depth < maxDepth && depths.get(id) ? (graph.symbol(id) ?? []) : [],
  );
  // The names of all the fields of a type are spelled all over.
  const named = subjects.filter(({ kind }, index) => index === 0 || kind !== "field");
  const asked = [...named, ...passed.filter(({ file }) => !graph.file(file)!.isTest)];
  const suspects = suspectsOf(project, asked, provenance).flatMap((suspect) => {
    const depth = depths.get(suspect.of.id)!;
    if (depth > 0 && suspect.odds >= Odds.Slim + FAR) return [];
    const isInAnswer = depths.has(suspect.holder?.() ?? "");
    if (isInAnswer && (depth > 0 || onlyOutside)) return [];
    return { ...suspect, odds: suspect.odds + (isInAnswer ? Odds.Slim : 0) + depth * Odds.Remote };
  });
  return likeliestOf([
    ...suspects,
    ...subjects.flatMap((subject) => entryMarkOf(project, subject)),
    ...suspectsOfTemplates(project, subjects),
  ]);
}

/** What a place loses for lying in a file that shows no tie to the symbol's, and for being a test. */
const FAR = 1;
const IN_TESTS = 0.5;
/** What an unread file gains by lying beside the symbol's, as a component's template does. */
const BESIDE = 0.25;

export function suspectsOf(project: Project, symbols: readonly GraphSymbol[], provenance?: Provenance): Suspect[] {
  const { graph } = project;
  const found = [
    ...symbols.flatMap((symbol) => [...suspectsInCode(graph, symbol), ...suspectsOfStandingIn(graph, symbol)]),
    ...suspectsInText(project, symbols),
  ];
  const neighbours = new Map<string, Set<string>>();
  return [...groupBy(found, ({ of }) => of)].flatMap(([symbol, suspects]) => {
    const explained = linesUsing(graph, symbol);
    if (provenance !== "static") for (const line of linesSeenCalling(project, symbol)) explained.add(line);
    if (symbol.kind === "variable" || symbol.kind === "field") explained.add(`${symbol.line} ${symbol.file}`);
    const near = getOrCreate(
      neighbours,
      symbol.file,
      (file) => new Set([file, ...graph.importersOf(file).map((edge) => edge.file)]),
    );
    const isLocal = isLocalTo(graph, symbol);
    const isInTests = graph.file(symbol.file)?.isTest;
    return suspects.flatMap((suspect) => {
      const { file, line, odds } = suspect;
      const isTest = graph.file(file)?.isTest;
      if (explained.has(`${line} ${file}`) || (isLocal && file !== symbol.file)) return [];
      const isFar = suspect.holder ? !near.has(file) : topFolderOf(file) !== topFolderOf(symbol.file);
      const isBeside = !suspect.holder && posix.dirname(file) === posix.dirname(symbol.file);
      return {
        ...suspect,
        odds: odds + (isFar ? FAR : isBeside ? -BESIDE : 0) + (Boolean(isTest) !== isInTests ? IN_TESTS : 0),
      };
    });
  });
}

function topFolderOf(file: string): string {
  return file.slice(0, file.indexOf("/") + 1);
}

function linesUsing(graph: GraphReader, symbol: GraphSymbol): Set<string> {
  const edges = callTargetsOf(graph, symbol).flatMap((id) => graph.edgesTo(id));
  const certain = edges.filter(
    ({ kind, evidence, channel }) =>
      evidence !== "guess" && channel !== "hook" && (kind === "calls" || symbol.kind !== "method"),
  );
  return new Set([...certain, ...graph.usagesOf(symbol.id)].map(({ from, line }) => `${line} ${fileOfSymbol(from)}`));
}

function linesSeenCalling({ graph, runtime }: Project, symbol: GraphSymbol): string[] {
  const calls = callTargetsOf(graph, symbol).flatMap((id) => runtime.callsTo(id));
  return calls.flatMap(({ from, line }) => (line === undefined ? [] : `${line} ${fileOfSymbol(from)}`));
}

/** A function inside another has a name only there, unless it is passed on. */
function isLocalTo(graph: GraphReader, { id, kind, parent }: GraphSymbol): boolean {
  const around = kind === "function" ? graph.symbol(parent!)?.kind : undefined;
  return (around === "function" || around === "method") && graph.edgesTo(id, "references").length === 0;
}
