import { isNeo4jConfigured } from "../export/neo4j/server";
import { architectureTools } from "./architecture";
import { changeTools } from "./changes";
import { graphTools } from "./graph";
import { historyTools } from "./history";
import { reviewTools } from "./review";
import { runtimeTools } from "./runtime";
import { searchTools } from "./search";
import { runCypher } from "./search/cypher";
import type { Tool } from "./tool";

export const CATALOGUE: readonly Tool[] = [
  ...graphTools,
  ...changeTools,
  ...reviewTools,
  ...searchTools,
  ...runtimeTools,
  ...architectureTools,
  ...historyTools,
];

/** The catalogue, and what the environment adds to it. */
export function availableTools(): readonly Tool[] {
  return isNeo4jConfigured() ? [...CATALOGUE, runCypher] : CATALOGUE;
}
