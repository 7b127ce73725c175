import { execFileSync } from "node:child_process";
import { readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { PythonCheckout, PythonProject } from "../support/python-projects";

export interface Mutant {
  kind: "body" | "default" | "constant" | "attribute" | "decorator" | "method" | "fixture";
  file: string;
  line: number;
  /** The bytes that `text` replaces. */
  start: number;
  end: number;
  text: string;
}

export function mutantsOf(
  project: PythonProject,
  { python, root }: PythonCheckout,
  seed: string,
  count: number,
): Mutant[] {
  const args = [join(__dirname, "mutate.py"), posix.join(project.sourceFolder, project.name), seed, String(count)];
  return JSON.parse(execFileSync(python, args, { cwd: root, encoding: "utf8" })) as Mutant[];
}

let edits = 0;

/** Python trusts bytecode whose source has the same size and second, so each mutant gets a date of its own. */
export async function withMutant<T>(root: string, mutant: Mutant, use: () => Promise<T>): Promise<T> {
  const path = join(root, mutant.file);
  const [original, { atime, mtime }] = [readFileSync(path), statSync(path)];
  const { start, end, text } = mutant;
  writeFileSync(path, Buffer.concat([original.subarray(0, start), Buffer.from(text), original.subarray(end)]));
  utimesSync(path, atime, new Date(mtime.getTime() - ++edits * 2000));
  try {
    return await use();
  } finally {
    writeFileSync(path, original);
    utimesSync(path, atime, mtime);
  }
}
