import { compareText } from "../model/collections";
import { type GraphFile, symbolId } from "../model/graph";
import type { Database } from "./database";
import { fileKeyOf, keyRange } from "./schema";

export interface StoredFile {
  readonly key: number;
  readonly file: GraphFile;
  /** What the source said of the file when it was read. An equal stamp means equal content, unless it is empty. */
  stamp: string;
  /** Loaded on first use. */
  symbols?: SymbolKeys;
}

export interface SymbolKeys {
  keyById: Map<string, number>;
  idByKey: Map<number, string>;
}

type FileRow = [number, string, string, string, number, number, GraphFile["status"], string | null, string];

/** The `files` table, held in memory too, and the way between symbol ids and the keys that rows use. */
export class FileTable {
  private readonly byPath = new Map<string, StoredFile>();
  private readonly byKey = new Map<number, StoredFile>();
  private sorted: StoredFile[] | undefined;
  private nextKey = 0;

  constructor(private readonly database: Database) {
    const columns = "key, path, language, hash, lines, is_test, status, problem, stamp";
    for (const row of database.select<FileRow>(columns, "files")) {
      const [key, path, language, hash, lines, isTest, status, problem, stamp] = row;
      const file: GraphFile = { path, language, hash, lines, isTest: isTest === 1, status };
      if (problem !== null) file.problem = problem;
      this.remember({ key, file, stamp });
    }
  }

  get(path: string): StoredFile | undefined {
    return this.byPath.get(path);
  }

  withKey(key: number): StoredFile | undefined {
    return this.byKey.get(key);
  }

  /** By path. */
  all(): readonly StoredFile[] {
    return (this.sorted ??= [...this.byPath.values()].sort((a, b) => compareText(a.file.path, b.file.path)));
  }

  /** A known path keeps its key. */
  put(file: GraphFile, stamp: string): StoredFile {
    const known = this.byPath.get(file.path);
    const symbols = known ? known.symbols : { keyById: new Map(), idByKey: new Map() };
    const stored = { key: known?.key ?? this.nextKey, file, stamp, symbols };
    const { path, language, hash, lines, isTest, status, problem = null } = file;
    this.database.put("files", [stored.key, path, language, hash, lines, Number(isTest), status, problem, stamp]);
    this.remember(stored);
    return stored;
  }

  remove({ key, file }: StoredFile): void {
    this.database.run("DELETE FROM files WHERE key = ?", key);
    this.byPath.delete(file.path);
    this.byKey.delete(key);
    this.sorted = undefined;
  }

  symbolKeys(stored: StoredFile): SymbolKeys {
    if (stored.symbols) return stored.symbols;
    const symbols: SymbolKeys = { keyById: new Map(), idByKey: new Map() };
    const range = keyRange(stored.key);
    const rows = this.database.select<[number, string]>(
      "key, qualified_name",
      "symbols WHERE key BETWEEN ? AND ?",
      ...range,
    );
    for (const [key, qualifiedName] of rows) {
      const id = symbolId(stored.file.path, qualifiedName);
      symbols.keyById.set(id, key);
      symbols.idByKey.set(key, id);
    }
    return (stored.symbols = symbols);
  }

  keyOf(id: string): number | undefined {
    // A path may itself hold `::`, so every place where the path could end is tried.
    for (let end = id.indexOf("::"); ; end = id.indexOf("::", end + 1)) {
      const stored = this.byPath.get(end < 0 ? id : id.slice(0, end));
      const key = stored && this.symbolKeys(stored).keyById.get(id);
      if (key !== undefined || end < 0) return key;
    }
  }

  idOf(symbolKey: number): string | undefined {
    const stored = this.byKey.get(fileKeyOf(symbolKey));
    return stored && this.symbolKeys(stored).idByKey.get(symbolKey);
  }

  forgetSymbol(symbolKey: number): void {
    const symbols = this.byKey.get(fileKeyOf(symbolKey))?.symbols;
    const id = symbols?.idByKey.get(symbolKey);
    if (id !== undefined && symbols!.keyById.get(id) === symbolKey) symbols!.keyById.delete(id);
    symbols?.idByKey.delete(symbolKey);
  }

  private remember(stored: StoredFile): void {
    this.byPath.set(stored.file.path, stored);
    this.byKey.set(stored.key, stored);
    this.nextKey = Math.max(this.nextKey, stored.key + 1);
    this.sorted = undefined;
  }
}
