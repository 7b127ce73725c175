/**
 * The graph must load in milliseconds and change by one file at a time. It is a SQLite database in memory, saved whole,
 * in which all rows of a file are one range of integer keys. Rejected: a database on disk, which needs a native module,
 * and a lock between the editor and the command line.
 */
import { hash } from "node:crypto";
import { EVIDENCE_LEVELS, type FileResolution, type GraphFile, type GraphSymbol } from "../model/graph";
import { type WiredResolution, withOwnEdgesSettled } from "../model/wiring";
import { Database, type SqlValue } from "./database";
import { FileTable, type StoredFile, type SymbolKeys } from "./file-table";
import { LinkTable } from "./link-table";
import { asBytes, asNumbers, type SavedGraph } from "./saved-graph";
import { DOUBT_REASONS, DOUBT_USES, EDGE_KINDS, INDEXES, isRouteKey, keyRange, TABLES } from "./schema";
import { packUsages } from "./usage-table";

/** What parsing a file gives. */
export interface FileContent {
  symbols: GraphSymbol[];
  packedFacts: Uint8Array;
  mentions: Int32Array;
  spellings?: readonly number[];
}

export interface StoredManifest {
  text: string;
  stamp: string;
}

/** The graph's database, as the indexer writes it. `StoreReader` reads it. */
export class GraphStore {
  readonly database: Database;
  readonly files: FileTable;
  readonly links: LinkTable;
  /** Each file's facts and packed lists, and what else the resolver needs to go on. */
  readonly blobs: Map<string, Uint8Array>;
  readonly manifests = new Map<string, StoredManifest>();
  /** While a new store is first filled there is nothing to replace, and it has no indexes. */
  private filling: boolean;

  /** Without `saved` it is empty, and `finishFilling` must follow its first writes. */
  constructor(saved?: SavedGraph) {
    this.database = new Database(saved?.tables);
    this.blobs = new Map(saved?.blobs);
    this.filling = !saved;
    if (this.filling) this.database.script(`${TABLES} BEGIN;`);
    this.files = new FileTable(this.database);
    this.links = new LinkTable(this.database, this.files);
    for (const [path, text, stamp] of this.database.select<[string, string, string]>(
      "path, text, stamp",
      "manifests",
    )) {
      this.manifests.set(path, { text, stamp });
    }
  }

  finishFilling(): void {
    this.database.script(`${INDEXES} COMMIT;`);
    this.filling = false;
  }

  /** Nothing is rolled back: after a failure the store must be thrown away. */
  inOneTransaction(write: () => void): void {
    this.database.script("BEGIN");
    write();
    this.database.script("COMMIT");
  }

  /** Symbols that the file had before keep their keys, so other files' edges to them stay right. */
  putFile(file: GraphFile, stamp: string, content?: FileContent): void {
    const stored = this.files.put(file, stamp);
    if (!content) return this.clearContent(stored);
    this.blobs.set(`facts ${stored.key}`, content.packedFacts).set(`mentions ${stored.key}`, asBytes(content.mentions));
    this.blobs.set(`spellings ${stored.key}`, asBytes(Int32Array.from(content.spellings ?? [])));
    this.putSymbols(stored, content.symbols);
  }

  /** Of a source file or a manifest whose content is as it was. */
  restamp(path: string, stamp: string): void {
    const manifest = this.manifests.get(path);
    if (manifest) this.putManifest(path, { ...manifest, stamp });
    else this.files.put(this.files.get(path)!.file, stamp);
  }

  /** A source file or a manifest. */
  remove(path: string): void {
    if (this.manifests.delete(path)) this.database.run("DELETE FROM manifests WHERE path = ?", path);
    const stored = this.files.get(path);
    if (!stored) return;
    this.clearContent(stored);
    this.files.remove(stored);
  }

  putManifest(path: string, manifest: StoredManifest): void {
    this.manifests.set(path, manifest);
    this.database.put("manifests", [path, manifest.text, manifest.stamp]);
  }

  /**
   * Replaces a file's edges, unless they came out as they were. The symbols at their ends must be stored already.
   * @param failure Why resolving the file did not finish.
   */
  putResolution(path: string, wired: WiredResolution, failure?: string): void {
    const resolution = withOwnEdgesSettled(path, wired);
    const stored = this.files.get(path)!;
    this.links.setWiring(stored, resolution.wiring, this.filling);
    const tables = this.rowsOf(stored, resolution);
    const { resolved, external, unresolved } = resolution.tally;
    const summary = [
      failure ?? null,
      resolved,
      external,
      unresolved,
      resolution.package ? JSON.stringify(resolution.package) : null,
      resolution.outsideHeirs ? JSON.stringify(resolution.outsideHeirs) : null,
    ];
    const { usages = [], misses = [] } = resolution.members ?? {};
    this.blobs.set(`usages ${stored.key}`, packUsages(usages, this.keysFrom(stored)));
    const digest = hash("sha1", JSON.stringify([tables, summary, misses]), "base64");
    if (!this.filling) {
      const [known] = this.database.rows<[string]>("SELECT digest FROM resolutions WHERE file = ?", stored.key);
      if (known?.[0] === digest) return;
      this.clearResolution(stored);
    }
    this.database.put("resolutions", [stored.key, digest, ...summary]);
    if (misses.length > 0) this.database.put("misses", [stored.key, JSON.stringify(misses)]);
    for (const [table, rows] of Object.entries(tables)) for (const row of rows) this.database.put(table, row);
  }

