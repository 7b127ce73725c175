/** Words that may name a symbol, though no site stands for them. The grammars name strings alike, so this serves all. */
import type { FileFacts } from "../../model/facts";
import type { SpellingKind } from "../../model/graph";
import { packSpelling, WORDS } from "../../model/spellings";
import { AFTER, END, FLAGS, NAMED, PARENT, START, type SyntaxTree, TYPE } from "./syntax-tree";

const STRING_NODE = /^(?:\w+_)?(?:string|string_literal|symbol)$/;
const TYPE_NODE = /^(?:type|literal_type)$/;
const MAX_STRING_LENGTH = 200;
/** How far below an annotation its strings lie: `x: dict[str, list["Name"]]`. */
const MAX_TYPE_DEPTH = 6;
/** A name, or a path that ends in one, in any of the languages' quotes: `"shop.tasks:send"`, `:load`, `'Cart@show'`. */
const NAME_IN_QUOTES =
  /^(?:[a-z@]{0,2}["'`]+|:)?(?:(?:[\p{L}\d_$.\\]*[.\\])?([\p{L}\d_$]+)(?:[.:@#\\]|::|\\\\))?([\p{L}_$][\p{L}\d_$]*[?!]?)["'`]*$/u;
const COMMENT_LINE = /^\s*(?:\/\/|#(?![a-z])|--|\*\s|\/\*)/;

const stringTypes = new WeakMap<readonly string[], boolean[]>();

export function spellingsOf(tree: SyntaxTree, facts: FileFacts): number[] {
  const found: number[] = [];
  const seen = new Set<string>();
  const note = (word: string, line: number, kind: SpellingKind): void => {
    if (seen.size < seen.add(`${line} ${word}`).size) found.push(...packSpelling(word, line, kind));
  };
  noteStrings(tree, facts, note);
  if (facts.errorLine !== undefined) noteStrayWords(tree.fileText, facts, note);
  return found;
}

type Note = (word: string, line: number, kind: SpellingKind) => void;

function noteStrings(tree: SyntaxTree, facts: FileFacts, note: Note): void {
  const { types } = tree.names;
  if (!stringTypes.has(types))
    stringTypes.set(
      types,
      Array.from(types, (type) => STRING_NODE.test(type)),
    );
  const isString = stringTypes.get(types)!;
  const importLines = new Set(facts.imports.map(({ line }) => line));
  const listed = new Set(facts.publicNames);
  for (let row = 0; row < tree.nodeCount; row++) {
    if (!isString[tree.cell(row, TYPE)] || !(tree.cell(row, FLAGS) & NAMED)) continue;
    const [start, end] = [tree.cell(row, START), tree.cell(row, END)];
    const [, container, name] =
      (end - start <= MAX_STRING_LENGTH && NAME_IN_QUOTES.exec(tree.source.slice(start, end))) || [];
    if (name === undefined) continue;
    const line = tree.lineAt(start);
    if (!importLines.has(line) && !listed.has(name) && !isInType(tree, row))
      note(container ? `${container}.${name}` : name, line, isKey(tree.source, start, end) ? "key" : "string");
    row = tree.cell(row, AFTER) - 1;
  }
}

function isInType(tree: SyntaxTree, row: number): boolean {
  for (let depth = 0; depth < MAX_TYPE_DEPTH && row > 0; depth++)
    if (TYPE_NODE.test(tree.typeAt((row = tree.cell(row, PARENT))))) return true;
  return false;
}

/** `row["name"]` and `{"name": …}`, but not `handlers["name"]()`. */
function isKey(source: string, start: number, end: number): boolean {
  const [before, after] = [source.slice(Math.max(0, start - 2), start), source.slice(end, end + 3)];
  return /^(?::| ?=>)/.test(after) || (/[\w)\]]\[$/.test(before) && /^\](?!\()/.test(after));
}

/** What the parser made of a broken file cannot be trusted to hold every use, so its other words are kept too. */
function noteStrayWords(source: string, { sites, declarations, imports }: FileFacts, note: Note): void {
  const placed = new Set<string>();
  const locals = new Set<string>();
  for (const { line, column } of sites) placed.add(`${line} ${column}`);
  for (const { kind, name, symbol } of declarations) {
    if (symbol) placed.add(`${symbol.line} ${symbol.column}`);
    else if (kind === "parameter" || kind === "variable") locals.add(name);
  }
  const importLines = new Set(imports.map(({ line }) => line));
  source.split("\n").forEach((text, index) => {
    if (COMMENT_LINE.test(text) || importLines.has(index + 1)) return;
    for (const { 0: word, index: column } of text.matchAll(WORDS)) {
      const isLocal = locals.has(word) && text[column - 1] !== "." && text[column + word.length] !== "(";
      if (!isLocal && !placed.has(`${index + 1} ${column}`)) note(word, index + 1, "unparsed");
    }
  });
}
