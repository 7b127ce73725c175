import { existsSync } from "node:fs";
import { join } from "node:path";
import { foldersAround } from "./project-files";
import type { Command, ProjectFiles } from "./runner";

/** Windows allows 8,191 characters in the command line of a batch file. Past this, a tool runs more tests instead. */
export const MAX_FILTER_LENGTH = 7000;

export interface BuildTool {
  name: string;
  /** The folder of the build that a test file belongs to, if it is one of this tool's. */
  homeOf(root: string, file: string): string | undefined;
  /** They run at least the tests of these files. */
  commands(
    project: ProjectFiles,
    home: string,
    files: readonly string[],
    args: readonly string[],
  ): Omit<Command, "env">[];
}

/** The folders around the file that have one of these files, the outermost first. */
export function foldersWith(root: string, file: string, names: readonly string[]): string[] {
  return foldersAround([file]).filter((folder) => names.some((name) => existsSync(join(root, folder, name))));
}
