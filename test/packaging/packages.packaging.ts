import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { npm, repoRoot } from "../../scripts/commands.mjs";
import { installTestPython } from "../../scripts/python-tools.mjs";
import { VSIX } from "../../scripts/vsix.mjs";
import { TestRepository } from "../support/git";
import { SHOP } from "../support/shop";
import { tempFolder, Workspace } from "../support/workspace";

const NOT_IN_A_CLONE = new Set([".git", "node_modules", ".tools", "dist", ".vscode-test", "test-results"]);

function installed(source: string): string {
  const cwd = tempFolder();
  writeFileSync(join(cwd, "package.json"), "{}");
  npm(["install", "--silent", "--no-audit", "--prefer-offline", source], { cwd });
  return join(cwd, "node_modules", "callweave");
}

/** Each gives the folder that its package unpacks to, outside the checkout. */
const PACKAGES: Record<string, () => string> = {
  "the .vsix"() {
    const folder = tempFolder();
    assert.ok(statSync(VSIX).size < 20_000_000);
    execFileSync(installTestPython().python, ["-m", "zipfile", "-e", VSIX, folder]);
    return join(folder, "extension");
  },
  "the tarball of npm pack"() {
    const folder = tempFolder();
    npm(["pack", "--silent", "--pack-destination", folder], { stdio: ["ignore", "ignore", "inherit"] });
    return installed(join(folder, readdirSync(folder)[0]!));
  },
  "an install from a git URL"() {
    const clone = new Workspace();
    cpSync(repoRoot, clone.root, {
      recursive: true,
      filter: (path) => path === repoRoot || !NOT_IN_A_CLONE.has(basename(path)),
    });
    new TestRepository(clone.root).commit("Callweave", {});
    return installed(`git+${pathToFileURL(clone.root).href}`);
  },
};

describe("the locked dependencies", () => {
  it("all accept this Node", () => {
    const cwd = tempFolder();
    for (const file of ["package.json", "package-lock.json"]) cpSync(join(repoRoot, file), join(cwd, file));
    const planned = npm(["ci", "--dry-run", "--engine-strict", "--ignore-scripts"], {
      cwd,
      stdio: ["ignore", "pipe", "inherit"],
    });
    assert.match(planned, /added \d+ packages/);
  });
});

describe("outside the checkout", () => {
  for (const [name, unpack] of Object.entries(PACKAGES)) {
    it(`${name} indexes, traces and serves MCP, and holds only what is needed`, async () => {
      const folder = unpack();
      const unneeded = readdirSync(folder).filter(
        (each) => !/^(dist|grammars|media|package\.json|readme|changelog|license)/i.test(each),
      );
      assert.deepEqual(unneeded, []);
      assert.match(
        readFileSync(join(folder, "dist", "THIRD-PARTY-NOTICES.txt"), "utf8"),
        /cytoscape@[^]*tree-sitter-swift@/,
      );

      const shop = new Workspace({ ...SHOP, "tool/main.go": "package main\nfunc main() { run() }\nfunc run() {}\n" });
      const [cli, options] = [join(folder, "dist", "cli.js"), { cwd: shop.root, env: shop.env }];
      assert.match(
        String(execFileSync(process.execPath, [cli, "trace", "--python", installTestPython().python], options)),
        /1 passed/,
      );
      const client = new Client({ name: "test", version: "1" });
      await client.connect(new StdioClientTransport({ command: process.execPath, args: [cli, "mcp"], ...options }));
      try {
        const callersOf = async (symbol: string) =>
          JSON.stringify(await client.callTool({ name: "find_callers", arguments: { symbol } }));
        assert.match(await callersOf("Badge.refresh"), /money\.py::announce/);
        assert.match(await callersOf("run"), /main\.go::main/);
      } finally {
        await client.close();
      }
    });
  }
});
