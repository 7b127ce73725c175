import { isManifest, languageOf } from "../../languages/registry";

export { readSourceText as readWorkingFile } from "../../languages/source-text";

export interface FileChange {
  /** Root-relative. Of a deleted file, the path that it had. */
  path: string;
  /** Of a renamed file. */
  oldPath?: string;
  status: "added" | "deleted" | "modified" | "renamed";
  /** The decoded texts of a source file or manifest, on the sides where it exists and they are known. */
  before?: string;
  after?: string;
  /** Which of the two the working tree holds. */
  applied: boolean;
  /** Why its content could not be compared. */
  problem?: string;
}

export interface ChangeSet {
  files: FileChange[];
  /** The commit that the working tree was compared with. */
  base?: string;
  /** Of a given diff: whether the working tree already holds it. */
  diffState?: "applied" | "not_applied" | "partly_applied" | "does_not_fit";
  warnings: string[];
}

/** Whether the graph is built from such a file. */
export function bearsOnGraph(path: string): boolean {
  return languageOf(path) !== undefined || isManifest(path);
}
