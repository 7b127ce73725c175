import { execFileSync } from "node:child_process";
import { readFileSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { PythonCheckout } from "../support/python-projects";
import type { Subject } from "./subjects";

export interface Mutant {
  /** One of those that `mutate.py` lists. */
  kind: string;
  file: string;
  line: number;
  /** The bytes that `text` replaces. */
  start: number;
  end: number;
  text: string;
}

export interface MutantRequest extends Pick<Subject, "group" | "places" | "mutants" | "bodies"> {
  seed: string;
  /** For each file that the suite ran or read, the lines that ran. */
  ran: Record<string, number[]> | null;
}

/** First `mutants` of all kinds, then `bodies` more of that kind. */
export function mutantsOf({ python, root }: PythonCheckout, request: MutantRequest): Mutant[] {
  const options = { cwd: root, encoding: "utf8", input: JSON.stringify(request) } as const;
  return JSON.parse(execFileSync(python, ["-B", join(__dirname, "mutate.py")], options)) as Mutant[];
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
