/** How a framework keeps a database in step with its models. Review compares the two. */
import type { Expr, FileFacts, Site } from "../model/facts";

export interface ReadFile {
  path: string;
  facts: FileFacts;
  lines: readonly string[];
}

/** What the database is told of a field. A part that the source does not settle is left out. */
export type Column = Record<string, string | undefined>;

export interface Migrations {
  /** The command that writes one. */
  command: string;
  isMigration(path: string): boolean;
  serves(migration: string, modelFile: string): boolean;
  /** @param spell gives the dotted path that an expression names through imports */
  columnOf(made: Site, file: ReadFile, spell: (expr: Expr) => string | undefined): Column | undefined;
  /** What the files leave in the database. `null` is a column that they never make, and undefined one that they may. */
  replay(files: readonly ReadFile[]): (model: string, field: string) => Column | null | undefined;
}
