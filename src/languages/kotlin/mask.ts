/** Hides from the grammar the syntax that it would fail on, and lose the code after. */

/** It ends a class at a line break before its primary constructor. */
const BROKEN_HEADER =
  /\bclass \w+(?:<[^\n{]*>)?\n\s*(?:(?:@\w+(?:\([^\n]*\))?|private|internal|protected|public|actual)\s+)*constructor\b/g;
/** It takes a name for the modifier or keyword of that spelling. */
const SOFT_KEYWORD =
  /\b(?:(?:open|sealed|final|inline|external|infix|internal|override|abstract|dynamic)(?=[(.]| = )|where(?=\(| \{))/g;
const CONTEXT_PARAMETERS = /\bcontext\(\w+: [^()\n]*\)(?=\s+(?:\w+ ){0,4}(?:fun|val|var) )/g;
const DOLLAR_PREFIX = /(?<=[\s(=])\${2,9}(?=")/g;

export function maskSource(source: string): string {
  const blank = (text: string): string => " ".repeat(text.length);
  return source
    .replace(BROKEN_HEADER, (header) => header.replaceAll("\n", " "))
    .replace(SOFT_KEYWORD, (word) => `_${word.slice(1)}`)
    .replace(CONTEXT_PARAMETERS, blank)
    .replace(DOLLAR_PREFIX, blank);
}
