import { z } from "zod";
import { readableText } from "../../languages/cells";
import type { CallEdge } from "../../graph/call-edges";
import type { Project } from "../../graph/project";
import { pathsAmong, relevantTo, testsAmong } from "../../explore/explore";
import { NO_EMBEDDINGS } from "../../search/semantic-search";
import type { RelatedTest } from "../../graph/symbol-tests";
import { keyLines } from "../../explore/key-lines";
import type { Spot } from "../../explore/subject";
import type { Flow, FlowStep } from "../../graph/flow/flow";
import { shortened } from "../../model/wording";
import type { GraphSymbol } from "../../model/graph";
import { foldedSource } from "../../search/folded-source";
import { symbolReference, type SymbolReference } from "../present";
import { callWarnings, showKnowledge, type ShownKnowledge } from "../present-calls";
import { scopeArguments } from "../arguments";
import { showEntry, type ShownEntry } from "../present-entries";
import { defineTool } from "../tool";
import { queryArgument } from "./query-argument";

interface ShownSource extends SymbolReference {
  /** The line that `source` starts on. */
  start_line: number;
  end_line: number;
  source: string;
  /** Some of its code is left out. */
  cut?: true;
}

interface Hop extends ShownKnowledge {
  from: string;
  to: string;
  line?: number;
}

export interface Exploration {
  entry_points?: ShownEntry[];
  symbols: ShownSource[];
  /** What runs for the route, a line for each step, indented below its caller. */
  flow?: string[];
  signatures?: { id: string; line: number; signature: string }[];
  paths: Hop[][];
  tests: RelatedTest[];
  /** The ids of further relevant symbols. */
  more: string[];
  /** What to ask next. */
  next?: string[];
}

/** What leaves room for the envelope within the limit on every answer. */
const LARGEST_BUDGET = 38_000;
/** Of the budget. What one part leaves, the next may use. */
const SHARES = {
  flow: 0.5,
  sources: 0.62,
  signatures: 0.72,
  paths: 0.76,
  tests: 0.8,
  first: 0.45,
  firstWithFlow: 0.93,
  oneFunction: 0.25,
  oneContainer: 0.08,
};
/** Part of a function is worth showing only for the best few. */
const MOST_CUT_RANK = 2;
const MOST_TESTS = 10;
const MOST_FURTHER_IDS = 40;
const MAX_SIGNATURE_LENGTH = 140;

export const explore = defineTool({
  name: "explore",
  description:
    "Start here. Takes a route or URL, names, a file, a stack trace, an error message or a question, and returns the " +
    "entry point, the flow from it, the source that matters and its tests.",
  input: z.object({
    query: queryArgument,
    budget: z.int().min(500).default(6000).describe("Most characters to return"),
    ...scopeArguments,
  }),
  async run({ query, budget: asked, ...scope }, { project, signal, onProgress, lengthAsText }) {
    const budget = Math.min(asked, LARGEST_BUDGET);
    const task = { signal, onProgress };
    const { entries, flow, symbols, spots, namedPaths, ranking, warnings } = await relevantTo(project, query, {
      ...scope,
      ...task,
    });
    const data: Exploration = {
      ...(entries.length > 0 && { entry_points: [] }),
      symbols: [],
      paths: [],
      tests: [],
      more: [],
    };
    const sizeOf = lengthAsText ?? ((all: unknown): number => JSON.stringify(all).length);
    const roomWithin = (share: number): number => Math.floor(budget * share) - sizeOf(data) - 1;
    const addIfFits = <Part extends keyof Exploration>(
      part: Part,
      item: NonNullable<Exploration[Part]>[number],
      share = 1,
    ): boolean => {
      const fits = sizeOf({ ...data, [part]: [...(data[part] ?? []), item] }) < Math.floor(budget * share);
      if (fits) ((data[part] ??= []) as unknown[]).push(item);
      return fits;
    };

    for (const entry of entries) addIfFits("entry_points", showEntry(entry), SHARES.oneFunction);
    const lines = flow && flowLines(flow, roomWithin(SHARES.flow));
    for (const line of lines?.shown ?? []) addIfFits("flow", line);

    const shown: GraphSymbol[] = [];
    const isShown = (symbol: GraphSymbol): boolean =>
      shown.some((outer) => outer === symbol || (!isContainer(outer) && contains(outer, symbol)));
    symbols.forEach((symbol, rank) => {
      if (isShown(symbol) || (rank > 0 && roomWithin(SHARES.sources) < 200)) return;
      const share =
        rank === 0
          ? symbols.length === 1
            ? 1
            : SHARES.first
          : isContainer(symbol)
            ? SHARES.oneContainer
            : SHARES.oneFunction;
      const limit = rank === 0 ? SHARES.firstWithFlow : SHARES.sources;
      const source = showSource(project, symbol, spots, Math.min(Math.max(budget * share, 400), roomWithin(limit)));
      const isWorthIt = !source.cut || (source.source.includes("\n") && (rank <= MOST_CUT_RANK || isContainer(symbol)));
      if (isWorthIt && addIfFits("symbols", source, limit)) shown.push(symbol);
    });
    const left = symbols.filter((symbol) => !isShown(symbol) && !lines?.ids.has(symbol.id));
    const unsigned = left.filter(
      ({ id, line, signature }) =>
        !signature ||
        !addIfFits(
          "signatures",
          { id, line, signature: shortened(signature, MAX_SIGNATURE_LENGTH) },
          SHARES.signatures,
        ),
    );

    const paths = flow ? [] : pathsAmong(project, shown, namedPaths);
    const shownPaths = paths.filter((path) => addIfFits("paths", path.map(showHop), SHARES.paths));
    const tests = testsAmong(project, shown);
    for (const test of tests.slice(0, MOST_TESTS)) addIfFits("tests", test, data.tests.length === 0 ? 1 : SHARES.tests);
    const cut = data.symbols.find((each) => each.cut);
    const next = [
      cut && `get_source ${cut.id}`,
      lines?.isCut && `flow ${entries[0]!.id}`,
      !flow &&
        shown[0] &&
        `${["variable", "field"].includes(shown[0].kind) ? "usages" : "find_callers"} ${shown[0].id}`,
    ];
    for (const question of next) if (question) addIfFits("next", question);
    for (const { id } of unsigned.slice(0, MOST_FURTHER_IDS)) addIfFits("more", id);

    return {
      data,
      count: data.symbols.length,
      truncated: left.length > 0 || shownPaths.length < paths.length || cut !== undefined || lines?.isCut,
      warnings: [
        // Full text serves explore well, so the advice is kept for when it found nothing.
        ...warnings.filter((warning) => warning !== NO_EMBEDDINGS || symbols.length === 0),
        ...callWarnings(project, { edges: shownPaths.flat(), guessesLeftOut: 0 }, "any"),
      ],
      meta: { ranking, budget, tests_total: tests.length },
    };
  },
});

