// A read transaction stops writes, but not LOAD CSV or a procedure, which can reach the server's files and network.
import type { ResultSummary } from "neo4j-driver-lite";
import { CallweaveError } from "../../model/errors";
import { shortened } from "../../model/wording";

/** Comments, quoted text, quoted names, words, and any other character. */
const TOKEN =
  /\/\/[^\n\r]*|\/\*[^]*?\*\/|'(?:\\[^]|[^'\\])*'|"(?:\\[^]|[^"\\])*"|(?:`[^`]*`)+|[\p{ID_Continue}\p{Sc}]+|[^]/gu;
/** Cypher takes the four separator controls for white space too. */
const BLANK = /^(?:[\s\p{Cc}\u180E]|\/\/|\/\*)/u;
/** Any other function with a dot in its name is a plug-in's, and may do what a procedure does. */
const BUILT_IN_FUNCTION = /^(?:date|datetime|localdatetime|localtime|time|duration|point|vector\.similarity)\.\w+$/;

export function cypherRefusal(what: string): CallweaveError {
  const message = `run_cypher only reads the graph, so it does not run ${what}. Write MATCH … RETURN; describe_schema lists the labels.`;
  return new CallweaveError("QUERY_REJECTED", message);
}

/** Finds what a plan may not show, because it stands inside an expression. */
export function checkText(query: string): void {
  // The server replaces these escapes before it reads the query, wherever they stand.
  if (/\\u/i.test(query.replaceAll("\\\\", "")))
    throw cypherRefusal("a query with a \\u escape (pass such text in params)");
  const tokens = (query.match(TOKEN) ?? []).filter((token) => !BLANK.test(token)).map((token) => token.toLowerCase());
  for (const [at, token] of tokens.entries()) {
    if (token === "load" && tokens[at + 1] === "csv") throw cypherRefusal("LOAD CSV");
    if (token !== "(") continue;
    let start = at - 1;
    while (tokens[start - 1] === "." && start >= 2) start -= 2;
    const name = tokens.slice(Math.max(0, start), at).join("").replaceAll("`", "");
    if (!/^[\p{L}_][^]*\.[\p{L}_][^.]*$/u.test(name) || name.includes("..")) continue;
    if (tokens[start - 1] === "call") throw cypherRefusal("a procedure");
    if (!BUILT_IN_FUNCTION.test(name)) throw cypherRefusal(`the plug-in function ${shortened(name, 60)}`);
  }
}

/** The server's own parser has the last word, so a variable may be called `set` or `call`. */
export function checkPlan({ plan, queryType }: ResultSummary): void {
  const operatorsOf = (step: ResultSummary["plan"]): string[] =>
    step ? [step.operatorType, ...step.children.flatMap(operatorsOf)] : [];
  const operators = operatorsOf(plan).join(" ");
  if (/LoadCSV/.test(operators)) throw cypherRefusal("LOAD CSV");
  if (/ProcedureCall/.test(operators)) throw cypherRefusal("a procedure");
  if (/\b(?:Show|Terminate|Administration)/.test(operators)) throw cypherRefusal("an administration command");
  if (queryType !== "r") throw cypherRefusal("a statement that writes");
}
