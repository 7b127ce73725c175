/** What is known of commits. All of it is plain JSON, and paths are relative to the root. */

export interface Commit {
  id: string;
  /** After `.mailmap`. */
  author: string;
  /** After `.mailmap`, in lower case. It is what tells authors apart. */
  email: string;
  /** In milliseconds since 1970. */
  authoredAt: number;
  /** Windows of time go by this, as `git log --since` does. */
  committedAt: number;
  subject: string;
}

/** `renamed` covers moves, with or without edits. */
export type ChangeType = "added" | "modified" | "renamed" | "deleted";

export interface FileChange {
  type: ChangeType;
  path: string;
  /** Of a renamed file. */
  formerPath?: string;
  /** The blob before the commit, where that is source code. */
  before?: string;
  /** The blob after the commit, where that is source code. */
  after?: string;
}

export interface SymbolChange {
  type: ChangeType;
  /** An index into the commit's files. */
  file: number;
  /** The qualified name. The empty name stands for the whole file. */
  name: string;
  /** Of a renamed symbol. */
  from?: { file: number; name: string };
  added: number;
  removed: number;
}

/** What a commit changed against its parent. That never changes, so a record outlives rebases and branch switches. */
export interface CommitRecord {
  files: FileChange[];
  /** Left out until the files have been parsed. */
  symbols?: SymbolChange[];
  /** Some of its source could not be read or parsed. */
  incomplete?: true;
}

/** The commits that lead to HEAD, newest first and without merges. */
export interface CommitList {
  commits: Commit[];
  /** Why older commits are missing, if any are. */
  cutBy?: "depth" | "shallow";
}
