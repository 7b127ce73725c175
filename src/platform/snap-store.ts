import { existsSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "./atomic-write";
import { isMissing } from "./file-errors";

/**
 * Moves what version 0.1 stored inside VS Code's snap to where the command line and agents look. A file that is there
 * already wins, and its namesake stays behind. Returns the folder to use: the old one, untouched, if the move failed.
 */
export function leaveSnap(old: string, folder: string): string {
  if (!existsSync(old)) return folder;
  try {
    const files = readdirSync(old, { recursive: true, encoding: "utf8" }).filter(
      (path) => statSync(join(old, path)).isFile() && !existsSync(join(folder, path)),
    );
    for (const path of files) writeAtomically(join(folder, path), readFileSync(join(old, path)));
    // Or a trace that is compacted or cleared later would come back.
    for (const path of files) rmSync(join(old, path), { force: true });
    return folder;
  } catch (error) {
    // A file that has gone was moved by another process.
    return isMissing(error) ? folder : old;
  }
}
