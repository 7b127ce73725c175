// Starts an editor on a workspace of three folders, and runs the *.api.ts files in its extension host.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { assetPath } from "../../../src/platform/assets";
import { Workspace } from "../../support/workspace";
import { startCodeServer } from "./code-server";
import { copyOfProject, Profile } from "./profile";

/** The bundle lies inside the extension's folder, so that it shares the extension's `vscode` object. */
async function bundleTests(): Promise<string> {
  const files: string[] = JSON.parse(process.env.CALLWEAVE_TEST_API_FILES!);
  const loads = files.map((file) => `require(${JSON.stringify(file)});`).join("");
  const outfile = assetPath(".vscode-test", "api-tests.js");
  await build({
    stdin: {
      contents: `exports.run = () => require("./api-runner").runSuite(() => {${loads}});`,
      resolveDir: __dirname,
    },
    outfile,
    bundle: true,
    platform: "node",
    packages: "external",
  });
  return outfile;
}

function createWorkspaceFile(profile: Profile): string {
  const notes = new Workspace({ "notes.js": "function save() {}\n\nfunction edit() {\n  save();\n}\n" });
  const empty = join(profile.folder, "an empty folder é");
  mkdirSync(empty);
  const folders = Object.entries({ shop: copyOfProject().root, notes: notes.root, empty });
  const file = join(profile.folder, "tests.code-workspace");
  writeFileSync(file, JSON.stringify({ folders: folders.map(([name, path]) => ({ name, path })) }));
  return file;
}

async function runInCodeServer(profile: Profile, workspace: string, tests: string): Promise<void> {
  const { url, page, close } = await startCodeServer(profile, true);
  try {
    let finish!: () => void;
    const finished = new Promise<void>((resolve) => (finish = resolve));
    await page.exposeFunction("codeAutomationLog", (level: string, args: unknown[]) => {
      // Mocha indents all that it prints. The rest is the workbench talking about itself.
      if (level === "error" || /^\s/.test(String(args[0]))) console.log(...args);
    });
    await page.exposeFunction("codeAutomationExit", () => finish());
    const payload = [
      ["extensionDevelopmentPath", `vscode-remote://${url.host}${assetPath()}`],
      ["extensionTestsPath", `vscode-remote://${url.host}${tests}`],
      ["skipWelcome", "true"],
    ];
    await page.goto(`${url}?${new URLSearchParams({ workspace, payload: JSON.stringify(payload) })}`, { timeout: 0 });
    await finished;
  } finally {
    await close();
  }
}

describe("the API suite", () => {
  it("passes in the extension host", async function () {
    this.timeout(15 * 60_000);
    const profile = new Profile();
    const result = (profile.env.CALLWEAVE_TEST_RESULT = join(profile.folder, "result.json"));
    const [workspace, tests] = [createWorkspaceFile(profile), await bundleTests()];
    if (process.env.CALLWEAVE_TEST_VSCODE) {
      await runTests({
        vscodeExecutablePath: process.env.CALLWEAVE_TEST_VSCODE,
        extensionDevelopmentPath: assetPath(),
        extensionTestsPath: tests,
        extensionTestsEnv: profile.env,
        launchArgs: [workspace, ...profile.arguments],
      });
    } else {
      await runInCodeServer(profile, workspace, tests);
    }
    assert.ok(existsSync(result), "The extension host ended before the tests did.");
    const { passes, failures } = JSON.parse(readFileSync(result, "utf8"));
    assert.equal(failures, 0, `${failures} failed; see above.`);
    assert.ok(passes > 0, "No test ran.");
  });
});
