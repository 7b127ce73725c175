import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { CallweaveError } from "../model/errors";
import { explainFileError, isMissing } from "./file-errors";

/** These say where a whole project starts, so they win over a nearer package's manifest. */
const ROOT_MARKERS = [".callweave.toml", ".livegraph.toml", ".git"];
const PACKAGE_MARKERS = ["pyproject.toml", "setup.py", "setup.cfg", "package.json", "tsconfig.json"];

/** The real path of a folder, in the letter case that the disk has. */
export function realRoot(folder: string): string {
  let real: string;
  try {
    real = realpathSync.native(folder);
  } catch (error) {
    const code = isMissing(error) ? "SOURCE_NOT_FOUND" : "PERMISSION_DENIED";
    throw new CallweaveError(code, `Cannot open ${folder}: ${explainFileError(error)}. Give the project's folder.`);
  }
  if (!statSync(real).isDirectory()) {
    throw new CallweaveError("INVALID_SOURCE", `${folder} is a file. Give the project's folder.`);
  }
  return real;
}

/**
 * The real path of the project around a folder: the nearest folder with a configuration or a git checkout, else the
 * nearest with a package's manifest, else the folder itself. The search never climbs into the home folder.
 */
export function findProjectRoot(start: string): string {
  const real = realRoot(start);
  const candidates: string[] = [];
  for (let folder = real; !isTooBroad(folder); folder = dirname(folder)) candidates.push(folder);
  const nearestWith = (markers: string[]): string | undefined =>
    candidates.find((folder) => markers.some((marker) => existsSync(join(folder, marker))));
  return nearestWith(ROOT_MARKERS) ?? nearestWith(PACKAGE_MARKERS) ?? real;
}

/** Whether a real path is the home folder or the top of a disk, which nobody means to index without saying so. */
export function isTooBroad(folder: string): boolean {
  const home = homedir();
  return dirname(folder) === folder || folder === (existsSync(home) ? realpathSync.native(home) : home);
}

/** An absolute path as the graph spells it: relative to the root, with `/`. Undefined when it lies outside. */
export function pathWithin(root: string, absolute: string): string | undefined {
  const path = relative(root, absolute);
  if (path === ".." || path.startsWith(`..${sep}`) || isAbsolute(path)) return undefined;
  return path.replaceAll(sep, "/");
}
