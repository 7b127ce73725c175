import { EVIDENCE_LEVELS } from "../model/graph";
import type { FileWiring, Links } from "../model/wiring";
import type { Database, SqlValue } from "./database";
import type { FileTable, StoredFile } from "./file-table";
import { EDGE_KINDS, FIRST_ROUTE_SLOT, isRouteKey, keyRange } from "./schema";

/**
 * Each file's wiring, and what the linker made of it. Routes and their edges stand among the other symbols and edges,
 * but belong to no one file's resolution, since a prefix in one file names a route in another.
 */
export class LinkTable {
  /** Some file's wiring has changed since `put`. */
  isStale = false;
  private parsed: Map<string, FileWiring> | undefined;

  constructor(
    private readonly database: Database,
    private readonly files: FileTable,
  ) {}

  setWiring({ key, file }: StoredFile, wiring: FileWiring | undefined, isNew: boolean): void {
    const json = wiring && JSON.stringify(wiring);
    const known = isNew
      ? undefined
      : this.database.rows<[string]>("SELECT json FROM wirings WHERE file = ?", key)[0]?.[0];
    if (json === known) return;
    this.isStale = true;
    if (json === undefined) this.database.run("DELETE FROM wirings WHERE file = ?", key);
    else this.database.run("INSERT OR REPLACE INTO wirings VALUES (?, ?)", key, json);
    if (wiring) this.parsed?.set(file.path, wiring);
    else this.parsed?.delete(file.path);
  }

  wirings(): ReadonlyMap<string, FileWiring> {
    return (this.parsed ??= new Map(
      this.database
        .rows<[number, string]>("SELECT file, json FROM wirings")
        .map(([key, json]) => [this.files.withKey(key)!.file.path, JSON.parse(json) as FileWiring]),
    ));
  }

  /** Writes only the rows that differ. */
  put({ symbols, edges, entries, uses }: Links): void {
    const { database, files } = this;
    const gone = new Set(database.select<[number]>("key", "symbols WHERE kind = 'route'").map(([key]) => key));
    for (const [position, { id, file, name, line, column, startLine, endLine, hash }] of symbols.entries()) {
      const stored = files.get(file)!;
      const { keyById, idByKey } = files.symbolKeys(stored);
      let key = keyById.get(id);
      if (key === undefined) for (key = keyRange(stored.key)[0] + FIRST_ROUTE_SLOT; idByKey.has(key);) key++;
      // A test with the route's title keeps the id.
      if (!isRouteKey(key)) continue;
      keyById.set(id, key);
      idByKey.set(key, id);
      gone.delete(key);
      const place = [keyById.get(file)!, line, column, startLine, endLine];
      database.put("symbols", [
        key,
        FIRST_ROUTE_SLOT + position,
        name,
        name,
        "route",
        ...place,
        name,
        null,
        null,
        0,
        hash,
        0,
        null,
      ]);
    }
    for (const key of gone) {
      files.forgetSymbol(key);
      database.run("DELETE FROM symbols WHERE key = ?", key);
    }

    const columns = "source, kind, line, col, target, evidence, channel";
    const stale = new Map(
      database.select<SqlValue[]>(columns, "edges WHERE is_linked = 1").map((row) => [row.join(), row]),
    );
    const fresh = edges
      .map(({ from, kind, line, column, to, evidence, channel }): SqlValue[] => {
        const [source, target] = [files.keyOf(from) ?? null, files.keyOf(to) ?? null];
        return [
          source,
          EDGE_KINDS.indexOf(kind),
          line,
          column,
          target,
          EVIDENCE_LEVELS.indexOf(evidence),
          channel ?? null,
        ];
      })
      .filter((row) => row[0] !== null && row[4] !== null && !stale.delete(row.join()));
    const sameRow =
      "source = ? AND kind = ? AND line = ? AND col = ? AND target = ? AND evidence = ? AND is_linked = 1";
    for (const row of stale.values()) database.run(`DELETE FROM edges WHERE ${sameRow}`, ...row.slice(0, -1));
    for (const row of fresh) database.put("edges", [...row, 1]);

    for (const [name, list] of Object.entries({ entries, uses }))
      database.run("INSERT OR REPLACE INTO links VALUES (?, ?)", name, JSON.stringify(list));
    this.isStale = false;
  }

  read<Part extends "entries" | "uses">(part: Part): Links[Part] {
    const json = this.database.rows<[string]>("SELECT json FROM links WHERE name = ?", part)[0]?.[0];
    return JSON.parse(json ?? "[]") as Links[Part];
  }
}
