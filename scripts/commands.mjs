// Runs before `npm ci` has, so it uses nothing but Node itself.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const repoRoot = fileURLToPath(new URL("..", import.meta.url));

/**
 * Runs a program in the repository and returns what it printed, when that was piped.
 * @param {string} program @param {string[]} args @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {string}
 */
export function run(program, args, options = {}) {
  const { error, status, stdout } = spawnSync(program, args, { cwd: repoRoot, stdio: "inherit", ...options });
  if (error) throw new Error(`Could not start ${program}: ${error.message}`);
  if (status !== 0) throw new Error(`${[program, ...args].join(" ")} exited with ${status}`);
  return String(stdout ?? "");
}

/** @param {string[]} args @param {import("node:child_process").SpawnSyncOptions} [options] @returns {string} */
export function node(args, options) {
  return run(process.execPath, args, options);
}

/** @param {string[]} args @param {import("node:child_process").SpawnSyncOptions} [options] @returns {string} */
export function npm(args, options) {
  // On Windows `npm` is a batch file, which only a shell can start; its script needs none.
  const script = process.env.npm_execpath;
  if (script?.endsWith("npm-cli.js")) return node([script, ...args], options);
  return run("npm", args, { shell: process.platform === "win32", ...options });
}

/** @returns {void} */
export function installDependencies() {
  const installed = join(repoRoot, "node_modules", ".package-lock.json");
  const locked = statSync(join(repoRoot, "package-lock.json")).mtimeMs;
  if (!existsSync(installed)) npm(["ci"]);
  else if (statSync(installed).mtimeMs < locked) npm(["install", "--no-save"]);
}

/** Ends with the failure's message instead of a stack. @param {() => Promise<void> | void} script @returns {Promise<void>} */
export async function main(script) {
  try {
    await script();
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}
