import { compareText } from "../model/collections";
import type { Spelling } from "../model/graph";
import { hashText } from "../model/hash";
import { unpackPlace } from "../model/spellings";
import type { GraphStore } from "./graph-store";

/** Each file's path, with its spellings as they are packed. */
export type SpellingTable = [string, Int32Array][];

export function readSpellings({ database, files }: GraphStore): SpellingTable {
  return database
    .rows<[number, Uint8Array]>("SELECT file, packed FROM spellings WHERE length(packed) > 0")
    .map(([key, bytes]): [string, Int32Array] => [files.withKey(key)!.file.path, new Int32Array(bytes.buffer)])
    .sort(([a], [b]) => compareText(a, b));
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
