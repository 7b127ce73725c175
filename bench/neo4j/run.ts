/** Times `callweave push` of Django to an empty Neo4j on loopback, again with nothing changed, and after one edit. */
import { appendFileSync, cpSync } from "node:fs";
import { join } from "node:path";
import { main, node } from "../../scripts/commands.mjs";
import { startNeo4j } from "../../scripts/neo4j-server.mjs";
import { scratchFolder } from "../speed/corpora";
import { pypiWheel } from "../support/packages";

void main(async () => {
  const [root, store] = [scratchFolder(), scratchFolder()];
  cpSync(pypiWheel("django", "5.2.9"), root, { recursive: true });
  const server = await startNeo4j();
  const timed = (title: string, command: string): void => {
    const started = performance.now();
    node(["dist/cli.js", "--root", root, "--store", store, command], { env: { ...process.env, ...server.env } });
    console.log(`${title}: ${((performance.now() - started) / 1000).toFixed(1)} s\n`);
  };
  try {
    timed("Index", "index");
    timed("First push", "push");
    timed("Nothing changed", "push");
    appendFileSync(join(root, "django/utils/text.py"), "\n\ndef added():\n    return slugify('a')\n");
    timed("One edit", "push");
  } finally {
    await server.stop();
  }
});
