import {
  BUILT_IN_TYPES,
  isKeyword,
  looksLikeMacro,
  OPERATOR_WORDS,
  SPECIFIERS,
  STATEMENT_WORDS,
  type Token,
  TYPE_KEYS,
} from "../tokens";
import type { Draft } from "./draft";

const BEFORE_STATEMENT = new Set([";", "{", "}", "else"]);

/** Makes plain statements of the macros in a function's body, which lies between the two indexes. */
export function cleanStatements(tokens: Token[], closing: Int32Array, from: number, to: number, draft: Draft): void {
  let statementStart = 0;
  for (let at = from + 1; at < to; at++) {
    const [token, next] = [tokens[at]!, tokens[at + 1]!];
    if (token.kind !== "word") continue;
    if (token.text === "case") statementStart = labelEnd(tokens, at);
    if (isKeyword(token.text)) continue;
    const before = tokens[at - 1]!;
    const startsStatement = BEFORE_STATEMENT.has(before.text) || at === statementStart;
    const end = next.text === "(" ? closing[at + 1]! : 0;
    if (end > 0) {
      dropTypeArguments(tokens, closing, at + 1, draft);
      // A macro may bring its own `;`, or stand for a loop's head.
      const after = tokens[end + 1]!;
      const isOver = after.kind === "word" || after.text === "{" || (after.text === "}" && before.text !== "{");
      if (!startsStatement || !isOver) continue;
      if (
        after.kind === "word" &&
        !draft.breaksLine(tokens[end]!, after) &&
        !isKeyword(after.text) &&
        tokens[end + 2]?.text !== "("
      )
        continue;
      draft.endStatement(tokens[end]!, after);
      statementStart = end + 1;
    } else if (startsStatement && isLoneMacro(token, next, tokens[at + 2], draft)) {
      draft.remove([token]);
      statementStart = at + 1;
    } else if (looksLikeMacro(token.text) && isInsideText(before, next, draft)) draft.remove([token]);
    else if (looksLikeMacro(token.text) && BUILT_IN_TYPES.has(before.text) && next.text === "*") draft.remove([token]);
  }
}

function labelEnd(tokens: Token[], at: number): number {
  return tokens[at + 2]?.text === ":" ? at + 3 : 0;
}

/** `BEGIN_THREADS` on a line of its own, or `UNUSED int x`. */
function isLoneMacro(token: Token, next: Token, following: Token | undefined, draft: Draft): boolean {
  if (next.kind !== "word") return false;
  if (STATEMENT_WORDS.has(next.text) || BUILT_IN_TYPES.has(next.text) || TYPE_KEYS.has(next.text)) return true;
  return (
    looksLikeMacro(token.text) &&
    (draft.breaksLine(token, next) || (following?.kind === "word" && !SPECIFIERS.has(next.text)))
  );
}

/** The grammar takes one macro between strings, but not two in a row. */
function isInsideText(before: Token, next: Token, draft: Draft): boolean {
  return (
    before.kind === "word" && looksLikeMacro(before.text) && !draft.removed.has(before) && next.text.startsWith('"')
  );
}

/** In `va_arg(list, char *)` and `cast(Node *, x)`, a type stands where the grammar wants a value. One word of it stays. */
function dropTypeArguments(tokens: Token[], closing: Int32Array, open: number, draft: Draft): void {
  for (let first = open + 1, at = first; at <= closing[open]!; at++) {
    const { text } = tokens[at]!;
    if (text !== "," && at !== closing[open]) {
      at = closing[at] || at;
      continue;
    }
    const isTypeWord = ({ text: word }: Token): boolean =>
      isKeyword(word) && !STATEMENT_WORDS.has(word) && !OPERATOR_WORDS.has(word);
    const part = at - first <= 8 ? tokens.slice(first, at) : [];
    const isType = part[0]?.kind === "word" && (isTypeWord(part[0]) || part.at(-1)!.text === "*");
    if (isType && part.every(({ kind, text: each }) => kind === "word" || each === "*")) {
      const name = part.find((each) => each.kind === "word" && !isKeyword(each.text));
      draft.remove(part.filter((each) => each !== name));
      if (!name) draft.put(part[0]!.start, "0");
    }
    first = at + 1;
  }
}
