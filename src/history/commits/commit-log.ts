import { languageOf } from "../../languages/registry";
import type { TaskOptions } from "../../model/progress";
import { shortened } from "../../model/wording";
import { type Git, GitFailedError } from "../../platform/git";
import type { ChangeType, Commit, CommitList, CommitRecord, FileChange } from "./records";

const MAX_TEXT_LENGTH = 200;
/** Keeps each answer of git small enough to take apart without a pause. */
const COMMITS_PER_BATCH = 250;
const CHANGE_TYPES: Record<string, ChangeType> = { A: "added", D: "deleted", R: "renamed" };

/** The newest `depth` commits up to `head` that touch the root, or all those made since a time. */
export async function listCommits(
  git: Git,
  head: string,
  limit: { depth: number } | { since: number },
  signal?: AbortSignal,
): Promise<CommitList> {
  const depth = "depth" in limit ? limit.depth : Infinity;
  const bound =
    "depth" in limit ? `--max-count=${depth + 1}` : `--max-age=${Math.max(0, Math.floor(limit.since / 1000))}`;
  const format = "--format=%H%x00%P%x00%aN%x00%aE%x00%at%x00%ct%x00%s";
  const [shallow, log] = await Promise.all([
    git.text("rev-parse", { options: ["--is-shallow-repository"], signal }),
    git.text("log", {
      options: [format, bound, "--no-merges", "--date-order", "--full-history"],
      revisions: [head],
      paths: git.prefix === "" ? [] : ["."],
      signal,
    }),
  ]);
  const isShallow = shallow.trim() === "true";
  const commits: Commit[] = [];
  for (const line of log.split("\n").slice(0, -1)) {
    const [id = "", parents, author = "", email = "", authored, committed, subject = ""] = line.split("\0");
    // The oldest commit of a shallow clone seems to add every file, so it says nothing of who wrote them.
    if (isShallow && parents === "") continue;
    commits.push({
      id,
      author: shortened(author, MAX_TEXT_LENGTH),
      email: shortened(email.toLowerCase(), MAX_TEXT_LENGTH),
      authoredAt: timeOf(authored),
      committedAt: timeOf(committed),
      subject: shortened(subject, MAX_TEXT_LENGTH),
    });
  }
  return {
    commits: commits.slice(0, depth),
    cutBy: commits.length > depth ? "depth" : isShallow ? "shallow" : undefined,
  };
}

/** A commit can hold any number as its date. */
function timeOf(seconds: string | undefined): number {
  return new Date(Number(seconds) * 1000).getTime() || 0;
}

/** Adds the files that each commit changed to `records`, where they are not there yet. */
export async function readFileChanges(
  git: Git,
  commits: readonly Commit[],
  records: Map<string, CommitRecord>,
  { signal, onProgress }: TaskOptions,
): Promise<void> {
  const missing = commits.map(({ id }) => id).filter((id) => !records.has(id));
  for (let done = 0; done < missing.length; done += COMMITS_PER_BATCH) {
    onProgress?.({ phase: "Reading commits", done, total: missing.length });
    const batch = missing.slice(done, done + COMMITS_PER_BATCH);
    const options = ["--stdin", "--no-walk=unsorted", "--format=%H", "--raw", "--no-abbrev", "-z", "--relative"];
    const read = (renames: string): Promise<string> =>
      git.text("log", { options: [...options, renames], input: `${batch.join("\n")}\n`, signal });
    // A partial clone lacks the old content that renames with edits are found by.
    const log = await read("-M").catch((error) =>
      error instanceof GitFailedError ? read("-M100%") : Promise.reject(error),
    );
    const changes = parseRawLog(log);
    for (const id of batch) records.set(id, { files: changes.get(id) ?? [] });
  }
}

function parseRawLog(log: string): Map<string, FileChange[]> {
  const changes = new Map<string, FileChange[]>();
  const fields = log.split("\0");
  let files: FileChange[] = [];
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at]!.trim();
    if (!field.startsWith(":")) {
      changes.set(field, (files = []));
      continue;
    }
    const [modeBefore, modeAfter, before, after, status] = field.slice(1).split(" ");
    const type = CHANGE_TYPES[status![0]!] ?? "modified";
    const formerPath = type === "renamed" ? fields[++at]! : undefined;
    const path = fields[++at]!;
    files.push({
      type,
      path,
      formerPath,
      before: isSource(formerPath ?? path, modeBefore!) ? before : undefined,
      after: isSource(path, modeAfter!) ? after : undefined,
    });
  }
  return changes;
}

/** The mode tells a file from a link, a submodule and nothing. */
function isSource(path: string, mode: string): boolean {
  return mode.startsWith("100") && languageOf(path) !== undefined && !/(^|\/)node_modules\//.test(path);
}
