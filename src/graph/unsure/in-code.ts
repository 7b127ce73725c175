/** The uses of a symbol's name that the resolver could not settle. */
import { languageOf } from "../../languages/registry";
import { isDirect } from "../../model/channels";
import type { Doubt, DoubtReason, GraphSymbol } from "../../model/graph";
import { isCompoundName } from "../../model/spellings";
import { fileOfSymbol } from "../../model/symbol-ids";
import type { GraphReader } from "../../store/graph-reader";
import { wideCallsOf } from "../wide-calls";
import { isData, writtenName } from "./names";
import { Odds, type Suspect } from "./suspect";

const RECEIVERS: Record<Exclude<DoubtReason, "overrides">, string> = {
  unknown: "on a value that is not known",
  returned: "on what a library returned",
  limit: "on a value that a limit on inference left unknown",
  outside: "on an outside value, which may be the project's own object",
  typed: "on an outside type, which its class may stand for",
};

/** The doubts of the symbol's family and packages, which are all that can mean it. */
export function doubtsAbout(graph: GraphReader, symbol: GraphSymbol): Doubt[] {
  const family = languageOf(symbol.file)?.family;
  const names = symbol.kind === "module" ? [] : [...new Set([symbol.name, writtenName(symbol)])];
  return names
    .flatMap((name) => graph.doubtsNamed(name))
    .filter(({ from }) => {
      const file = fileOfSymbol(from);
      return languageOf(file)?.family === family && graph.mayMeet(file, symbol.file);
    });
}

export function suspectsInCode(graph: GraphReader, symbol: GraphSymbol): Suspect[] {
  const doubts = doubtsAbout(graph, symbol);
  if (doubts.length === 0) return [];
  const wide = new Set(wideCallsOf(graph, symbol.id).map(({ from, line }) => `${line} ${from}`));
  const isHook = graph.edgesTo(symbol.id).some(({ channel }) => channel === "hook");
  const mayFit = mayFitOutsideType(graph, symbol);
  const oddsOf = ({ use, reason, from, line }: Doubt): number | undefined => {
    if (reason === "overrides") return wide.has(`${line} ${from}`) ? Odds.Likely : undefined;
    if (reason === "typed" && !isHook) return mayFit && use === "call" ? Odds.Remote : undefined;
    const isOutside = reason === "outside" || reason === "typed";
    if (use === "keyword") return isData(symbol) && symbol.parent !== symbol.file ? Odds.Slim : undefined;
    if (use === "read" && !isData(symbol)) return isCompoundName(symbol.name) ? Odds.Slim : undefined;
    return isOutside ? Odds.Slim : use === "partly" ? Odds.Fair : Odds.Likely;
  };
  return doubts.flatMap((doubt): Suspect[] => {
    const { from, line } = doubt;
    const odds = oddsOf(doubt);
    if (odds === undefined) return [];
    return [{ of: symbol, file: fileOfSymbol(from), line, why: explain(doubt), holder: () => from, odds }];
  });
}

/** A method that production code calls by its own type is seldom there to match another's. */
function mayFitOutsideType(graph: GraphReader, { id, kind, file }: GraphSymbol): boolean {
  if (kind !== "method" || !languageOf(file)?.family.traits.fitsByShape) return false;
  return !graph
    .edgesTo(id, "calls")
    .some((edge) => isDirect(edge) && edge.evidence !== "guess" && !graph.file(fileOfSymbol(edge.from))!.isTest);
}

function explain({ name, use, reason }: Doubt): string {
  if (use === "keyword") return `passes the keyword ${name} to code that is not read`;
  if (reason === "overrides") return `calls ${name}, which has too many overrides to tell which runs`;
  return `${use === "read" ? "uses" : "calls"} ${name} ${RECEIVERS[reason]}`;
}
