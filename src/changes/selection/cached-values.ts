/** Only the first test to ask for a cached value runs the code behind it. The others depend on it all the same. */
import type { GraphSymbol } from "../../model/graph";
import type { Statement, StoredPlace } from "../../model/statements";
import type { Effects } from "./effects";
import type { NameUsers } from "./name-users";
import { partsOf } from "./outlines";
import type { Scene } from "./scene";

const CACHING_WRAPPER = /cache|memo|lazy|once|singleton|reify/i;

/** @param symbol A function whose result may differ. */
export function addCachedValue(
  symbol: GraphSymbol,
  cause: string,
  { graph, outlines, comparison }: Scene,
  users: NameUsers,
  effects: Effects,
): void {
  const { id } = symbol;
  const reason = `${cause}, and ${id} keeps a value for later tests`;
  const { decorators, immediate, deferred } = partsOf(outlines.statementsOf(symbol));
  const wrappers = [
    ...decorators.flatMap(({ reads, decorator }) => [reads[0]?.name, decorator?.name]),
    ...immediate.flatMap(({ calls }) => calls),
  ];
  if (wrappers.some((name) => CACHING_WRAPPER.test(name ?? ""))) {
    users.markUsers(symbol, "object", reason);
    for (const { from } of comparison.after.runtime.callsTo(id)) effects.add("code", from, reason);
  }
  for (const place of deferred.flatMap(({ stores }) => stores)) {
    const variable = lastingVariable(place);
    if (!variable) continue;
    effects.add("code", id, reason);
    if (variable !== symbol) users.markUsers(variable, "object", reason);
  }

  /** The variable behind a place that outlives a call. For an attribute that is filled on first use, the function. */
  function lastingVariable({ name, of, outer }: StoredPlace): GraphSymbol | undefined {
    const container = users.classOf(symbol);
    if (container && (of === "class" || of === container.name))
      return graph.symbol(`${container.id}.${name}`) ?? symbol;
    if (of === "self") {
      const spellsIt = ({ reads, strings }: Statement): boolean =>
        reads.some((use) => use.name === name) || strings.includes(name);
      const marks = deferred.filter(spellsIt).flatMap((statement) => statement.marks);
      const exits = marks.filter((mark) => mark === "condition" || mark === "return");
      return exits.includes("return") && exits.length > 1 ? symbol : undefined;
    }
    const variable = graph.symbol(`${symbol.file}::${of ?? name}`);
    if (variable?.kind === "variable") return variable;
    return variable?.id === id || outer ? symbol : undefined;
  }
}
