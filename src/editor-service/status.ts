import { totalCounts } from "../graph/overview";
import { describeGap, traceGap } from "../graph/trace-gap";
import type { TraceSummary } from "../runtime/observations";
import type { QueryContext } from "./protocol";

const MOST_FILE_PROBLEMS = 200;

export interface FolderStatus {
  files: number;
  symbols: number;
  /** How many files were skipped or only partly parsed. */
  incomplete: number;
  fileProblems: string[];
  trace?: TraceSummary;
  /** A sentence, while the trace lacks some of the suite. */
  traceGap?: string;
}

export function status({ project }: QueryContext): FolderStatus {
  const { graph, runtime } = project;
  const gap = traceGap(project);
  const { files, symbols } = totalCounts(Object.values(graph.countsByLanguage()));
  const incomplete = graph.files().filter((file) => file.status !== "indexed");
  return {
    files,
    symbols: Object.values(symbols).reduce((sum, count) => sum + count),
    incomplete: incomplete.length,
    fileProblems: incomplete
      .slice(0, MOST_FILE_PROBLEMS)
      .map((file) => `${file.path} is ${file.status}: ${file.problem}`),
    trace: runtime.summary(),
    traceGap: gap && describeGap(gap),
  };
}
