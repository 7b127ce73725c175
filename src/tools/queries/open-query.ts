// What run_sql and run_cypher share: their limits and the shape of their answers.
import { z } from "zod";
import { counted, formatNumber } from "../../model/wording";
import { SQL_LIMITS } from "../../sql/run-query";
import type { ToolResult } from "../tool";

export const DEFAULT_ROWS = 1000;
export const DEFAULT_TIMEOUT_SECONDS = 30;
const LONGEST_TIMEOUT_SECONDS = 600;
const LONGEST_QUERY = 100_000;

export const statementArgument = z.string().min(1).max(LONGEST_QUERY);

export const limitArguments = {
  row_limit: z.int().min(1).default(DEFAULT_ROWS),
  offset: z.int().min(0).default(0),
  timeout_seconds: z.number().positive().max(LONGEST_TIMEOUT_SECONDS).default(DEFAULT_TIMEOUT_SECONDS),
};

interface Rows<Row> {
  columns: string[];
  rows: Row[];
}

export function presentRows<Row>(
  {
    columns,
    rows,
    hasMore,
    cutCells,
    warnings,
  }: Rows<Row> & { hasMore: boolean; cutCells: number; warnings: string[] },
  offset: number,
): ToolResult<Rows<Row>> {
  if (hasMore)
    warnings.push("There are more rows. Pass meta.next_offset as offset, raise row_limit, or narrow the query.");
  if (cutCells > 0)
    warnings.push(`Cut to ${formatNumber(SQL_LIMITS.cellCharacters)} characters: ${counted(cutCells, "value")}.`);
  // `rows` comes first, as the list that `count` speaks of.
  return {
    data: { rows, columns },
    count: rows.length,
    truncated: hasMore || cutCells > 0,
    warnings,
    meta: hasMore ? { next_offset: offset + rows.length } : {},
  };
}
