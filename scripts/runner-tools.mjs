// Installs the test runners that the tests trace into .tools. `node scripts/runner-tools.mjs` installs them all.
import { mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { main, npm } from "./commands.mjs";
import { installEnvironment, installOnce, installPython, toolFolder } from "./python-tools.mjs";

const BABEL = ["@babel/core@7.29.21", "@babel/preset-typescript@7.29.17", "@babel/preset-env@7.29.20"];
const SHARED = ["typescript@5.9.3", "tsx@4.23.16", "ts-node@10.9.2", "jsdom@26.1.0", "c8@10.1.3", ...BABEL];
const JEST_TRANSFORMERS = ["ts-jest@29.4.15", "@swc/jest@0.2.39", "@swc/core@1.16.32", "@types/jest@29.5.14"];

/** The two newest majors of each runner. Node is one of them, and vitest 5 does not start on Node 20. */
const GENERATIONS = {
  newest: { node: "26.15.1", vitest: "5.1.2", jest: "30.5.2", mocha: "12.0.3" },
  previous: { node: "24.11.1", vitest: "4.1.12", jest: "29.7.0", mocha: "11.8.0" },
};

/** @param {string} name @param {string[]} packages @returns {string} A `node_modules` for projects to link. */
export function installModules(name, packages) {
  const folder = toolFolder(name);
  installOnce(folder, packages.join(" "), () => {
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), "{}");
    npm(["install", "--no-audit", "--no-fund", "--loglevel=error", "--legacy-peer-deps", ...packages], {
      cwd: folder,
      stdio: ["ignore", "ignore", "inherit"],
    });
  });
  return join(folder, "node_modules");
}

/**
 * @param {keyof typeof GENERATIONS} [generation]
 * @returns {{modules: string, nodeFolder: string}} A `node_modules` for projects to link, and the folder for PATH.
 */
export function installScriptRunners(generation = "newest") {
  const { node, vitest, jest, mocha } = GENERATIONS[generation];
  const packages = [
    ...["vitest", "@vitest/coverage-v8", "@vitest/coverage-istanbul"].map((name) => `${name}@${vitest}`),
    ...["jest", "jest-environment-jsdom"].map((name) => `${name}@${jest}`),
    ...[`mocha@${mocha}`, `node@${node}`, "vite@8.4.6", ...SHARED, ...JEST_TRANSFORMERS],
  ];
  const modules = installModules(`runners-${generation}`, packages);
  return { modules, nodeFolder: dirname(join(modules, "node", "bin", "node")) };
}

/** @returns {string} A `node_modules` with web frameworks. */
export function installServers() {
  return installModules("servers", ["express@5.3.0", "fastify@5.12.10", "hono@5.0.6", "supertest@7.3.2"]);
}

/** @returns {string} A `node_modules` that compiles and mounts Vue's and Svelte's components under vitest. */
export function installComponents() {
  const vue = ["vue@3.5.48", "@vitejs/plugin-vue@5.2.4"];
  const svelte = ["svelte@5.63.0", "@sveltejs/vite-plugin-svelte@5.1.1"];
  return installModules("components", ["vitest@3.2.7", "vite@6.4.6", "happy-dom@21.0.4", ...vue, ...svelte]);
}

/** @returns {string} An interpreter that has Django, and no pytest. */
export function installDjango() {
  return installEnvironment("django", installPython("3.14"), ["django==5.2.20"]);
}

if (process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  void main(() => {
    for (const generation of /** @type {const} */ (["newest", "previous"]))
      console.log(`${generation}: ${installScriptRunners(generation).modules}`);
    console.log(`Servers: ${installServers()}`);
    console.log(`Django: ${installDjango()}`);
  });
}
