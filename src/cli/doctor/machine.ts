// What does not depend on a project.
import { existsSync, readFileSync } from "node:fs";
import { isNeo4jConfigured, neo4jAddress, withSession } from "../../export/neo4j/server";
import { assetPath, buildInfo } from "../../platform/assets";
import { broken, off, ok, type Verdict } from "./finding";

export function installation(): Verdict {
  const read = (...path: string[]): unknown => JSON.parse(readFileSync(assetPath(...path), "utf8"));
  const oldest = (read("package.json") as { engines: { node: string } }).engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
    return broken(`Node ${process.versions.node} is too old`, `Install Node ${oldest} or newer.`);
  }
  const pins = read("grammars", "grammars.json") as { grammars: object }[];
  const missing = [
    ...pins.flatMap(({ grammars }) => Object.keys(grammars).map((name) => `grammars/${name}.wasm`)),
    ...["dist/web-tree-sitter.wasm", "dist/sql-wasm.wasm", "dist/runners/pytest/plugin/callweave_plugin.py"],
  ].filter((file) => !existsSync(assetPath(file)));
  if (missing.length > 0) return broken(`${assetPath()} lacks ${missing.join(", ")}`, "Install Callweave again.");
  return ok(`${buildInfo().version} on Node ${process.versions.node}, in ${assetPath()}`);
}

export async function neo4jServer(): Promise<Verdict> {
  if (!isNeo4jConfigured())
    return off("no server", "To share the graph with a team, set NEO4J_URI, NEO4J_USER and NEO4J_PASSWORD.");
  return withSession("READ", async (_, version) => ok(`${version} at ${neo4jAddress()}`));
}
