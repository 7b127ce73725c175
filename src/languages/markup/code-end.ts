/** Just enough of JavaScript's tokens to tell which brackets count. */
import type { Span } from "../support/translation";

const SKIPPED = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:[^"\\\n]|\\[^]){0,5000}"|'(?:[^'\\\n]|\\[^]){0,5000}'/y;
const REGEX = /\/(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,300}\//y;
const TEMPLATE_TEXT = /(?:[^`\\$]|\\[^]|\$(?!\{)){0,20000}/y;
/** After these, a value starts: a slash opens a pattern, and `<` a tag. */
const BEFORE_VALUE = /(?:[(,=>?:&|![{;]|\breturn)$/;

/**
 * The offset of the `}` that ends the code which starts at `start`, or -1.
 * @param skipMarkup is given the offset of a tag, and returns the one after its element
 */
export function endOfCode(text: string, start: number, skipMarkup?: (at: number) => number): number {
  /** For each open brace, whether it is a template literal's. */
  const braces: boolean[] = [];
  // A slash that comes first closes one of Svelte's blocks.
  let before = skipMarkup ? "{" : "";
  const lengthOf = (pattern: RegExp, at: number): number => (
    (pattern.lastIndex = at),
    pattern.exec(text)?.[0].length ?? 0
  );
  for (let at = start; at < text.length;) {
    const character = text[at]!;
    const skipped = "/\"'".includes(character) ? lengthOf(SKIPPED, at) : 0;
    let next = at + (skipped || 1);
    if (character === "}" && braces.length === 0) return at;
    if (character === "`" || (character === "}" && braces.pop())) {
      next += lengthOf(TEMPLATE_TEXT, next);
      if (text[next] === "$") braces.push(true);
      next += text[next] === "$" ? 2 : 1;
    } else if (character === "{") braces.push(false);
    else if (character === "/" && !skipped && BEFORE_VALUE.test(before)) next = at + (lengthOf(REGEX, at) || 1);
    else if (character === "<" && skipMarkup && /[A-Za-z>]/.test(text[next] ?? "") && BEFORE_VALUE.test(before))
      next = skipMarkup(at);
    if (!/\s/.test(character) && !(skipped && character === "/")) before = (before + text[next - 1]!).slice(-7);
    else if (/\w$/.test(before) && !before.endsWith("return")) before = "x ";
    at = next;
  }
  return -1;
}

/** The offsets at which the pattern matches outside brackets and strings. */
export function topLevelMatches(code: string, pattern: RegExp): Span[] {
  const found: Span[] = [];
  const sticky = new RegExp(pattern.source, "y");
  let depth = 0;
  for (const { 0: token, index } of code.matchAll(/"[^"\n]{0,5000}"|'[^'\n]{0,5000}'|`[^`]{0,5000}`|\s+|[^]/g)) {
    sticky.lastIndex = index;
    const match = depth === 0 ? sticky.exec(code) : undefined;
    if (match) found.push({ start: index, end: index + match[0].length });
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
  }
  return found;
}
