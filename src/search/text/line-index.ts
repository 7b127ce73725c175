import { compareText } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import { lineOwners, type SourceFile } from "../source-file";

export interface LineMatch {
  line: number;
  text: string;
  /** The innermost symbol there. */
  symbol: GraphSymbol;
}

interface SearchableFile extends SourceFile {
  folded: string;
  /** A bit for each run of three characters in the file, so that most files need no scan. */
  trigrams: Uint8Array;
  /** Made when the file is first shown. */
  split?: { lines: string[]; owners: Int32Array };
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

  /** The lines as they were when indexed, so they agree with the graph's line numbers. */
  linesOf(path: string): readonly string[] {
    const file = this.files.get(path);
    return file ? splitOf(file).lines : [];
  }

  /** The symbol's lines, without those of the symbols inside it. */
  ownLinesOf(symbol: GraphSymbol): LineMatch[] {
    const file = this.files.get(symbol.file)!;
    const { lines, owners } = splitOf(file);
    const own: LineMatch[] = [];
    for (let line = Math.max(1, symbol.startLine); line <= Math.min(symbol.endLine, lines.length); line++) {
      if (line === symbol.line || file.symbols[owners[line - 1]!] === symbol)
        own.push({ symbol, line, text: lines[line - 1]! });
    }
    return own;
  }

  /** The lines that hold the text: by path, with test files last. Only those that are sliced out are read. */
  find(
    text: string,
    includes: (file: string) => boolean = () => true,
  ): { total: number; slice(start: number, end: number): LineMatch[] } {
    const needle = foldCase(text);
    const bits = Array.from({ length: Math.max(0, needle.length - 2) }, (_, at) => trigramAt(needle, at));
    this.ordered ??= [...this.files.values()].sort((a, b) => +a.isTest - +b.isTest || compareText(a.path, b.path));
    const found: { file: SearchableFile; positions: number[]; before: number }[] = [];
    let total = 0;
    for (const file of this.ordered) {
      const { folded, trigrams } = file;
      if (!bits.every((bit) => trigrams[bit >> 3]! & (1 << (bit & 7))) || !includes(file.path)) continue;
      const positions: number[] = [];
      for (let at = folded.indexOf(needle); at >= 0;) {
        positions.push(at);
        const lineEnd = folded.indexOf("\n", at);
        at = lineEnd < 0 ? -1 : folded.indexOf(needle, lineEnd + 1);
      }
      if (positions.length > 0) found.push({ file, positions, before: total });
      total += positions.length;
    }
    const slice = (start: number, end: number): LineMatch[] =>
      found.flatMap(({ file, positions, before }) => {
        const wanted = positions.slice(Math.max(0, start - before), Math.max(0, end - before));
        return wanted.length > 0 ? linesAt(file, wanted) : [];
      });
    return { total, slice };
  }
}

/** Lower-casing alone would spell a sigma by its place in the word. */
export function foldCase(text: string): string {
  return text.normalize().toLowerCase().replaceAll("ς", "σ");
}

function trigramAt(text: string, at: number): number {
  return (text.charCodeAt(at) * 1369 + text.charCodeAt(at + 1) * 37 + text.charCodeAt(at + 2)) & (TRIGRAM_BITS - 1);
}

function splitOf(file: SearchableFile): NonNullable<SearchableFile["split"]> {
  if (file.split) return file.split;
  const lines = file.text.split("\n");
  return (file.split = { lines, owners: lineOwners(file.symbols, lines.length) });
}

/** Folding can change a line's length, so positions carry over to the real text only as line numbers. */
function linesAt(file: SearchableFile, positions: number[]): LineMatch[] {
  const { folded, symbols } = file;
  const { lines, owners } = splitOf(file);
  let index = 0;
  let lineEnd = folded.indexOf("\n");
  return positions.map((position) => {
    for (; lineEnd >= 0 && lineEnd < position; index++) lineEnd = folded.indexOf("\n", lineEnd + 1);
    return { line: index + 1, text: lines[index]!, symbol: symbols[owners[index]!]! };
  });
}
