/**
 * An annotation's shape. It is read from text because annotations may be quoted, in whole or in part, and the grammar
 * does not look inside strings.
 */
export type TypeSyntax = { isQuoted?: true } & (
  | { form: "name"; name: string; args?: TypeSyntax[] }
  | { form: "union" | "list"; of: TypeSyntax[] }
  | { form: "ellipsis" | "other" }
);

/** No real annotation nests this deep. */
const MAX_DEPTH = 24;
const TOKEN = /#.*|"""[^]*?"""|'''[^]*?'''|"[^"\n]*"|'[^'\n]*'|\.\.\.|[\p{ID_Start}_][\p{ID_Continue}.]*|[^\s\\]/gu;
const OTHER: TypeSyntax = { form: "other" };
const OPENING = new Set(["[", "(", "{"]);
const CLOSING = new Set(["]", ")", "}"]);

export function parseType(text: string, depth = 0): TypeSyntax {
  const tokens = (text.match(TOKEN) ?? []).filter((token) => !token.startsWith("#"));
  let at = 0;

  function alternatives(depth: number): TypeSyntax {
    const parts = [single(depth)];
    while (tokens[at] === "|") {
      at++;
      parts.push(single(depth));
    }
    const end = at;
    skipToEndOfItem();
    return at > end ? OTHER : parts.length === 1 ? parts[0]! : { form: "union", of: parts };
  }

  function skipToEndOfItem(): void {
    for (let open = 0; at < tokens.length; at++) {
      const token = tokens[at]!;
      if (open === 0 && (token === "," || CLOSING.has(token))) return;
      open += Number(OPENING.has(token)) - Number(CLOSING.has(token));
    }
  }

  function bracketed(depth: number): TypeSyntax[] {
    const items: TypeSyntax[] = [];
    for (at++; at < tokens.length && !CLOSING.has(tokens[at]!);) {
      items.push(alternatives(depth + 1));
      if (tokens[at] === ",") at++;
    }
    at++;
    return items;
  }

  function single(depth: number): TypeSyntax {
    const token = tokens[at];
    if (token === undefined || depth > MAX_DEPTH) return OTHER;
    if (token === "[") return { form: "list", of: bracketed(depth) };
    if (token === "(") return { form: "union", of: bracketed(depth) };
    if (!/^(?:["'\p{ID_Start}_]|\.\.\.)/u.test(token)) return OTHER;
    at++;
    if (token === "...") return { form: "ellipsis" };
    if (/^["']/.test(token))
      return { ...parseType(token.replace(/^("""|'''|"|')([^]*)\1$|^.$/, "$2"), depth + 1), isQuoted: true };
    return { form: "name", name: token, args: tokens[at] === "[" ? bracketed(depth) : undefined };
  }

  return alternatives(depth);
}
