import type { Doubt, DoubtReason, EdgeKind } from "../model/graph";

/** Part of a snapshot's name. Raise it when the tables or the snapshot's framing change. */
export const FORMAT_VERSION = 5;

/**
 * A symbol's key is its file's key times this, plus a slot. So all that belongs to a file is one range of keys, and
 * an edge tells the files of its ends without a join.
 */
export const SLOTS_PER_FILE = 2 ** 21;
/** The slots from this one up are for routes, which come and go without their file being parsed. */
export const FIRST_ROUTE_SLOT = SLOTS_PER_FILE / 2;

/** An edge's `kind` is an index into this list, and its `evidence` one into `EVIDENCE_LEVELS`. */
export const EDGE_KINDS: readonly EdgeKind[] = ["calls", "references", "inherits", "overrides"];

/** A doubt's `use` and `reason` are indexes into these. */
export const DOUBT_USES: readonly Doubt["use"][] = ["unresolved", "call", "partly", "read", "keyword"];
export const DOUBT_REASONS: readonly DoubtReason[] = ["unknown", "returned", "limit", "overrides", "outside", "typed"];

export const TABLES = `
  CREATE TABLE files (
    key INTEGER PRIMARY KEY, path TEXT NOT NULL, language TEXT NOT NULL, hash TEXT NOT NULL, lines INTEGER NOT NULL,
    is_test INTEGER NOT NULL, status TEXT NOT NULL, problem TEXT, stamp TEXT NOT NULL
  );
  CREATE TABLE resolutions (
    file INTEGER PRIMARY KEY, digest TEXT NOT NULL, failure TEXT,
    resolved INTEGER NOT NULL, external INTEGER NOT NULL, unresolved INTEGER NOT NULL, package TEXT, outside_heirs TEXT
  );
  CREATE TABLE misses (file INTEGER PRIMARY KEY, json TEXT NOT NULL);
  CREATE TABLE wirings (file INTEGER PRIMARY KEY, json TEXT NOT NULL);
  CREATE TABLE links (name TEXT PRIMARY KEY, json TEXT NOT NULL);
  CREATE TABLE manifests (path TEXT PRIMARY KEY, text TEXT NOT NULL, stamp TEXT NOT NULL);
  CREATE TABLE symbols (
    key INTEGER PRIMARY KEY, position INTEGER NOT NULL, qualified_name TEXT NOT NULL, name TEXT NOT NULL,
    kind TEXT NOT NULL, parent INTEGER, line INTEGER NOT NULL, col INTEGER NOT NULL, start_line INTEGER NOT NULL,
    end_line INTEGER NOT NULL, signature TEXT, doc TEXT, complexity INTEGER, is_test INTEGER NOT NULL, hash TEXT NOT NULL,
    is_property INTEGER NOT NULL, path TEXT
  );
  CREATE TABLE edges (
    source INTEGER, kind INTEGER, line INTEGER, col INTEGER, target INTEGER, evidence INTEGER, channel TEXT,
    is_linked INTEGER,
    PRIMARY KEY (source, kind, line, col, target, evidence, is_linked)
  ) WITHOUT ROWID;
  CREATE TABLE imports (
    file INTEGER, position INTEGER, source INTEGER NOT NULL, specifier TEXT NOT NULL, name TEXT, alias TEXT,
    target INTEGER, broken INTEGER NOT NULL, line INTEGER NOT NULL, col INTEGER NOT NULL, type_only INTEGER NOT NULL,
    is_deferred INTEGER NOT NULL,
    PRIMARY KEY (file, position)
  ) WITHOUT ROWID;
  CREATE TABLE doubts (
    source INTEGER, position INTEGER, name TEXT NOT NULL, line INTEGER NOT NULL, col INTEGER NOT NULL,
    use INTEGER NOT NULL, reason INTEGER NOT NULL,
    PRIMARY KEY (source, position)
  ) WITHOUT ROWID;
`;

/** Made after the first bulk load, which is quicker than keeping them up during it. */
export const INDEXES = `
  CREATE INDEX symbols_by_name ON symbols (name);
  CREATE INDEX edges_by_target ON edges (target, kind);
  CREATE INDEX linked_edges ON edges (is_linked) WHERE is_linked = 1;
  CREATE INDEX routes ON symbols (kind) WHERE kind = 'route';
  CREATE INDEX imports_by_target ON imports (target) WHERE target IS NOT NULL;
  CREATE INDEX doubts_by_name ON doubts (name);
`;

export function fileKeyOf(symbolKey: number): number {
  return Math.floor(symbolKey / SLOTS_PER_FILE);
}

export function isRouteKey(symbolKey: number): boolean {
  return symbolKey % SLOTS_PER_FILE >= FIRST_ROUTE_SLOT;
}

/** The first and the last key that a symbol of the file can have. */
export function keyRange(fileKey: number): [number, number] {
  return [fileKey * SLOTS_PER_FILE, (fileKey + 1) * SLOTS_PER_FILE - 1];
}
