import { z } from "zod";
import { projectName } from "../../graph/overview";
import { runCypherQuery } from "../../export/neo4j/cypher";
import { CYPHER_EXAMPLES, LABELS, PROJECT_PROPERTIES, RELATIONSHIPS } from "../../export/neo4j/schema";
import { defineTool } from "../tool";
import { limitArguments, presentRows, statementArgument } from "./open-query";

/** What describe_schema adds where a server is configured. */
export const NEO4J_SCHEMA = {
  labels: { Project: PROJECT_PROPERTIES, ...LABELS },
  relationships: RELATIONSHIPS,
  rules: [
    "For run_cypher. The server holds each project as of its last `callweave push`, without guesses.",
    "Every node but Project has a project property. $project is this project's name; leave it out to ask across projects.",
    "One statement that reads. Writes, LOAD CSV, procedures and plug-in functions are refused; CALL { … } is fine.",
    "Pass values in params, for $name. The row limit and the timeout are those of run_sql.",
  ],
  examples: CYPHER_EXAMPLES,
};

export const runCypher = defineTool({
  name: "run_cypher",
  description:
    "One read-only Cypher query on the team's Neo4j, which holds every pushed project. Use for questions across " +
    "repositories; see describe_schema.",
  input: z.object({
    query: statementArgument,
    params: z.record(z.string(), z.unknown()).optional(),
    ...limitArguments,
  }),
  async run({ query, params = {}, row_limit: rowLimit, offset, timeout_seconds: timeoutSeconds }, { project, signal }) {
    const request = { query, params, rowLimit, offset, timeoutSeconds, signal };
    const result = await runCypherQuery({ ...request, project: projectName(project) });
    const answer = presentRows(result, offset);
    return { ...answer, meta: { ...answer.meta, pushed_at: result.pushedAt } };
  },
});
