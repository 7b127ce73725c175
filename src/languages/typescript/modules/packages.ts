import type { ProjectView } from "../../language";
import { findFileOrIndex } from "./files";
import { foldersUpFrom, join } from "../../support/paths";
import { asStrings, readManifest } from "./manifests";
import { exportTargets, importsMapped } from "./package-maps";
import { optionsFor } from "./tsconfig";

const ENTRY_FIELDS = ["source", "module", "main", "types", "typings"];
const OUTPUT_FOLDERS = /^(?:(?:dist|lib|build|out|esm?|cjs|types|dts|modern|legacy|_\w+)\/)+/;

/** The source file behind a subpath of the package in the folder. */
export function findInPackage(folder: string, subpath: string, project: ProjectView): string | undefined {
  const manifest = readManifest(join(folder, "package.json"), project) ?? {};
  const entries = subpath === "." ? ENTRY_FIELDS.flatMap((field) => asStrings(manifest[field])) : [];
  const targets = [...exportTargets(manifest, subpath), ...entries, subpath === "." ? "index" : subpath];
  for (const target of targets) {
    const found = findSource(folder, target, project);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The folder of the package that the folder belongs to. */
export function enclosingPackage(folder: string, project: ProjectView): string | undefined {
  return foldersUpFrom(folder).find((each) => readManifest(join(each, "package.json"), project));
}

/** What the package's `imports` map `#name` to: paths within it, or other packages. */
export function importTargets(folder: string, specifier: string, project: ProjectView): string[] {
  return importsMapped(readManifest(join(folder, "package.json"), project) ?? {}, specifier);
}

/** The source of a file in a package, which may be named by what it is built into. */
export function findSource(folder: string, target: string, project: ProjectView): string | undefined {
  const path = join(folder, target);
  const stem = path.replace(/(?:\.d)?\.[cm]?[jt]sx?$/, "");
  const sources: string[] = [];
  for (const { outDir, rootDir } of optionsFor(folder, project)) {
    if (!outDir || !stem.startsWith(`${outDir}/`)) continue;
    const roots = rootDir === undefined ? [join(folder, "src"), folder] : [rootDir];
    sources.push(...roots.map((root) => join(root, stem.slice(outDir.length))));
  }
  const inPackage = stem.slice(folder === "" ? 0 : folder.length + 1);
  const unbuilt = inPackage.replace(OUTPUT_FOLDERS, "");
  const guesses = [join(folder, "src", unbuilt), join(folder, "source", unbuilt), join(folder, unbuilt)];
  for (const candidate of [...sources, path, ...guesses]) {
    const found = findFileOrIndex(candidate, project);
    if (found !== undefined) return found;
  }
  return undefined;
}
