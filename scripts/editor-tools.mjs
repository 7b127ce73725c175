// Finds or installs the editor that tests, benchmarks and screenshots run in.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { repoRoot, run } from "./commands.mjs";
import { findMicromamba } from "./micromamba.mjs";

const CODE_SERVER_VERSION = "4.114.0";

/** @returns {string | undefined} Where code-server is installed, or nothing if it cannot be had. */
function installCodeServer() {
  const folder = join(homedir(), ".cache", "callweave-dev", `code-server-${CODE_SERVER_VERSION}`);
  if (existsSync(join(folder, "share", "code-server", "out", "node", "entry.js"))) return folder;
  const micromamba = findMicromamba();
  if (process.platform === "win32" || !micromamba) return undefined;
  run(micromamba, ["create", "-qy", "-p", folder, "-c", "conda-forge", `code-server=${CODE_SERVER_VERSION}`]);
  return folder;
}

/**
 * Desktop VS Code needs a screen. Without one, code-server gives the same workbench in a headless browser.
 * @param {boolean} preferCodeServer @returns {Promise<Record<string, string>>} What tells the tests where it is.
 */
export async function chooseEditor(preferCodeServer) {
  // Its imports are there only once the dependencies are.
  const { installChromium } = await import("./chromium.mjs");
  const browser = { CALLWEAVE_TEST_CHROMIUM: await installChromium() };
  const hasScreen = process.platform !== "linux" || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
  if (hasScreen && !preferCodeServer) {
    try {
      const { downloadAndUnzipVSCode } = await import("@vscode/test-electron");
      return {
        ...browser,
        CALLWEAVE_TEST_VSCODE: await downloadAndUnzipVSCode({ cachePath: join(repoRoot, ".vscode-test") }),
      };
    } catch (error) {
      console.error(`VS Code could not be downloaded, so code-server is used: ${error}`);
    }
  }
  const codeServer = installCodeServer();
  if (!codeServer)
    throw new Error("The editor's tests need VS Code and a screen, or micromamba to install code-server.");
  return { ...browser, CALLWEAVE_TEST_CODE_SERVER: codeServer };
}
