import { distance } from "fastest-levenshtein";

/** No name is this long, and the comparison takes time in proportion to the length. */
const MAX_COMPARED_LENGTH = 200;

export function editDistance(a: string, b: string): number {
  return distance(a.slice(0, MAX_COMPARED_LENGTH).toLowerCase(), b.slice(0, MAX_COMPARED_LENGTH).toLowerCase());
}

/** The known word that is spelled most like the given one, for "did you mean" hints. */
export function nearestWord(word: string, known: readonly string[]): string | undefined {
  return known.toSorted((a, b) => editDistance(word, a) - editDistance(word, b))[0];
}
