/**
 * Python source as logical lines of tokens. Selection searches whole projects for a name, which must be quicker than
 * parsing them, and must work on the half-written code that it is asked about.
 */

export interface Statement {
  line: number;
  endLine: number;
  indent: number;
  /** Without comments. A string is one token. */
  tokens: string[];
}

const TOKEN =
  /#[^\n]*|\\\n|\n|[a-zA-Z]{0,2}(?:"""(?:\\.|[^\\])*?"""|'''(?:\\.|[^\\])*?'''|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')|\p{ID_Continue}+|->|[-+*/%&|^<>=!:@]=|\S/gsu;
const WORD = /\p{ID_Continue}+/gu;
const OPERAND_KEYWORDS = new Set([
  "if",
  "elif",
  "else",
  "while",
  "and",
  "or",
  "not",
  "in",
  "is",
  "import",
  "lambda",
  "for",
]);
/** They alter only what they decorate. */
const SELF_CONTAINED_DECORATOR =
  /^@ (?:\S+ \. )*(?:property|setter|getter|deleter|staticmethod|classmethod|cache|lru_cache|cached_property|(?:async)?contextmanager|wraps|overload|override|final|abstractmethod|dataclass|total_ordering|fixture|patch|mark \. \S+)(?: |$)/;

export function statementsOf(source: string): Statement[] {
  const statements: Statement[] = [];
  let [line, lineStart, depth] = [1, 0, 0];
  let current: Statement | undefined;
  for (const { 0: token, index } of source.matchAll(TOKEN)) {
    if (token === "\n" || token === "\\\n") {
      [line, lineStart] = [line + 1, index + token.length];
      if (token === "\n" && depth === 0) current = undefined;
    } else if (token[0] !== "#") {
      if (!current) statements.push((current = { line, endLine: line, indent: index - lineStart, tokens: [] }));
      current.tokens.push(token);
      depth = Math.max(0, depth + nesting(token));
      if (isString(token)) line += token.split("\n").length - 1;
      current.endLine = line;
    }
  }
  return statements;
}

function nesting(token: string): number {
  return token.length > 1 ? 0 : "([{".includes(token) ? 1 : ")]}".includes(token) ? -1 : 0;
}

export function isString(token: string): boolean {
  return token.length > 1 && (token.endsWith('"') || token.endsWith("'"));
}

export function isDocstring({ tokens }: Statement): boolean {
  return tokens.every(isString);
}

export function isImport({ tokens }: Statement): boolean {
  return tokens[0] === "import" || tokens[0] === "from";
}

export function isDecorator({ tokens }: Statement): boolean {
  return tokens[0] === "@";
}

export function isDefinition({ tokens }: Statement): boolean {
  return tokens[0] === "def" || tokens[0] === "class" || (tokens[0] === "async" && tokens[1] === "def");
}

/** Whether a decorator, as `normalText` gives it, may register what it decorates somewhere. */
export function mayRegister(decorator: string): boolean {
  return !SELF_CONTAINED_DECORATOR.test(decorator);
}

/** The same for statements that differ only in layout, quotes and trailing commas. */
export function normalText({ tokens }: Statement): string {
  const kept = tokens.filter((token, at) => token !== "," || nesting(tokens[at + 1] ?? "") >= 0);
  return kept.map((token) => (isString(token) ? token.replace(/["']/g, "'") : token)).join(" ");
}

/** The tokens that are evaluated for their value where the statement stands: of a `def`, only its defaults. */
export function evaluatedTokens(statement: Statement): string[] {
  const { tokens } = statement;
  if (!isDefinition(statement) || tokens[0] === "class") {
    // What a name is annotated with is no value, and neither is the name.
    if (tokens[0] === "class") return tokens.slice(2);
    if (tokens[1] === "=") return tokens.slice(2);
    const isAnnotated = tokens[1] === ":" && !["else", "try", "except", "finally"].includes(tokens[0]!);
    return isAnnotated ? (tokens.includes("=") ? tokens.slice(tokens.indexOf("=") + 1) : []) : tokens;
  }
  if (tokens.at(-1) !== ":") return tokens.slice(2);
  let [depth, inDefault] = [0, false];
  return tokens.filter((token) => {
    depth += nesting(token);
    if (depth === 0 || (depth === 1 && token === ",")) inDefault = false;
    else if (depth === 1 && token === "=") inDefault = true;
    return inDefault;
  });
}

/** The names that the tokens call, each by its last part. */
export function calledNames(tokens: readonly string[]): string[] {
  return tokens.filter(
    (token, at) => tokens[at + 1] === "(" && /^[\p{ID_Continue})\]]/u.test(token) && !OPERAND_KEYWORDS.has(token),
  );
}

/** Whether a string holds the name where `getattr`, a format or a doctest could use it. */
export function spells(text: string, name: string): boolean {
  const isCode = text.includes(name) && (!/\s/.test(text) || text.includes("{") || text.includes(">>>"));
  return isCode && text.match(WORD)!.includes(name);
}
