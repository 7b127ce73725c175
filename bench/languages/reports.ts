/** Runs the programs that ask a language's own tools. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../../scripts/commands.mjs";
import { scratchFolder } from "../speed/corpora";
import type { CompilerReport } from "./benchmark";

/** A file with a line for each item, where a command line would be too short. */
export function listFile(items: readonly string[]): string {
  const path = join(scratchFolder(), "list.txt");
  writeFileSync(path, items.join("\n"));
  return path;
}

export function reportFrom(program: string, args: string[], env = process.env): CompilerReport {
  return JSON.parse(
    run(program, args, { env, stdio: ["ignore", "pipe", "inherit"], maxBuffer: 2 ** 30 }),
  ) as CompilerReport;
}
