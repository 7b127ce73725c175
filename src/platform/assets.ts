import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

interface BuildInfo {
  version: string;
  /** A hash of the code that derives the static graph. Snapshots made by other code are not read. */
  derivation: string;
  /** The file endings of all the languages, in lower case and with the dot. */
  extensions: string[];
  /** Those of them that are notebooks'. */
  notebooks: string[];
  /** Globs for the files that a language claims by their place. */
  claimed: string[];
}

let packageRoot: string | undefined;
let build: BuildInfo | undefined;

/** The path of a file that ships with Callweave, whether this code runs bundled or from source. */
export function assetPath(...segments: string[]): string {
  if (packageRoot === undefined) {
    let folder = __dirname;
    while (!existsSync(join(folder, "package.json")) && dirname(folder) !== folder) folder = dirname(folder);
    packageRoot = folder;
  }
  return join(packageRoot, ...segments);
}

export function buildInfo(): BuildInfo {
  return (build ??= JSON.parse(readFileSync(assetPath("dist", "build.json"), "utf8")) as BuildInfo);
}
