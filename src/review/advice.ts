/** Findings that break nothing, but that a reviewer would raise. */
import type { TaskOptions } from "../model/progress";
import { counted } from "../model/wording";
import type { Comparison } from "../changes/comparison";
import { complexityBand } from "../architecture/complexity";
import { coChangedFiles } from "../history/co-change";
import type { Project } from "../graph/project";
import type { GraphFinding } from "./finding";

/** "Nearly always": in this share of a file's commits, and in enough of them to rule out chance. */
const MIN_CO_CHANGE_SHARE = 0.8;
const MIN_CO_CHANGE_COMMITS = 4;
/** A wider change is a sweep, which follows no habit. */
const MAX_FILES_FOR_CO_CHANGE = 50;

export function higherComplexity({ symbols }: Comparison): GraphFinding[] {
  return symbols.flatMap(({ before, after }): GraphFinding[] => {
    if (before?.complexity === undefined || after?.complexity === undefined) return [];
    const [old, band] = [complexityBand(before.complexity), complexityBand(after.complexity)];
    if (after.complexity < before.complexity || old === band) return [];
    const change = `from ${before.complexity} (${old}) to ${after.complexity} (${band})`;
    return [
      {
        kind: "complexity",
        severity: band === "moderate" ? "note" : "warning",
        file: after.file,
        line: after.line,
        message: `The complexity of \`${after.qualifiedName}\` rose ${change}.`,
        evidence: [{ file: before.file, line: before.line, note: `complexity ${before.complexity}`, before: true }],
      },
    ];
  });
}

/** @param project The working tree's, since history is kept for that. */
export async function forgottenFiles(
  project: Project,
  { files }: Comparison,
  task: TaskOptions,
): Promise<{ findings: GraphFinding[]; warnings: string[] }> {
  const touched = new Set(files.flatMap(({ path, oldPath }) => [path, oldPath ?? path]));
  const edited = files.filter(({ status, path }) => status === "modified" && project.graph.file(path));
  const findings = new Map<string, GraphFinding>();
  const warnings = new Set<string>();
  for (const { path } of edited.length > MAX_FILES_FOR_CO_CHANGE ? [] : edited) {
    const partners = await coChangedFiles(project, path, task);
    for (const warning of partners.warnings) warnings.add(warning);
    for (const { file, commits, share } of partners.files) {
      if (touched.has(file) || findings.has(file) || share < MIN_CO_CHANGE_SHARE || commits < MIN_CO_CHANGE_COMMITS)
        continue;
      findings.set(file, {
        kind: "co_change",
        severity: "note",
        file,
        line: 1,
        message: `\`${file}\` nearly always changes with \`${path}\`, and did not.`,
        evidence: [
          {
            file: path,
            line: 1,
            note: `${counted(commits, "commit")}, ${Math.round(share * 100)}% of its own, changed both`,
          },
        ],
      });
    }
  }
  return { findings: [...findings.values()], warnings: [...warnings] };
}
