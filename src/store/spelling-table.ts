import type { Spelling } from "../model/graph";
import { hashText } from "../model/hash";
import { unpackPlace } from "../model/spellings";
import type { GraphStore } from "./graph-store";

/** A byte for the low bits of each hash spares nearly all look-ups in a map. */
const SIEVE_SIZE = 2 ** 13;

/** Each file's path, with its spellings as they are packed. */
export type SpellingTable = [string, Int32Array][];

export function readSpellings(store: GraphStore): SpellingTable {
  return store.files.all().map((stored) => [stored.file.path, store.numbersOf(stored, "spellings")]);
}

export function findSpellings(table: SpellingTable, words: Iterable<string>): Spelling[] {
  const wanted = new Map([...words].map((word) => [hashText(word), word]));
  const mayBeWanted = new Uint8Array(SIEVE_SIZE);
  for (const hash of wanted.keys()) mayBeWanted[hash & (SIEVE_SIZE - 1)] = 1;
  const found: Spelling[] = [];
  for (const [file, packed] of table) {
    for (let at = 0; at < packed.length; at += 2) {
      if (mayBeWanted[packed[at]! & (SIEVE_SIZE - 1)] === 0) continue;
      const word = wanted.get(packed[at]!);
      if (word !== undefined) found.push({ word, file, ...unpackPlace(packed[at + 1]!) });
    }
  }
  return found;
}
