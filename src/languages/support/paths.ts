import { posix } from "node:path";
import type { ModuleLocation, ProjectView } from "../language";

/** Joins paths within the project, whose root is "". */
export function join(...parts: string[]): string {
  const path = posix.join(".", ...parts.map((part) => part.replaceAll("\\", "/"))).replace(/\/$/, "");
  return path === "." ? "" : path;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

/** The folder and those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  while (folder !== "") folders.push((folder = folderOf(folder)));
  return folders;
}

/** Of paths that all fit, the one that shares the most folders with the importer. */
export function nearestPath(paths: readonly string[], importer: string): string | undefined {
  for (const folder of foldersUpFrom(folderOf(importer))) {
    const inside = paths.filter((path) => folder === "" || path.startsWith(`${folder}/`));
    if (inside.length > 0) return inside.sort((a, b) => a.length - b.length)[0];
  }
  return undefined;
}

/** The nearest file whose path ends so: what a search path that is not known would find. */
export function fileEndingIn(ending: string, importer: string, project: ProjectView): string | undefined {
  const named = project.filesNamed(posix.basename(ending));
  return nearestPath(
    named.filter((path) => `/${path}`.endsWith(`/${ending}`)),
    importer,
  );
}

/** Where a file is, or else what a miss means. */
export function fileOr(path: string | undefined, found: "external" | "nothing"): ModuleLocation {
  return path === undefined ? { found } : { found: "project", files: [path] };
}

/** For each manifest of that file name that `pattern` finds a name in: the name, and the manifest's folder. */
export function packagesDeclaredIn(manifest: string, pattern: RegExp, project: ProjectView): [string, string][] {
  return project.remember(`packages of ${manifest}`, () =>
    project.filesNamed(manifest).flatMap((path): [string, string][] => {
      const name = pattern.exec(project.manifestText(path) ?? "")?.[1];
      return name ? [[name, folderOf(path)]] : [];
    }),
  );
}
