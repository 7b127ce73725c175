/** Rewrites TypeScript that the grammar does not know into TypeScript that it does, keeping every offset. */

/** Comments and strings come first, so that nothing inside them is taken for code. */
const TROUBLE = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?(?:\*\/|$))/,
    /"(?:[^"\\\n]|\\.){0,2000}"|'(?:[^'\\\n]|\\.){0,2000}'/,
    /(?<variance>\b(?:in out|in|out) (?=[\w$]+\s*(?:[,>=]|extends\b)))/,
    /(?<modifier>\btype(?<=\bexport type)(?= \*)|\bdefer(?<=\bimport defer)(?= \*))/,
    /(?<keywordMember>[ \t]in(?<=\n[ \t]{1,200}in)(?=\??:))/,
    /(?<moduleType><(?<=[\w$]<)\s{0,80}typeof import\(["'][^"'\n]{1,300}["']\)\s{0,80}>(?=\([)\r\n]))/,
    /(?<tagArguments><(?<=[\w$)]<)(?:[^`<>$]|(?<==)>|<[^`<>$]{0,200}>){1,600}>(?=`))/,
    /(?<signature>[ \t]<(?<=\n[ \t]{1,200}<))/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);
/** Code after which `<` goes on with the same statement or member. */
const EXPECTS_MORE =
  /(?:=>|\b(?:return|default|async|new|as|satisfies|extends|yield|await|function\*?\s+[\w$]+)|\n\s*[\w$]+)$/;
const MAX_TYPE_PARAMETERS_LENGTH = 3000;

export function prepareSource(source: string): string {
  let commentsStart = 0;
  let commentsEnd = 0;
  /** Where the code before the offset ends, skipping space and comments. */
  const endOfCode = (offset: number): number => {
    while (offset > commentsEnd && source.charCodeAt(offset - 1) <= 32) offset--;
    return offset === commentsEnd ? commentsStart : offset;
  };
  let repaired = "";
  let copied = 0;
  for (const { 0: text, index, groups = {} } of source.matchAll(TROUBLE)) {
    let replacement: string | undefined;
    if (groups.comment) [commentsStart, commentsEnd] = [endOfCode(index), index + text.length];
    else if (groups.modifier || (groups.variance && "<,".includes(source[endOfCode(index) - 1] ?? " "))) {
      replacement = " ".repeat(text.length);
    } else if (groups.signature && endsMember(source, endOfCode(index)) && startsSignature(source, index + 1)) {
      replacement = ";<";
    } else if (groups.keywordMember && endsMember(source, endOfCode(index))) replacement = ";in";
    else if (groups.tagArguments && !isInTemplate(source, index)) replacement = text.replace(/[^\n]/g, " ");
    // Such a call loads the module, as Vitest's `importOriginal` does, so the import stays as its argument.
    else if (groups.moduleType) replacement = `(${text.slice(1, -1).replace("typeof", "      ")})`;
    if (replacement === undefined) continue;
    repaired += source.slice(copied, index) + replacement;
    copied = index + text.length;
  }
  return repaired + source.slice(copied);
}

function endsMember(source: string, end: number): boolean {
  const tail = source.slice(Math.max(0, end - 80), end);
  return /[\w$)\]}>"'`]/.test(tail.at(-1) ?? "") && !EXPECTS_MORE.test(tail);
}

/** Whether the `<` at the offset opens type parameters that a parameter list follows. */
function startsSignature(source: string, offset: number): boolean {
  if (source[offset + 1] === "/") return false;
  let depth = 0;
  for (let at = offset; at < offset + MAX_TYPE_PARAMETERS_LENGTH && at < source.length; at++) {
    if (source[at] === "<") depth++;
    else if (source[at] === ">" && source[at - 1] !== "=" && --depth === 0) return source[at + 1] === "(";
  }
  return false;
}

/** Judged by the line alone: a backtick after `>` then closes a template, and opens no tagged one. */
function isInTemplate(source: string, offset: number): boolean {
  const before = source.slice(Math.max(0, offset - 300), offset);
  return before.slice(before.lastIndexOf("\n") + 1).split("`").length % 2 === 0;
}

const ATTRIBUTE_WITH_AMPERSAND = /="(?<=\s[\w:-]{1,60}=")[^"\n&]{0,2000}&[^"\n]{0,2000}"/g;
const AMPERSAND_IN_TEXT = /&(?<!&&)(?!&)(?=[^<>{}=;]{0,500}<\/)/g;

/** The grammars take each `&` in JSX for the start of an entity. A `+` parses as well, should it be code after all. */
export function maskAmpersands(source: string): string {
  return source
    .replace(ATTRIBUTE_WITH_AMPERSAND, (attribute) => attribute.replace(/(?<!&)&(?!&)/g, "+"))
    .replace(AMPERSAND_IN_TEXT, "+");
}