/** The nearest steps that fit, each symbol once. A step in the file of its caller goes by its name alone. */
function flowLines({ root, steps }: Flow, room: number): { shown: string[]; ids: Set<string>; isCut: boolean } {
  const texts = new Map([[root, ""]]);
  const ids = new Set([root.symbol.id]);
  let isCut = false;
  for (const step of steps) {
    for (const next of texts.has(step) ? step.steps : []) {
      const { id, file, qualifiedName } = next.symbol;
      if (ids.has(id)) continue;
      const indent = step === root ? "" : `${/^ */.exec(texts.get(step)!)![0]} `;
      const text = indent + (step !== root && file === step.symbol.file ? qualifiedName : id);
      if ((room -= JSON.stringify(text).length + 1) < 0) isCut = true;
      else {
        ids.add(id);
        texts.set(next, text);
      }
    }
  }
  const inOrder = (step: FlowStep): string[] =>
    step.steps.flatMap((next) => (texts.has(next) ? [texts.get(next)!, ...inOrder(next)] : []));
  return { shown: inOrder(root), ids, isCut };
}

function isContainer({ kind }: GraphSymbol): boolean {
  return kind === "class" || kind === "module";
}

function contains(outer: GraphSymbol, inner: GraphSymbol): boolean {
  return outer.file === inner.file && outer.startLine <= inner.startLine && inner.endLine <= outer.endLine;
}

/** Whole where it fits. Otherwise the lines that the query points at, or those that call the project's code. */
function showSource(project: Project, symbol: GraphSymbol, spots: readonly Spot[], room: number): ShownSource {
  const { graph } = project;
  const frame = { ...symbolReference(symbol), start_line: Math.max(1, symbol.startLine), end_line: symbol.endLine };
  const members = isContainer(symbol) ? graph.symbolsIn(symbol.file).filter(({ parent }) => parent === symbol.id) : [];
  const inside = room - JSON.stringify({ ...frame, source: "", cut: true }).length;
  const lines = readableText(symbol.file, project.readSource(symbol.file)).split("\n");
  const { text, isCut } = foldedSource(symbol, members, lines, inside);
  const pointedAt = spots.flatMap((spot) => (spot.symbol.id === symbol.id ? spot.line : []));
  const matter =
    pointedAt.length > 0 || isContainer(symbol)
      ? pointedAt
      : graph.edgesFrom(symbol.id, "calls").map(({ line }) => line);
  return {
    ...frame,
    source: isCut && matter.length > 0 ? keyLines(symbol, lines, matter, inside) : text,
    cut: isCut || undefined,
  };
}

function showHop(edge: CallEdge): Hop {
  return { from: edge.from, to: edge.to, line: edge.sites[0]?.line, ...showKnowledge(edge) };
}
