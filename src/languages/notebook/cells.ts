/** Where a notebook's JSON keeps the text of each cell. */
import { findNodeAtLocation, type Node, type ParseError, parseTree } from "jsonc-parser";

/** A run of a cell's text. It is as long in the file, unless it is one character that the file escapes. */
export interface Piece {
  text: string;
  offset: number;
}

export interface Cell {
  isCode: boolean;
  pieces: Piece[];
}

export interface Notebook {
  /** In lower case. Empty where it does not say. */
  language: string;
  cells: Cell[];
  /** Where it stops being JSON. */
  errorOffset?: number;
}

const PIECE = /\\(?:u[\da-fA-F]{4}|.)|[^\\]+/g;
const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "", b: " ", f: " " };

export function readNotebook(file: string): Notebook {
  const errors: ParseError[] = [];
  let root: Node | undefined;
  try {
    root = parseTree(file, errors);
  } catch {
    // The parser forgives everything but nesting that overflows the stack.
    return { language: "", cells: [], errorOffset: 0 };
  }
  const at = (node: Node | undefined, ...path: string[]): Node | undefined => node && findNodeAtLocation(node, path);
  const language = at(root, "metadata", "kernelspec", "language") ?? at(root, "metadata", "language_info", "name");
  const cells = (at(root, "cells")?.children ?? []).map((cell) => {
    const source = at(cell, "source");
    const strings = (source?.children ?? (source ? [source] : [])).filter(({ type }) => type === "string");
    return { isCode: at(cell, "cell_type")?.value === "code", pieces: strings.flatMap((each) => piecesOf(file, each)) };
  });
  return {
    language: String(language?.value ?? "").toLowerCase(),
    cells,
    errorOffset: file.trim() ? errors[0]?.offset : undefined,
  };
}

function piecesOf(file: string, { offset, length }: Node): Piece[] {
  return [...file.slice(offset + 1, offset + length - 1).matchAll(PIECE)].map(({ 0: text, index }) => ({
    text:
      text[0] !== "\\"
        ? text
        : text.length === 6
          ? String.fromCharCode(parseInt(text.slice(2), 16))
          : (ESCAPES[text[1]!] ?? text[1]!),
    offset: offset + 1 + index,
  }));
}

export function textOf({ pieces }: Cell): string {
  return pieces.map(({ text }) => text).join("");
}
