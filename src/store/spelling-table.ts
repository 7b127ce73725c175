import type { Spelling } from "../model/graph";
import { hashText } from "../model/hash";
import { unpackPlace } from "../model/spellings";
import type { GraphStore } from "./graph-store";

/** Each file's path, with its spellings as they are packed. */
export type SpellingTable = [string, Int32Array][];

export function readSpellings(store: GraphStore): SpellingTable {
  return store.files.all().map((stored) => [stored.file.path, store.numbersOf(stored, "spellings")]);
}

export function findSpellings(table: SpellingTable, words: Iterable<string>): Spelling[] {
  const wanted = new Map([...words].map((word) => [hashText(word), word]));
  const found: Spelling[] = [];
  for (const [file, packed] of table) {
    for (let at = 0; at < packed.length; at += 2) {
      const word = wanted.get(packed[at]!);
      if (word !== undefined) found.push({ word, file, ...unpackPlace(packed[at + 1]!) });
    }
  }
  return found;
}
