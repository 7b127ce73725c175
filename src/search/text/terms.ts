import { stemmer } from "stemmer";

/** A run of letters, digits and underscores. Everything else only separates. */
const IDENTIFIER = /[\p{L}\p{M}\p{N}_]+/gu;
const ASCII_IDENTIFIER = /\w+/g;
const NOT_ASCII = /[\u0080-\uffff]/;
/** `HTTPServer2` is `HTTP`, `Server` and `2`, and `URLs` one word. Scripts without spaces go by the character. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|\p{Lu}{2,}s(?!\p{Ll})|\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\p{N}+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{M}])+/gu;
/** Anything longer is data, such as a hash or base64. Searching lines still finds it. */
const LONGEST_IDENTIFIER = 120;

/** Words that shape a question and say nothing of its subject. */
const FILLER_WORDS: ReadonlySet<string> = new Set(
  `a an and are as at be been being between but by can could did do does for from given happen happens has have how i if
   in into is it its me my of on or our s should so such than that the their them then there these they this those to
   was we were what when where whether which who why will with would you your`.split(/\s+/),
);

export function identifiersOf(text: string): string[] {
  const identifiers = NOT_ASCII.test(text) ? text.normalize().match(IDENTIFIER) : text.match(ASCII_IDENTIFIER);
  return identifiers ?? [];
}

/** The lower-case words of a name in camelCase or snake_case. */
export function splitIdentifier(identifier: string): string[] {
  if (identifier.length > LONGEST_IDENTIFIER) return [];
  return (identifier.match(WORD) ?? []).map((word) => word.toLowerCase());
}

export function wordsOf(text: string): string[] {
  return identifiersOf(text).flatMap(splitIdentifier);
}

/** What the index holds for a word: `retries` and `retried` are one term. */
export function termOf(word: string): string {
  return stemmer(word);
}

/** The distinct words of a query that carry its meaning. A name keeps all of its own: `is_open`, `fromJSON`. */
export function queryWordsOf(query: string): string[] {
  const identifiers = identifiersOf(query);
  const telling = identifiers.filter((identifier) => !FILLER_WORDS.has(identifier.toLowerCase()));
  return [...new Set((telling.length > 0 ? telling : identifiers).flatMap(splitIdentifier))];
}
