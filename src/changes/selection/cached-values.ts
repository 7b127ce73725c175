/** Only the first test to ask for a cached value runs the code behind it. The others depend on it all the same. */
import type { GraphSymbol } from "../../model/graph";
import type { Effects } from "./effects";
import { isDecorator } from "./python-statements";
import type { PythonUsers } from "./python-users";
import type { Scene } from "./scene";

const CACHING_DECORATOR = /cache|memo|lazy|once|singleton|reify/i;
const STORING_METHODS = new Set(["setdefault", "update", "append", "add", "extend", "insert"]);

/** @param symbol A function whose result may differ. */
export function addCachedValue(
  symbol: GraphSymbol,
  cause: string,
  { graph, outlines, comparison }: Scene,
  users: PythonUsers,
  effects: Effects,
): void {
  const { id } = symbol;
  const reason = `${cause}, and ${id} keeps a value for later tests`;
  const own = outlines.statementsOf(symbol);
  const statements = own.map(({ tokens }) => tokens);
  if (own.some((each) => isDecorator(each) && CACHING_DECORATOR.test(each.tokens.join("").split("(")[0]!))) {
    users.markUsers(symbol, "object", reason);
    for (const { from } of comparison.after.runtime.callsTo(id)) effects.add("code", from, reason);
  }
  for (const name of new Set(statements.flatMap(storedNames))) {
    const variable = lastingVariable(name);
    if (!variable) continue;
    effects.add("code", id, reason);
    if (variable !== symbol) users.markUsers(variable, "object", reason);
  }

  /** The variable behind a name that outlives a call. For an attribute that is filled on first use, the function. */
  function lastingVariable(name: string): GraphSymbol | undefined {
    const [head, attribute] = name.split(".") as [string, string?];
    const container = users.classOf(symbol);
    if (container && attribute && (head === "cls" || head === container.name)) {
      return graph.symbol(`${container.id}.${attribute}`) ?? symbol;
    }
    if (head === "self") {
      const isTested = (tokens: string[]): boolean =>
        ["if", "return"].includes(tokens[0]!) && tokens.some((token) => token.replace(/["']/g, "") === attribute);
      const isReturned = statements.some((tokens) => tokens[0] === "return" && isTested(tokens));
      return isReturned && statements.filter(isTested).length > 1 ? symbol : undefined;
    }
    const variable = graph.symbol(`${symbol.file}::${head}`);
    if (variable?.kind === "variable" || variable === symbol) return variable;
    return statements.some((tokens) => ["global", "nonlocal"].includes(tokens[0]!) && tokens.includes(head))
      ? symbol
      : undefined;
  }
}

/** What a statement rebinds through `global`, or stores into: `name` or `name.attribute`. */
function storedNames(tokens: string[]): string[] {
  if (tokens[0] === "global" || tokens[0] === "nonlocal") return tokens.slice(1).filter((token) => token !== ",");
  const lastEquals = tokens.lastIndexOf("=");
  return tokens.flatMap((token, at) => {
    if (tokens[at + 1] !== "." && tokens[at + 1] !== "[") return [];
    const name = tokens[at + 1] === "." ? `${token}.${tokens[at + 2]}` : token;
    const isAssigned = (at === 0 || tokens[at - 1] === "=") && at < lastEquals && isTarget(tokens, at);
    const isFilled = tokens[at - 1] !== "." && [2, 4].some((ahead) => STORING_METHODS.has(tokens[at + ahead]!));
    return isAssigned || isFilled ? [name] : [];
  });
}

function isTarget(tokens: string[], at: number): boolean {
  const target = tokens.slice(at, tokens.indexOf("=", at));
  return target.at(-1) === "]" || !target.includes("(");
}
