/** Only the first test to ask for a cached value runs the code behind it. The others depend on it all the same. */
import type { GraphSymbol } from "../../model/graph";
import type { TestTrace } from "../../runtime/observations";
import type { Project } from "../../graph/project";
import type { Effects } from "./effects";
import type { Outlines } from "./outlines";
import { isDecorator } from "./python-statements";
import { isCallable, PythonUsers } from "./python-users";

const CACHING_DECORATOR = /cache|memo|lazy|once|singleton|reify/i;
const STORING_METHODS = new Set(["setdefault", "update", "append", "add", "extend", "insert"]);

export function addCachedValues(
  { graph, runtime }: Project,
  traces: readonly TestTrace[],
  outlines: Outlines,
  effects: Effects,
): void {
  const users = new PythonUsers(graph, outlines, effects);
  const reached = new Map(effects.code);
  const ranEffect = new Set([...reached.keys()].flatMap((id) => runtime.testsFor(id).map((test) => test.id)));
  for (const { test, dataFiles, symbols } of traces) {
    const file = dataFiles.find((path) => effects.data.has(path));
    if (file === undefined) continue;
    // A trace does not say which function opened the file.
    ranEffect.add(test.id);
    for (const id of symbols) if (!reached.has(id)) reached.set(id, effects.data.get(file)!);
  }
  for (const [id, cause] of reached) {
    const symbol = graph.symbol(id);
    if (!symbol || !isCallable(symbol) || symbol.isTest) continue;
    // A caller matters only if some test went through both.
    if (!runtime.testsFor(id).some((test) => ranEffect.has(test.id))) continue;
    for (const { from } of runtime.callsTo(id)) if (!reached.has(from)) reached.set(from, cause);

    const reason = `${cause}, and ${id} keeps a value for later tests`;
    const statements = outlines.statementsOf(symbol);
    if (statements.some((each) => isDecorator(each) && CACHING_DECORATOR.test(each.tokens.join("").split("(")[0]!))) {
      users.markUsers(symbol, "object", reason);
      for (const { from } of runtime.callsTo(id)) effects.add("code", from, reason);
    }
    for (const name of new Set(statements.flatMap(({ tokens }) => storedNames(tokens)))) {
      const variable = lastingVariable(
        symbol,
        name,
        statements.map(({ tokens }) => tokens),
      );
      if (!variable) continue;
      effects.add("code", id, reason);
      if (variable !== symbol) users.markUsers(variable, "object", reason);
    }
  }

  /** The variable behind a name that outlives a call. For an attribute that is filled on first use, the function. */
  function lastingVariable(symbol: GraphSymbol, name: string, statements: string[][]): GraphSymbol | undefined {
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
