// Runs a real Neo4j on loopback, for the tests and the benchmark. It needs Java 17 or newer and Maven.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { repoRoot, run } from "./commands.mjs";
import { installOnce, toolFolder } from "./python-tools.mjs";

const SOURCES = join(repoRoot, "test", "neo4j", "server");

/** @returns {string} The folder of the server's jars. */
function installNeo4j() {
  const [folder, pom] = [toolFolder("neo4j"), join(SOURCES, "pom.xml")];
  const version = /<version>(\d+\.[\d.]+)</.exec(readFileSync(pom, "utf8"))?.[1];
  const goal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:copy-dependencies";
  installOnce(folder, `Neo4j ${version}`, () =>
    run("mvn", ["--batch-mode", "--quiet", "--file", pom, goal, `-DoutputDirectory=${folder}`], {
      shell: process.platform === "win32",
    }),
  );
  return folder;
}

/**
 * Starts an empty server. It also ends when this process does.
 * @param {string[]} [javaOptions] @returns {Promise<{env: Record<string, string>, stop(): Promise<void>}>}
 */
export async function startNeo4j(javaOptions = []) {
  const jars = join(installNeo4j(), "*");
  const [data, password] = [mkdtempSync(join(tmpdir(), "callweave-neo4j-")), randomBytes(12).toString("hex")];
  const program = [join(SOURCES, "Server.java"), join(SOURCES, "neo4j.conf"), data, password];
  const server = spawn("java", ["-Xmx2g", ...javaOptions, "-cp", jars, ...program], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  await once(server, "spawn");
  const ended = once(server, "close").then(() => rmSync(data, { recursive: true, force: true }));
  for await (const line of createInterface(server.stdout)) {
    const port = /^port (\d+)$/.exec(line)?.[1];
    if (!port) continue;
    return {
      env: { NEO4J_URI: `bolt://127.0.0.1:${port}`, NEO4J_USER: "neo4j", NEO4J_PASSWORD: password },
      stop: () => (server.stdin.end(), ended),
    };
  }
  await ended;
  throw new Error("Neo4j did not start. It needs Java 17 or newer.");
}
