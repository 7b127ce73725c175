import { type Token, tokenize } from "../tokens";
import { mergeBranches } from "./conditionals";
import { Declarations } from "./declarations";
import { Draft } from "./draft";

/** Leaves of the preprocessor only `#include` and `#define`, where the grammar expects them. */
export function prepareSource(source: string): string {
  const draft = new Draft(source);
  const tokens = mergeBranches(tokenize(source), draft);
  const code = tokens.filter(({ kind }) => kind !== "directive");
  new Declarations(code, draft).clean();
  let [last, beforeLast] = [";", ";"];
  const inList: boolean[] = [];
  for (const token of tokens) {
    if (draft.removed.has(token)) continue;
    if (token.kind === "directive") {
      const isBetweenParts = /^[;{}:]$/.test(last) && !inList.at(-1);
      if (isBetweenParts && /^#\s*(?:include|define)\b/.test(token.text)) tidyDirective(token, draft);
      else draft.remove([token]);
      continue;
    }
    if (token.text === "{")
      inList.push(last === "=" || last === "enum" || beforeLast === "enum" || inList.at(-1) === true);
    else if (token.text === "}") inList.pop();
    [last, beforeLast] = [token.text, last];
  }
  return draft.text;
}

/** The grammar ends a macro at a comment, even one inside a string, and at an empty continued line. */
function tidyDirective({ text, start, end }: Token, draft: Draft): void {
  if (!/\/[/*]|\\\n/.test(text) || !text.includes("define")) return;
  const parts = tokenize(text, { inMacro: true });
  parts.forEach((part, index) => {
    const [from, to] = [start + part.end, index + 1 < parts.length ? start + parts[index + 1]!.start : end];
    draft.blank(from, to);
    if (part.text.startsWith('"') && /\/[/*]/.test(part.text) && !part.text.includes("\n"))
      draft.blank(start + part.start + 1, from - 1);
    for (let at = from + 1; at < to && to < end; at++)
      if (draft.original[at] === "\n" && draft.original[at - 1] !== "\n") draft.put(at - 1, "\\");
  });
}
