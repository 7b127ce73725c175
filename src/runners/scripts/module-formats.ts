import { posix } from "node:path";
import { readWorkingFile } from "../../platform/working-file";
import { foldersAround } from "../project-files";
import { manifestIn } from "./package-scripts";

const MODULE_SYNTAX = /(^|[;}/])\s*(import\s*[\w$*{"']|export\b)|\bimport\.meta\b/m;

/** Whether Node, without any loader, may take one of the sources for an ES module. */
export function hasEsModules(root: string, sources: readonly string[]): boolean {
  const scripts = sources.filter((path) => /\.m?js$/.test(path) && !posix.basename(path).startsWith("eslint.config."));
  return (
    scripts.some((path) => path.endsWith(".mjs")) ||
    foldersAround(scripts).some((folder) => manifestIn(root, folder)?.type === "module") ||
    scripts.some((path) => MODULE_SYNTAX.test(readWorkingFile(root, path) ?? ""))
  );
}
