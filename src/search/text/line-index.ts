import { compareText } from "../../model/collections";
import { lineOwners, type SourceFile } from "../source-file";

export interface LineMatch {
  file: string;
  line: number;
  text: string;
  /** The innermost symbol there. */
  symbol: string;
}

interface SearchableFile extends SourceFile {
  folded: string;
  /** A bit for each run of three characters in the file, so that most files need no scan. */
  trigrams: Uint8Array;
}

const TRIGRAM_BITS = 1 << 14;

/** Finds text as it is written, in any letter case. */
export class LineIndex {
  private readonly files = new Map<string, SearchableFile>();
  private ordered: SearchableFile[] | undefined;

  add(file: SourceFile): void {
    const folded = foldCase(file.text);
    const trigrams = new Uint8Array(TRIGRAM_BITS / 8);
    for (let at = 0; at + 2 < folded.length; at++) {
      const bit = trigramAt(folded, at);
      trigrams[bit >> 3]! |= 1 << (bit & 7);
    }
    this.files.set(file.path, { ...file, folded, trigrams });
    this.ordered = undefined;
  }

  remove(paths: readonly string[]): void {
    for (const path of paths) this.files.delete(path);
    this.ordered = undefined;
  }

  /** The text as it was when indexed, so it agrees with the graph's line numbers. */
  textOf(path: string): string {
    return this.files.get(path)?.text ?? "";
  }

  /** One page of the lines that hold the text: by path, with test files last. */
  find(text: string, offset: number, limit: number): { lines: LineMatch[]; total: number } {
    const needle = foldCase(text);
    const bits = Array.from({ length: Math.max(0, needle.length - 2) }, (_, at) => trigramAt(needle, at));
    this.ordered ??= [...this.files.values()].sort((a, b) => +a.isTest - +b.isTest || compareText(a.path, b.path));
    const lines: LineMatch[] = [];
    let total = 0;
    for (const file of this.ordered) {
      const { folded, trigrams } = file;
      if (!bits.every((bit) => trigrams[bit >> 3]! & (1 << (bit & 7)))) continue;
      const onPage: number[] = [];
      for (let at = folded.indexOf(needle); at >= 0; total++) {
        if (total >= offset && total < offset + limit) onPage.push(at);
        const lineEnd = folded.indexOf("\n", at);
        at = lineEnd < 0 ? -1 : folded.indexOf(needle, lineEnd + 1);
      }
      if (onPage.length > 0) lines.push(...linesAt(file, onPage));
    }
    return { lines, total };
  }
}

/** Lower-casing alone would spell a sigma by its place in the word. */
export function foldCase(text: string): string {
  return text.normalize().toLowerCase().replaceAll("ς", "σ");
}

function trigramAt(text: string, at: number): number {
  return (text.charCodeAt(at) * 1369 + text.charCodeAt(at + 1) * 37 + text.charCodeAt(at + 2)) & (TRIGRAM_BITS - 1);
}

/** Folding can change a line's length, so positions carry over to the real text only as line numbers. */
function linesAt({ path, text, folded, symbols }: SearchableFile, positions: number[]): LineMatch[] {
  const lines = text.split("\n");
  const owners = lineOwners(symbols, lines.length);
  let index = 0;
  let lineEnd = folded.indexOf("\n");
  return positions.map((position) => {
    for (; lineEnd >= 0 && lineEnd < position; index++) lineEnd = folded.indexOf("\n", lineEnd + 1);
    return { file: path, line: index + 1, text: lines[index]!, symbol: symbols[owners[index]!]?.id ?? path };
  });
}
