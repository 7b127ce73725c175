/** A symbol's name where no code was read: in strings, in what a syntax error hid, and in files of other kinds. */
import { languageOf } from "../../languages/registry";
import { familyHeldBy, type WordLines, wordsOf } from "../../languages/unread-callers";
import { appendTo, getOrCreate, groupBy } from "../../model/collections";
import type { GraphSymbol, Spelling } from "../../model/graph";
import { fileOfSymbol } from "../../model/symbol-ids";
import type { UnreadFile } from "../../indexing/unread-files";
import type { GraphReader } from "../../store/graph-reader";
import type { Project } from "../project";
import { isData, writtenName } from "./names";
import { Odds, type Suspect } from "./suspect";

/** Up to this many names, it is quicker to search the unread files for each than to split them all into words. */
const MOST_NAMES_SEARCHED = 40;

const wordsByFile = new WeakMap<UnreadFile, Map<string, WordLines>>();

export function suspectsInText(project: Project, symbols: readonly GraphSymbol[]): Suspect[] {
  const named = symbols.filter(({ kind }) => kind !== "module");
  return [...inSpellings(project.graph, named), ...inUnreadFiles(project, named)];
}

function inSpellings(graph: GraphReader, symbols: readonly GraphSymbol[]): Suspect[] {
  const byWord = new Map<string, GraphSymbol[]>();
  for (const symbol of symbols) {
    const name = writtenName(symbol);
    // A dotted string names it through its class, its module, or a package that passes it on.
    const containers = [
      ...symbol.file.replace(/\.\w+$/, "").split("/"),
      ...symbol.qualifiedName.split(".").slice(0, -1),
    ];
    for (const word of new Set([name, ...containers.map((each) => `${each}.${name}`)])) appendTo(byWord, word, symbol);
  }
  const routeLines = new Map<GraphSymbol, Set<string>>();
  return graph.spellingsOf(byWord.keys()).flatMap((spelling) =>
    byWord.get(spelling.word)!.flatMap((symbol): Suspect[] => {
      const { file, line, kind, word } = spelling;
      const isOwnFamily = languageOf(file)?.family === languageOf(symbol.file)?.family;
      if (!isOwnFamily || !graph.mayMeet(file, symbol.file) || (kind === "key" && !isData(symbol))) return [];
      // A function that spells its own name is labelling an error or an event.
      if (kind !== "unparsed" && isWithinFunction(spelling, symbol)) return [];
      // A route is often named after its handler, and such a string is known to mean the route.
      if (
        kind === "string" &&
        getOrCreate(routeLines, symbol, () => linesNamingRoutesOf(graph, symbol)).has(`${line} ${file}`)
      )
        return [];
      const why =
        kind === "unparsed"
          ? `has ${word} in a file that was read only in part, for ${graph.file(file)!.problem}`
          : `has a string that ${word.includes(".") ? "ends in" : "equals"} ${word}`;
      return [{ of: symbol, file, line, why, holder: () => graph.holderOf(file, line), odds: oddsOf(spelling) }];
    }),
  );
}

function linesNamingRoutesOf(graph: GraphReader, handler: GraphSymbol): Set<string> {
  const routes = graph.edgesTo(handler.id, "calls").filter(({ channel }) => channel === "http");
  const namings = routes.flatMap(({ from }) => graph.edgesTo(from)).filter(({ channel }) => channel === "route-name");
  return new Set(namings.map(({ from, line }) => `${line} ${fileOfSymbol(from)}`));
}

function isWithinFunction({ file, line }: Spelling, symbol: GraphSymbol): boolean {
  return symbol.kind !== "class" && file === symbol.file && symbol.line <= line && line <= symbol.endLine;
}

function oddsOf({ kind, word }: Spelling): number {
  return kind === "unparsed" || word.includes(".") ? Odds.Likely : kind === "string" ? Odds.Slim : Odds.Remote;
}

function inUnreadFiles({ unread, graph }: Project, symbols: readonly GraphSymbol[]): Suspect[] {
  const byName = groupBy(symbols, writtenName);
  const holding =
    byName.size > MOST_NAMES_SEARCHED
      ? undefined
      : new Set([...byName.keys()].flatMap((name) => unread.placesOf(name).map(({ file }) => file)));
  const suspects: Suspect[] = [];
  for (const file of unread.files()) {
    if (holding?.has(file.path) === false) continue;
    const words = wordsByFile.get(file) ?? wordsOf(file, unread.text(file.path) ?? "");
    wordsByFile.set(file, words);
    const family = familyHeldBy(file);
    const parts = graph.symbolsIn(file.path);
    // Of a template that is read, only the names that led nowhere are in doubt.
    const settled = new Set(parts.flatMap(({ id }) => graph.edgesFrom(id).map(({ to }) => graph.symbol(to)!.name)));
    const where = parts.length > 0 ? "a template" : "a file that is not read";
    for (const name of (words.size < byName.size ? words : byName).keys()) {
      const lines = settled.has(name) ? undefined : words.get(name);
      for (const symbol of (lines && byName.get(name)) ?? []) {
        const isOwnFamily = family === languageOf(symbol.file)?.family.id;
        const isOtherCode = family !== undefined && !isOwnFamily && file.kind === "source";
        const line = isOwnFamily ? (lines!.used ?? lines!.first) : lines!.used;
        if (line === undefined || isOtherCode) continue;
        const odds = isOwnFamily && lines!.used ? Odds.Likely : file.kind === "config" ? Odds.Slim : Odds.Fair;
        suspects.push({ of: symbol, file: file.path, line, why: `has ${name} in ${where}`, odds });
      }
    }
  }
  return suspects;
}
