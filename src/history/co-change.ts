import { compareText } from "../model/collections";
import type { TaskOptions } from "../model/progress";
import type { Project } from "../graph/project";
import { historyOf, trackerOf } from "./project-history";

/** A commit to more files than this is a sweep, such as a reformatting, and ties none of them together. */
const MAX_FILES_IN_COMMIT = 30;
/** One commit in common may be chance. */
const MIN_SHARED_COMMITS = 2;

export interface CoChange {
  file: string;
  /** How many commits changed both files. */
  commits: number;
  /** Those as a share of the commits that changed the file asked about, from 0 to 1. */
  share: number;
}

/** The indexed files that tend to change together with a file, the closest first. */
export async function coChangedFiles(
  project: Project,
  file: string,
  options?: TaskOptions,
): Promise<{ files: CoChange[]; warnings: string[] }> {
  const { index, warnings } = await historyOf(project, "files", options);
  const { records } = trackerOf(project);
  const commitsOf = (path: string): string[] => index.changesOf(path).map(({ commit }) => commit.id);
  const own = new Set(
    commitsOf(file).filter((id) => (records.get(id)?.files.length ?? Infinity) <= MAX_FILES_IN_COMMIT),
  );
  const files = project.graph
    .files()
    .map(({ path }) => ({ file: path, commits: commitsOf(path).filter((id) => own.has(id)).length }))
    .filter((other) => other.file !== file && other.commits >= MIN_SHARED_COMMITS)
    .map((other) => ({ ...other, share: Math.round((100 * other.commits) / own.size) / 100 }))
    .sort((a, b) => b.commits - a.commits || compareText(a.file, b.file));
  return { files, warnings };
}
