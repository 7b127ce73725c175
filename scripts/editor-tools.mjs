// Finds or installs the editor that tests, benchmarks and screenshots run in.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { repoRoot, run } from "./commands.mjs";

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
export async function chooseEditor(preferCodeServer) {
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
