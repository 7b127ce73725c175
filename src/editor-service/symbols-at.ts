/** What the cursor points at. A name that is not known stays unknown: no neighbour ever answers in its place. */
import type { Project } from "../graph/project";
import { isTemplate } from "../languages/registry";
import type { GraphSymbol } from "../model/graph";
import { BufferLines } from "./buffer-lines";
import { isIndexedText, symbolsInBuffer } from "./buffer-symbols";
import { EditorCell } from "./notebook-cells";
import type { QueryContext } from "./protocol";

export interface Cursor {
  file: string;
  /** The editor's text, which may be unsaved. */
  text: string;
  /** In a notebook: the index of the cell whose text and line these are. */
  cell?: number;
  /** From 1. */
  line: number;
  /** The word under the cursor, and its column. */
  word?: Word;
}

interface Word {
  text: string;
  column: number;
}

export interface SymbolsAtCursor {
  symbols: GraphSymbol[];
  /** The cursor is on a name whose meaning is unknown, so these only share it. */
  byNameOnly: boolean;
  /** Left out where the word at the cursor does not stand for them. */
  on?: "definition" | "use";
  /** With `byNameOnly`, the function or class around the cursor, for the user to choose instead. */
  around?: GraphSymbol;
  /** The name of what the cursor is on or in, which the graph learns of when the file is saved. */
  unsaved?: string;
}

/** The targets of a call or import, a definition, or for a word that names nothing the code around the cursor. */
export async function symbolsAt({ project }: QueryContext, given: Cursor): Promise<SymbolsAtCursor> {
  const cursor = inSavedFile(project, given);
  if (!cursor) return { symbols: [], byNameOnly: false, unsaved: given.word?.text ?? "This line" };
  const { file, text, line, word } = cursor;
  const { graph } = project;
  const inBuffer = holding(await symbolsInBuffer(project, file, text), line);
  const indexed = graph.file(file);
  if (!indexed || indexed.status === "skipped") return { symbols: [], byNameOnly: false };
  const inGraph = (found: GraphSymbol[], on?: "definition"): SymbolsAtCursor => {
    const symbols = found.flatMap(({ id }) => graph.symbol(id) ?? []);
    return { symbols, byNameOnly: false, on, unsaved: symbols.length === 0 ? found[0]?.qualifiedName : undefined };
  };
  const around = inGraph(inBuffer.filter(({ kind }) => kind !== "variable").slice(-1));
  if (!word) return around;

  const defined = inBuffer.filter(
    (each) => each.line === line && each.column === word.column && each.name === word.text,
  );
  if (defined.length > 0) return inGraph(defined, "definition");
  const code = text.split(/\r\n?|\n/)[line - 1] ?? "";
  const place = indexedPlace(project, cursor, code, word);
  // In a function that is new, a line that looks like an old one may mean anything.
  const symbols = place && !around.unsaved ? targetsAt(project, file, place) : [];
  if (symbols.length > 0) return { symbols, byNameOnly: false, on: "use" };

  const namesakes = graph.symbolsNamed(word.text);
  const isName =
    /(?:\.|::|->|@)$/.test(code.slice(0, word.column)) ||
    /^(?:!|\?\.|<[^()]*>)?\(/.test(code.slice(word.column + word.text.length)) ||
    namesakes.some(({ kind }) => kind !== "variable" && kind !== "module") ||
    graph.importsIn(file).some(({ alias, name, specifier }) => (alias ?? name ?? specifier) === word.text) ||
    (place !== undefined && isUnresolvedCall(project, file, place));
  if (!isName) return around;
  return { symbols: namesakes, byNameOnly: true, around: around.symbols.find(({ kind }) => kind !== "module") };
}

/** Undefined in a line of a cell that is not saved. */
function inSavedFile(project: Project, cursor: Cursor): Cursor | undefined {
  const { file, text, line, word } = cursor;
  if (cursor.cell === undefined) return cursor;
  const cell = new EditorCell(project, file, cursor.cell, text);
  const place = cell.toFile(line, word?.column ?? 0);
  return place && { file, text: cell.saved, line: place.line, word: word && { text: word.text, column: place.column } };
}

/** A word in the text that the graph was built from. */
interface Place extends Word {
  line: number;
  code: string;
}

/** Undefined unless the line is as it was up to the end of the word, indentation aside. */
function indexedPlace(project: Project, { file, text, line }: Cursor, code: string, word: Word): Place | undefined {
  if (isIndexedText(project, file, text)) return { ...word, line, code };
  const saved = project.readSource(file);
  const indexedLine = isIndexedText(project, file, saved) ? new BufferLines(saved, text).toIndexed(line) : undefined;
  if (indexedLine === undefined) return undefined;
  const old = saved.split("\n")[indexedLine - 1]!;
  const column = word.column + old.search(/\S/) - code.search(/\S/);
  const end = column + word.text.length;
  const isSame = old.slice(0, end).trimStart() === code.slice(0, word.column).trimStart() + word.text;
  return isSame && !/^[\p{L}\p{N}_$]/u.test(old.slice(end))
    ? { text: word.text, column, line: indexedLine, code: old }
    : undefined;
}

function targetsAt({ graph, runtime }: Project, file: string, { text, line, column, code }: Place): GraphSymbol[] {
  const around = holding(graph.symbolsIn(file), line);
  const known = (ends: readonly { to: string }[]): GraphSymbol[] =>
    [...new Set(ends.map(({ to }) => to))].flatMap((id) => graph.symbol(id) ?? []);
  const hasName = ({ name }: GraphSymbol): boolean => name === text;
  const edges = around
    .flatMap(({ id }) => graph.edgesFrom(id))
    .filter((edge) => edge.line === line && edge.evidence !== "guess" && edge.kind !== "overrides");
  const here = edges.filter((edge) => edge.column === column);
  // A trace has no columns, and an edge may start before its name. Either is this word's only if the line has it once.
  const isAlone = code.split(/[^\p{L}\p{N}_$]+/u).filter((each) => each === text).length <= 1;
  const observed = around.flatMap(({ id }) => runtime.callsFrom(id)).filter((call) => isAlone && call.line === line);
  const imports = graph.importsIn(file).filter((edge) => edge.line === line && (edge.alias ?? edge.name) === text);
  const candidates = [
    known([...here, ...observed]).filter(hasName),
    // A constructor, an alias or a callback goes by another name at its call.
    known(here.filter(({ channel }) => !channel || (channel === "template" && isTemplate(file)))),
    isAlone ? known(edges).filter(hasName) : [],
    imports.flatMap(({ target, name }) => graph.symbolsIn(target ?? "").filter((each) => each.qualifiedName === name)),
  ];
  return candidates.find((symbols) => symbols.length > 0) ?? [];
}

function isUnresolvedCall({ graph }: Project, file: string, { text, line }: Place): boolean {
  const calls = holding(graph.symbolsIn(file), line).flatMap(({ id }) => graph.unresolvedFrom(id));
  return calls.some((call) => call.line === line && call.name === text);
}

function holding(symbols: GraphSymbol[], line: number): GraphSymbol[] {
  return symbols.filter(({ kind, startLine, endLine }) => kind === "module" || (startLine <= line && line <= endLine));
}