  /** Undefined for a file that was skipped. */
  factsOf({ key }: StoredFile): Pick<FileContent, "packedFacts" | "mentions"> | undefined {
    const packedFacts = this.blobs.get(`facts ${key}`);
    return packedFacts && { packedFacts, mentions: asNumbers(this.blobs.get(`mentions ${key}`)!) };
  }

  numbersOf({ key }: StoredFile, part: "spellings" | "usages"): Int32Array {
    return asNumbers(this.blobs.get(`${part} ${key}`) ?? new Uint8Array());
  }

  export(): SavedGraph {
    return { tables: this.database.export(), blobs: new Map(this.blobs) };
  }

  private putSymbols(stored: StoredFile, symbols: GraphSymbol[]): void {
    const before = this.files.symbolKeys(stored);
    const after: SymbolKeys = { keyById: new Map(), idByKey: new Map() };
    for (const [key, id] of before.idByKey) {
      if (!isRouteKey(key)) continue;
      after.keyById.set(id, key);
      after.idByKey.set(key, id);
    }
    let [freeKey] = keyRange(stored.key);
    symbols.forEach((symbol, position) => {
      while (before.idByKey.has(freeKey)) freeKey++;
      const known = before.keyById.get(symbol.id);
      const key = known === undefined || isRouteKey(known) ? freeKey++ : known;
      after.keyById.set(symbol.id, key);
      after.idByKey.set(key, symbol.id);
      const { qualifiedName, name, kind, line, column, startLine, endLine } = symbol;
      const parent = symbol.parent === undefined ? null : after.keyById.get(symbol.parent)!;
      const details = [symbol.signature ?? null, symbol.doc ?? null, symbol.complexity ?? null];
      const place = [parent, line, column, startLine, endLine];
      const marks = [Number(symbol.isTest), symbol.hash, Number(symbol.isProperty === true)];
      const row = [key, position, qualifiedName, name, kind, ...place, ...details, ...marks, symbol.path ?? null];
      this.database.put("symbols", row);
    });
    for (const key of before.idByKey.keys()) {
      if (!after.idByKey.has(key)) this.database.run("DELETE FROM symbols WHERE key = ?", key);
    }
    stored.symbols = after;
  }

  /** Most ends of a file's edges are its own symbols. */
  private keysFrom(stored: StoredFile): (id: string) => number {
    const own = this.files.symbolKeys(stored).keyById;
    return (id) => {
      const key = own.get(id) ?? this.files.keyOf(id);
      if (key === undefined) throw new Error(`an edge ends at ${id}, which is no symbol`);
      return key;
    };
  }

  private rowsOf(stored: StoredFile, resolution: FileResolution): Record<string, SqlValue[][]> {
    const keyOf = this.keysFrom(stored);
    return {
      edges: resolution.edges.map(({ from, kind, line, column, to, evidence, channel }) => [
        keyOf(from),
        EDGE_KINDS.indexOf(kind),
        line,
        column,
        keyOf(to),
        EVIDENCE_LEVELS.indexOf(evidence),
        channel ?? null,
        0,
      ]),
      imports: resolution.imports.map((edge, position) => [
        stored.key,
        position,
        keyOf(edge.from),
        edge.specifier,
        edge.name ?? null,
        edge.alias ?? null,
        edge.target === undefined ? null : (this.files.get(edge.target)?.key ?? null),
        Number(edge.broken),
        edge.line,
        edge.column,
        Number(edge.typeOnly),
        Number(edge.deferred),
      ]),
      doubts: resolution.doubts.map((call, position) => [
        keyOf(call.from),
        position,
        call.name,
        call.line,
        call.column,
        DOUBT_USES.indexOf(call.use),
        DOUBT_REASONS.indexOf(call.reason),
      ]),
    };
  }

  private clearContent(stored: StoredFile): void {
    if (this.filling) return;
    this.putSymbols(stored, []);
    this.links.setWiring(stored, undefined, false);
    for (const part of ["facts", "mentions", "spellings", "usages"]) this.blobs.delete(`${part} ${stored.key}`);
    this.clearResolution(stored);
  }

  private clearResolution({ key }: StoredFile): void {
    this.database.run("DELETE FROM edges WHERE source BETWEEN ? AND ? AND is_linked = 0", ...keyRange(key));
    this.database.run("DELETE FROM doubts WHERE source BETWEEN ? AND ?", ...keyRange(key));
    this.database.run("DELETE FROM imports WHERE file = ?", key);
    this.database.run("DELETE FROM misses WHERE file = ?", key);
    this.database.run("DELETE FROM resolutions WHERE file = ?", key);
  }
}
