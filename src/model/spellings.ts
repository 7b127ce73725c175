import { SPELLING_KINDS, type SpellingKind } from "./graph";
import { hashText } from "./hash";

/** Two numbers, so that a whole project's strings can be searched without being kept. */
export function packSpelling(word: string, line: number, kind: SpellingKind): [hash: number, place: number] {
  return [hashText(word), line * SPELLING_KINDS.length + SPELLING_KINDS.indexOf(kind)];
}

export function unpackPlace(place: number): { line: number; kind: SpellingKind } {
  return { line: Math.floor(place / SPELLING_KINDS.length), kind: SPELLING_KINDS[place % SPELLING_KINDS.length]! };
}

/** Finds every name of a text. Use it with `matchAll`. */
export const WORDS = /[\p{ID_Start}_$][\p{ID_Continue}$]*/gu;

/** A name of several words, which two unrelated things seldom share by chance. */
export function isCompoundName(name: string): boolean {
  return /[a-z\d](?:_[a-z]|[A-Z])|[A-Z]_[A-Z]/.test(name);
}
