import type { GraphSymbol } from "../model/graph";

/** An indexed file, as search reads it. */
export interface SourceFile {
  path: string;
  isTest: boolean;
  text: string;
  /** The module first, and each symbol after the one that contains it. */
  symbols: GraphSymbol[];
}

/** For each line, from 0, the index of the innermost symbol there. Of several that start on a line, the first has it. */
export function lineOwners(symbols: readonly GraphSymbol[], lineCount: number): Int32Array {
  const owners = new Int32Array(lineCount);
  symbols.forEach(({ kind, startLine, endLine }, index) => {
    if (kind === "module") return;
    const current = symbols[owners[startLine - 1] ?? 0]!;
    const isShared = current.kind !== "module" && current.startLine === startLine;
    owners.fill(index, isShared ? startLine : startLine - 1, endLine);
  });
  return owners;
}

/** The source of each symbol, without that of the symbols inside it. */
export function ownSources({ text, symbols }: SourceFile): string[] {
  const lines = text.split("\n");
  const owners = lineOwners(symbols, lines.length);
  const owned = symbols.map((): string[] => []);
  lines.forEach((line, index) => owned[owners[index]!]?.push(line));
  return owned.map((own) => own.join("\n"));
}
