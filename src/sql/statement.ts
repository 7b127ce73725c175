import { CallweaveError } from "../model/errors";

export type Parameter = string | number | boolean | null;

export interface BoundStatement {
  sql: string;
  /** By the names in `sql`, sigil included. */
  values: Record<string, string | number | null>;
}

/** SQLite's tokens, as far as they matter here: comments, quoted text, parameters, words, and any other character. */
const TOKEN =
  /--[^\n]*|\/\*[^]*?(?:\*\/|$)|'[^']*'?|"[^"]*"?|`[^`]*`?|\[[^\]]*\]?|\?\d*|[:@$]?[\w\u0080-\uffff][\w$\u0080-\uffff]*|[^]/g;
const BLANK = /^(?:\s|--|\/\*)/;
const READING_VERBS = ["select", "with", "values"];
const REFUSED_VERBS =
  "insert update delete replace create drop alter attach detach vacuum reindex analyze begin commit end rollback savepoint release".split(
    " ",
  );
/** These describe the schema, and their argument only names a table or an index. */
const READING_PRAGMAS = [
  "table_info",
  "table_xinfo",
  "table_list",
  "index_list",
  "index_info",
  "foreign_key_list",
  "function_list",
];

export function readOnlyRefusal(what: string): CallweaveError {
  const message = `run_sql only reads, so it does not run ${what}. Write one SELECT; describe_schema lists the views.`;
  return new CallweaveError("QUERY_REJECTED", message);
}

/**
 * Checks that the text is one statement that reads, and gives each parameter its value. This is for clear messages:
 * what keeps the graph safe is that the statement runs on a copy.
 */
export function bindStatement(
  query: string,
  parameters: Record<string, Parameter> | Parameter[],
  projectName: string,
): BoundStatement {
  if (query.includes("\0")) throw new CallweaveError("INVALID_ARGUMENT", "The query holds a NUL character. Remove it.");
  const tokens = query.replace(/^\uFEFF/, "").match(TOKEN) ?? [];
  requireOneRead(tokens.filter((token) => !BLANK.test(token)).map((token) => token.toLowerCase()));

  const values: BoundStatement["values"] = {};
  let highestPosition = 0;
  const named = tokens.map((token) => {
    if (!/^(?:\?|[:@$].)/.test(token)) return token;
    // Positions become names, so that `:project` takes none of them.
    const position = token.startsWith("?") ? Number(token.slice(1) || highestPosition + 1) : undefined;
    highestPosition = Math.max(highestPosition, position ?? 0);
    const value =
      position === undefined ? namedValue(token, parameters, projectName) : positionalValue(position, parameters);
    if (value === undefined) {
      const how = position === undefined ? `{"${token.slice(1)}": …}` : `a list with ${position} or more values`;
      throw new CallweaveError("INVALID_ARGUMENT", `The parameter ${token} has no value. Pass params as ${how}.`);
    }
    const name = position === undefined ? token : `:${position}_by_position`;
    values[name] = typeof value === "boolean" ? Number(value) : value;
    return position === undefined ? name : `${name} `;
  });
  return { sql: named.join(""), values };
}

function requireOneRead(words: string[]): void {
  const end = words.indexOf(";");
  const explained = words[0] !== "explain" ? 0 : words[1] === "query" ? 3 : 1;
  const [verb, subject, after] = words.slice(explained);
  if (verb === undefined) throw new CallweaveError("INVALID_ARGUMENT", "The query is empty. Write one SELECT.");
  if (REFUSED_VERBS.includes(verb)) throw readOnlyRefusal(verb.toUpperCase());
  if (end >= 0 && words.slice(end).some((word) => word !== ";")) throw readOnlyRefusal("more than one statement");
  if (verb === "pragma") {
    if (!READING_PRAGMAS.includes(subject ?? "") || after === "=") throw readOnlyRefusal("this PRAGMA");
  } else if (!READING_VERBS.includes(verb)) {
    throw readOnlyRefusal(`a statement that starts with "${verb.slice(0, 40)}"`);
  }
}

function namedValue(
  token: string,
  parameters: Record<string, Parameter> | Parameter[],
  projectName: string,
): Parameter | undefined {
  const given = Array.isArray(parameters) ? {} : parameters;
  const key = [token.slice(1), token].find((candidate) => Object.hasOwn(given, candidate));
  if (key !== undefined) return given[key];
  return token.slice(1) === "project" ? projectName : undefined;
}

function positionalValue(position: number, parameters: Record<string, Parameter> | Parameter[]): Parameter | undefined {
  return Array.isArray(parameters) ? parameters[position - 1] : undefined;
}
