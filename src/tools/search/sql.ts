import { z } from "zod";
import { projectName } from "../../analysis/overview";
import { runOpenQuery } from "../../analysis/search/open-query";
import { SQL_EXAMPLES } from "../../analysis/search/sql-examples";
import { SCHEMA_VERSION, VIEWS } from "../../analysis/search/sql-views";
import { counted, formatNumber } from "../../model/wording";
import { SQL_LIMITS } from "../../search/sql/run-query";
import type { Parameter } from "../../search/sql/statement";
import { defineTool } from "../tool";

const DEFAULT_ROWS = 1000;
const DEFAULT_TIMEOUT_SECONDS = 30;
const LONGEST_TIMEOUT_SECONDS = 600;
const LONGEST_QUERY = 100_000;

const RULES = [
  "One statement in SQLite's dialect: SELECT, WITH, VALUES, EXPLAIN, or a PRAGMA that describes a table.",
  "Writes, ATTACH and other pragmas are refused. The query runs on a throwaway copy, never on the live graph.",
  "Pass values in params: an object for :name, a list for ?. :project is the project's name.",
  `It returns ${formatNumber(DEFAULT_ROWS)} rows unless row_limit says otherwise, and sets meta.truncated if there are more.`,
  `It is stopped after ${DEFAULT_TIMEOUT_SECONDS} s unless timeout_seconds says otherwise, or at ${SQL_LIMITS.memoryMb} MB of memory.`,
  "Flags are 0 or 1. Blobs come as hex, and integers past 2^53 as text.",
];

export const describeSchema = defineTool({
  name: "describe_schema",
  description: "The views, rules and example queries for run_sql. Call it before writing SQL.",
  input: z.object({}),
  run: (_, { project }) => ({
    data: {
      project: projectName(project),
      schema_version: SCHEMA_VERSION,
      views: VIEWS.map(({ name, description, columns }) => ({ name, description, columns })),
      rules: RULES,
      examples: SQL_EXAMPLES,
    },
  }),
});

const isParameter = (value: unknown): boolean => value === null || typeof value !== "object";

export const runSql = defineTool({
  name: "run_sql",
  description:
    "One read-only SQLite query over files, symbols, calls, imports, tests and commits. Use for a question that no " +
    "other tool answers; see describe_schema.",
  input: z.object({
    query: z.string().min(1).max(LONGEST_QUERY),
    params: z
      .union([z.record(z.string(), z.unknown()), z.array(z.unknown())])
      .refine((params) => Object.values(params).every(isParameter), "a value must be text, a number, a boolean or null")
      .optional(),
    row_limit: z.int().min(1).default(DEFAULT_ROWS),
    offset: z.int().min(0).default(0),
    timeout_seconds: z.number().positive().max(LONGEST_TIMEOUT_SECONDS).default(DEFAULT_TIMEOUT_SECONDS),
  }),
  async run(
    { query, params = {}, row_limit: rowLimit, offset, timeout_seconds: timeoutSeconds },
    { project, signal, onProgress },
  ) {
    const options = {
      params: params as Record<string, Parameter> | Parameter[],
      rowLimit,
      offset,
      timeoutSeconds,
      signal,
      onProgress,
    };
    const { columns, rows, hasMore, cutCells, warnings } = await runOpenQuery(project, query, options);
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
  },
});
