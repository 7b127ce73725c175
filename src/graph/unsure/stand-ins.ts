/** Calls that resolve to another function of the name, in whose place this one may run. */
import { isDirect } from "../../model/channels";
import type { GraphSymbol, StaticEdge } from "../../model/graph";
import { fileOfSymbol } from "../../model/symbol-ids";
import type { GraphReader } from "../../store/graph-reader";
import { Odds, type Suspect } from "./suspect";

export function suspectsOfStandingIn(graph: GraphReader, symbol: GraphSymbol): Suspect[] {
  const { id, name, kind } = symbol;
  if (kind !== "function" && kind !== "method") return [];
  const references = graph.edgesTo(id, "references").filter(isDirect);
  const suspect = ({ from, line }: StaticEdge, why: string): Suspect => {
    return { of: symbol, file: fileOfSymbol(from), line, why, holder: () => from, odds: Odds.Fair };
  };
  if (kind === "method") {
    // A method that is always overridden is only referred to where it is called.
    const isCallOfOverride = ({ from, line, column }: StaticEdge): boolean =>
      graph.edgesFrom(from, "calls").some((call) => call.line === line && call.column === column && isDirect(call));
    if (graph.edgesTo(id, "overrides").length === 0) return [];
    return references
      .filter((edge) => edge.evidence === "exact" && isCallOfOverride(edge))
      .map((edge) => suspect(edge, `calls ${name}, where only overrides are known to run`));
  }
  // `utils.send = send` names both functions.
  const namesakes = references.length === 0 ? [] : graph.symbolsNamed(name).filter((each) => each.id !== id);
  return namesakes.flatMap((other) => {
    const users = new Set(graph.edgesTo(other.id, "references").map(({ from }) => from));
    const patch = references.find(({ from }) => users.has(from));
    const why = patch && `calls another ${name}, which ${fileOfSymbol(patch.from)}:${patch.line} may replace with it`;
    const calls = graph.edgesTo(other.id, "calls").filter((edge) => isDirect(edge) && edge.evidence !== "guess");
    return why ? calls.map((edge) => suspect(edge, why)) : [];
  });
}
