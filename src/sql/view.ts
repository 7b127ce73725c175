import type { Cell, Table } from "./run-query";
import type { HistoryView } from "../history/project-history";
import type { Project } from "../graph/project";

type Value = string | number | boolean | null | undefined;
type Column<Row> = [type: "TEXT" | "INTEGER" | "REAL", read: (row: Row) => Value, note?: string];

export interface View {
  name: string;
  description: string;
  needsHistory: boolean;
  columns: { name: string; type: string; description?: string }[];
  empty: Table;
  fill(project: Project, history: HistoryView | undefined): Table;
}

/** Declares a view once, for both its documentation and its rows. */
export function view<Row>(
  name: string,
  description: string,
  {
    rows,
    indexed = [],
    needsHistory = false,
  }: {
    rows: (project: Project, history: HistoryView | undefined) => readonly Row[];
    indexed?: string[];
    needsHistory?: boolean;
  },
  columns: Record<string, Column<Row>>,
): View {
  const entries = Object.entries(columns);
  const cell = (value: Value): Cell => (typeof value === "boolean" ? Number(value) : (value ?? null));
  const empty: Table = { name, indexed, columns: entries.map(([column, [type]]) => [column, type]), rows: [] };
  return {
    name,
    empty,
    description,
    needsHistory,
    columns: entries.map(([column, [type, , note]]) => ({ name: column, type, description: note })),
    fill: (project, history) => ({
      ...empty,
      rows: rows(project, history).map((row) => entries.map(([, [, read]]) => cell(read(row)))),
    }),
  };
}
