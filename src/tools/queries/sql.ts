import { z } from "zod";
import { projectName } from "../../graph/overview";
import { runOpenQuery } from "../../sql/open-query";
import { SQL_EXAMPLES } from "../../sql/examples";
import { SCHEMA_VERSION, VIEWS } from "../../sql/views";
import { isNeo4jConfigured } from "../../export/neo4j/server";
import { formatNumber } from "../../model/wording";
import { SQL_LIMITS } from "../../sql/run-query";
import type { Parameter } from "../../sql/statement";
import { defineTool } from "../tool";
import { NEO4J_SCHEMA } from "./cypher";
import { DEFAULT_ROWS, DEFAULT_TIMEOUT_SECONDS, limitArguments, presentRows, statementArgument } from "./open-query";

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
      ...(isNeo4jConfigured() && { neo4j: NEO4J_SCHEMA }),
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
    query: statementArgument,
    params: z
      .union([z.record(z.string(), z.unknown()), z.array(z.unknown())])
      .refine((params) => Object.values(params).every(isParameter), "a value must be text, a number, a boolean or null")
      .optional(),
    ...limitArguments,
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
    return presentRows(await runOpenQuery(project, query, options), offset);
  },
});
