/** What Maven and Gradle share. */
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { readWorkingFile } from "../platform/working-file";
import type { ProjectFiles } from "./runner";

export function isForJvm(file: string): boolean {
  return /\.(java|kt|scala)$/.test(file);
}

/** The full names of the file's outermost classes. */
export function classesIn({ root, graph }: ProjectFiles, file: string): string[] {
  const prefix = /^\s*package\s+([\w.]+)/m.exec(readWorkingFile(root, file) ?? "")?.[1];
  const names = graph
    .symbolsIn(file)
    .flatMap(({ kind, parent, name }) => (kind === "class" && parent === file ? name : []));
  return (names.length > 0 ? names : [posix.parse(file).name]).map((name) => (prefix ? `${prefix}.${name}` : name));
}

/** The project's own launcher, which pins the tool's version, or else the program on PATH. */
export function launcher(folder: string, wrapper: string, windowsEnding: string, program: string): string {
  const own = join(folder, wrapper + (process.platform === "win32" ? windowsEnding : ""));
  return existsSync(own) ? own : program;
}
