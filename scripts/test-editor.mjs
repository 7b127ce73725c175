// Runs the editor's tests in a real VS Code. docs/editor.md lists the options.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { installDependencies, main, node, repoRoot, run } from "./commands.mjs";
import { installTestPython } from "./python-tools.mjs";
import { packVsix } from "./vsix.mjs";

const CODE_SERVER_VERSION = "4.114.0";

/** @returns {string | undefined} Where code-server is installed, or nothing if it cannot be had. */
function installCodeServer() {
  const folder = join(homedir(), ".cache", "callweave-dev", `code-server-${CODE_SERVER_VERSION}`);
  if (existsSync(join(folder, "share", "code-server", "out", "node", "entry.js"))) return folder;
  if (process.platform === "win32" || spawnSync("micromamba", ["--version"]).status !== 0) return undefined;
  run("micromamba", ["create", "-qy", "-p", folder, "-c", "conda-forge", `code-server=${CODE_SERVER_VERSION}`]);
  return folder;
}

/** @returns {Promise<string | undefined>} */
async function findChromium() {
  const { default: which } = await import("which");
  const names = [process.env.CHROMIUM ?? "chromium", "chromium-browser", "google-chrome"];
  return names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ?? undefined;
}

/**
 * Desktop VS Code needs a screen. Without one, code-server gives the same workbench in a headless browser.
 * @param {boolean} preferCodeServer @returns {Promise<Record<string, string>>} What tells the tests where it is.
 */
async function chooseEditor(preferCodeServer) {
  const hasScreen = process.platform !== "linux" || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
  if (hasScreen && !preferCodeServer) {
    try {
      const { downloadAndUnzipVSCode } = await import("@vscode/test-electron");
      return { CALLWEAVE_TEST_VSCODE: await downloadAndUnzipVSCode({ cachePath: join(repoRoot, ".vscode-test") }) };
    } catch (error) {
      console.error(`VS Code could not be downloaded, so code-server is used: ${error}`);
    }
  }
  const [codeServer, chromium] = [installCodeServer(), await findChromium()];
  if (!codeServer)
    throw new Error("The editor's tests need VS Code and a screen, or micromamba to install code-server.");
  if (!chromium) throw new Error("code-server needs a browser. Install chromium, or set CHROMIUM to its path.");
  return { CALLWEAVE_TEST_CODE_SERVER: codeServer, CALLWEAVE_TEST_CHROMIUM: chromium };
}

/** @param {"api" | "window"} suite @param {string[]} chosen Suites or files; none means all. @returns {string[]} */
function filesOf(suite, chosen) {
  const folder = join(repoRoot, "test", "editor", suite);
  if (chosen.length > 0 && !chosen.includes(suite)) {
    return chosen.filter((file) => file.endsWith(`.${suite}.ts`)).map((file) => pathOf(file, folder));
  }
  return readdirSync(folder)
    .filter((file) => file.endsWith(`.${suite}.ts`))
    .map((file) => join(folder, file));
}

/** @param {string} file @param {string} folder @returns {string} */
function pathOf(file, folder) {
  return file === basename(file) ? join(folder, file) : resolve(file);
}

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      grep: { type: "string" },
      screenshots: { type: "string" },
      "code-server": { type: "boolean", default: false },
      "no-build": { type: "boolean", default: false },
    },
  });
  const [apiFiles, windowFiles] = [filesOf("api", positionals), filesOf("window", positionals)];
  if (apiFiles.length + windowFiles.length === 0) {
    throw new Error('Name a suite ("api" or "window"), or files that end in .api.ts or .window.ts.');
  }
  installDependencies();
  if (!values["no-build"]) {
    node(["esbuild.mjs"]);
    if (windowFiles.length > 0) await packVsix();
  }
  const env = {
    ...process.env,
    ...(await chooseEditor(values["code-server"])),
    CALLWEAVE_TEST_PYTHON: installTestPython().python,
    CALLWEAVE_TEST_API_FILES: JSON.stringify(apiFiles),
    CALLWEAVE_TEST_GREP: values.grep,
    CALLWEAVE_TEST_SCREENSHOTS: values.screenshots && resolve(values.screenshots),
  };
  const files = [...(apiFiles.length > 0 ? ["test/editor/support/api-suite.ts"] : []), ...windowFiles];
  const grep = values.grep ? ["--grep", `${values.grep}|^the API suite`] : [];
  node(["node_modules/mocha/bin/mocha.js", "--timeout", "240000", "--fail-zero", ...grep, ...files], { env });
});
