import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import which from "which";
import { assetPath } from "../../platform/assets";
import { writeAtomically } from "../../platform/atomic-write";
import { storeEnvironment } from "../../platform/store-folders";

const NAME = "callweave.cjs";

/** What the server needs to start, and to find the traces that the editor has stored. */
export function serverEnvironment(): Record<string, string> {
  const { CALLWEAVE_STORE } = process.env;
  // The first makes the desktop editor's program behave as Node. Node itself ignores it.
  return { ELECTRON_RUN_AS_NODE: "1", ...storeEnvironment(), ...(CALLWEAVE_STORE && { CALLWEAVE_STORE }) };
}

/**
 * A program that runs the launcher, and is still there after the editor updates. The desktop editor's own is, but a
 * remote server, a snap and an AppImage keep theirs in a folder of one version, so the user's Node is better there.
 */
export async function lastingNode(): Promise<string> {
  if (process.versions.electron && !process.env.SNAP && !process.env.APPIMAGE) return process.execPath;
  try {
    const node = await which("node");
    const { stdout } = await promisify(execFile)(node, ["--version"]);
    if (stdout.trim().localeCompare("v20.19", "en", { numeric: true }) >= 0) return node;
  } catch {
    // Without a Node of the user's, the editor's is the only one.
  }
  return process.execPath;
}

function script(): string {
  return `// Written by the Callweave extension (launcher version 1). It starts the installed command line.
require(${JSON.stringify(assetPath("dist", "cli.js"))});
`;
}

/**
 * The extension's folder is named after its version, so an agent's configuration cannot point into it.
 * It points at this script in the extension's storage, which each new version rewrites.
 */
export function writeLauncher(folder: string): string {
  writeAtomically(join(folder, NAME), script(), { durable: false });
  return join(folder, NAME);
}

/** Points the launcher, if an agent was ever connected, at this version. */
export async function renewLauncher(folder: string): Promise<void> {
  const written = await readFile(join(folder, NAME), "utf8").catch(() => undefined);
  if (written !== undefined && written !== script()) writeLauncher(folder);
}
