// Runs the tests that need a Neo4j, against one of their own. The server of your own NEO4J_URI is never used.
import { installDependencies, main, node } from "./commands.mjs";
import { startNeo4j } from "./neo4j-server.mjs";

/** A server that lives for a minute gains nothing from the optimising compiler. */
const SHORT_LIVED = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

await main(async () => {
  installDependencies();
  node(["esbuild.mjs"]);
  const server = await startNeo4j(SHORT_LIVED);
  try {
    const mocha = ["node_modules/mocha/bin/mocha.js", "--forbid-only", "--forbid-pending", "--fail-zero"];
    const env = { ...process.env, CALLWEAVE_TEST_NEO4J: JSON.stringify(server.env) };
    node([...mocha, "test/neo4j/*.neo4j.ts"], { env });
  } finally {
    await server.stop();
  }
});
