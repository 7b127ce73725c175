/**
 * Agents, the command line and the editor ask the same questions. Each is declared once, as a name, a schema and a
 * handler, and every face and the reference are derived from this list, so none can fall behind another.
 */
import { isNeo4jConfigured } from "../export/neo4j/server";
import { architectureTools } from "./architecture";
import { changeTools } from "./changes";
import { graphTools } from "./graph";
import { historyTools } from "./history";
import { runtimeTools } from "./runtime";
import { discoveryTools } from "./discovery";
import { runCypher } from "./queries/cypher";
import { describeSchema, runSql } from "./queries/sql";
import type { Tool } from "./tool";

export const CATALOGUE: readonly Tool[] = [
  ...graphTools,
  ...changeTools,
  ...discoveryTools,
  describeSchema,
  runSql,
  ...runtimeTools,
  ...architectureTools,
  ...historyTools,
];

/** The catalogue, and what the environment adds to it. */
export function availableTools(): readonly Tool[] {
  return isNeo4jConfigured() ? [...CATALOGUE, runCypher] : CATALOGUE;
}
