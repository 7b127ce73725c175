import { spawnSync } from "node:child_process";
import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

/** What macOS puts in place of its developer tools. Without them each run opens a dialog that offers to install them. */
const APPLE_STAND_INS = process.platform === "darwin" ? "/usr/bin" : undefined;

const withDeveloperTools = new Set<string>();

/** Windows, and `which` with it, would look in the current folder first, where a repository may keep a `git.exe`. */
export function findGit(searchPath = process.env.PATH ?? "", standIns = APPLE_STAND_INS): string | undefined {
  const name = process.platform === "win32" ? "git.exe" : "git";
  const isStandIn = (program: string): boolean => standIns !== undefined && program === join(standIns, name);
  return searchPath
    .split(delimiter)
    .map((folder) => folder.replace(/^"(.*)"$/, "$1"))
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, name))
    .find((program) => isProgram(program) && (!isStandIn(program) || hasDeveloperTools(standIns!)));
}

/** Only a yes is remembered, since the user may install them at any time. */
function hasDeveloperTools(standIns: string): boolean {
  if (withDeveloperTools.has(standIns)) return true;
  const { status, stdout } = spawnSync(join(standIns, "xcode-select"), ["--print-path"], { encoding: "utf8" });
  // An upgrade of macOS can remove the tools and leave their path selected.
  if (status === 0 && isProgram(join(stdout.trim(), "usr", "bin", "git"))) withDeveloperTools.add(standIns);
  return withDeveloperTools.has(standIns);
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
