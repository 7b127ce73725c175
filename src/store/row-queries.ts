import type { Channel } from "../model/channels";
import { compareText } from "../model/collections";
import {
  type Doubt,
  EVIDENCE_LEVELS,
  type GraphSymbol,
  type ImportEdge,
  type StaticEdge,
  symbolId,
  type SymbolKind,
} from "../model/graph";
import type { SqlValue } from "./database";
import type { GraphStore } from "./graph-store";
import { DOUBT_REASONS, DOUBT_USES, EDGE_KINDS, fileKeyOf } from "./schema";

type Text = string | null;
type Place = [line: number, column: number];
type SymbolHead = [key: number, position: number, qualifiedName: string, name: string, kind: SymbolKind];
type SymbolDetails = [
  signature: Text,
  doc: Text,
  complexity: number | null,
  isTest: number,
  hash: string,
  isProperty: number,
  path: Text,
];
type SymbolRow = [...SymbolHead, parent: number | null, ...Place, start: number, end: number, ...SymbolDetails];
type EdgeRow = [source: number, ...Place, kind: number, target: number, evidence: number, channel: Channel | null];
type ImportNames = [specifier: string, name: Text, alias: Text];
type ImportFlags = [broken: number, typeOnly: number, deferred: number];
type ImportRow = [source: number, position: number, ...ImportNames, target: number | null, ...Place, ...ImportFlags];

function pathOf(store: GraphStore, symbolKey: number): string {
  return store.files.withKey(fileKeyOf(symbolKey))!.file.path;
}

/** Rows that start with a symbol's key and a position, in the order of their file's path and then of that position. */
function inFileOrder<Row extends [number, number, ...SqlValue[]]>(store: GraphStore, rows: Row[]): Row[] {
  return rows.sort((a, b) => compareFiles(store, a[0], b[0]) || a[1] - b[1]);
}

function compareFiles(store: GraphStore, a: number, b: number): number {
  return fileKeyOf(a) === fileKeyOf(b) ? 0 : compareText(pathOf(store, a), pathOf(store, b));
}

export function selectSymbols(store: GraphStore, where: string, ...parameters: SqlValue[]): GraphSymbol[] {
  const columns = `key, position, qualified_name, name, kind, parent, line, col, start_line, end_line,
    signature, doc, complexity, is_test, hash, is_property, path`;
  const rows = store.database.select<SymbolRow>(columns, `symbols WHERE ${where}`, ...parameters);
  return inFileOrder(store, rows).map((row) => {
    const [key, , qualifiedName, name, kind, parent, line, column, startLine, endLine, ...details] = row;
    const [signature, doc, complexity, test, hash, isProperty, path] = details;
    const file = pathOf(store, key);
    const [id, isTest] = [symbolId(file, qualifiedName), test === 1];
    const symbol: GraphSymbol = { id, name, qualifiedName, kind, file, line, column, startLine, endLine, isTest, hash };
    if (parent !== null) symbol.parent = store.files.idOf(parent)!;
    if (signature !== null) symbol.signature = signature;
    if (doc !== null) symbol.doc = doc;
    if (complexity !== null) symbol.complexity = complexity;
    if (isProperty === 1) symbol.isProperty = true;
    if (path !== null) symbol.path = path;
    return symbol;
  });
}

export function selectSymbolNames(store: GraphStore): Pick<GraphSymbol, "id" | "name" | "kind" | "path">[] {
  const rows = store.database.select<[...SymbolHead, Text]>(
    "key, position, qualified_name, name, kind, path",
    "symbols",
  );
  return inFileOrder(store, rows).map(([key, , qualifiedName, name, kind, path]) => {
    return { id: symbolId(pathOf(store, key), qualifiedName), name, kind, path: path ?? undefined };
  });
}

export function selectEdges(store: GraphStore, where: string, ...parameters: SqlValue[]): StaticEdge[] {
  const idOf = (key: number): string => store.files.idOf(key)!;
  const columns = "source, line, col, kind, target, evidence, channel";
  const rows = store.database.select<EdgeRow>(columns, `edges WHERE ${where}`, ...parameters);
  // Keys depend on the order of past edits, so they never decide the order.
  rows.sort(
    (a, b) =>
      compareFiles(store, a[0], b[0]) ||
      a[1] - b[1] ||
      a[2] - b[2] ||
      a[3] - b[3] ||
      compareText(idOf(a[4]), idOf(b[4])) ||
      compareText(idOf(a[0]), idOf(b[0])) ||
      a[5] - b[5],
  );
  return rows.map(([source, line, column, kind, target, level, channel]) => {
    const evidence = EVIDENCE_LEVELS[level]!;
    const edge: StaticEdge = { kind: EDGE_KINDS[kind]!, from: idOf(source), to: idOf(target), line, column, evidence };
    if (channel !== null) edge.channel = channel;
    return edge;
  });
}

export function selectImports(store: GraphStore, where: string, ...parameters: SqlValue[]): ImportEdge[] {
  const columns = "source, position, specifier, name, alias, target, line, col, broken, type_only, is_deferred";
  const rows = store.database.select<ImportRow>(columns, `imports WHERE ${where}`, ...parameters);
  return inFileOrder(store, rows).map(([source, , specifier, name, alias, target, line, column, ...flags]) => {
    const [file, from] = [pathOf(store, source), store.files.idOf(source)!];
    const [broken, typeOnly, deferred] = [flags[0] === 1, flags[1] === 1, flags[2] === 1];
    const edge: ImportEdge = { file, from, specifier, broken, line, column, typeOnly, deferred };
    if (name !== null) edge.name = name;
    if (alias !== null) edge.alias = alias;
    if (target !== null) edge.target = store.files.withKey(target)?.file.path;
    return edge;
  });
}

export function selectDoubts(store: GraphStore, where: string, ...parameters: SqlValue[]): Doubt[] {
  type Row = [source: number, position: number, name: string, ...Place, use: number, reason: number];
  const columns = "source, position, name, line, col, use, reason";
  const rows = store.database.select<Row>(columns, `doubts WHERE ${where}`, ...parameters);
  rows.sort((a, b) => compareFiles(store, a[0], b[0]) || a[3] - b[3] || a[4] - b[4] || a[1] - b[1]);
  return rows.map(([source, , name, line, column, use, reason]) => {
    return {
      from: store.files.idOf(source)!,
      name,
      line,
      column,
      use: DOUBT_USES[use]!,
      reason: DOUBT_REASONS[reason]!,
    };
  });
}
