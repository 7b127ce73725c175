import type { ConfigProblem } from "../config/load-config";
import { compareText, getOrCreate } from "../model/collections";
import { counted, formatNumber } from "../model/wording";
import type { Project } from "./project";

/** How much of a project's source and templates is in files that gave the graph nothing. */
export interface UnreadShare {
  files: number;
  lines: number;
  /** Of the lines of all source, read or not, from 0 to 1. */
  share: number;
  /** The largest first. */
  languages: Record<string, { files: number; lines: number }>;
}

/** @param linesRead Those of the indexed files. */
export function unreadShare({ unread, graph }: Project, linesRead: number): UnreadShare {
  const byLanguage = new Map<string, { files: number; lines: number }>();
  const total = { files: 0, lines: 0 };
  for (const { path, language, lines } of unread.sourceLines()) {
    if (graph.symbol(path)) continue;
    for (const sum of [total, getOrCreate(byLanguage, language, () => ({ files: 0, lines: 0 }))]) {
      sum.files++;
      sum.lines += lines;
    }
  }
  const share = total.lines && Math.ceil((total.lines / (total.lines + linesRead)) * 1000) / 1000;
  const languages = [...byLanguage].sort(([a, one], [b, other]) => other.lines - one.lines || compareText(a, b));
  return { ...total, share, languages: Object.fromEntries(languages) };
}

export function describeUnread({ files, lines, share, languages }: UnreadShare): string {
  if (files === 0) return "0% of the source";
  const each = Object.entries(languages).map(([name, counts]) => `${name} ${formatNumber(counts.files)}`);
  return `${(share * 100).toFixed(1)}% of the source: ${counted(files, "file")} (${each.join(", ")}), ${counted(lines, "line")}`;
}

/** What the user should know of what the scan left out, a sentence or two for each. */
export function describeLeftOut(project: Project): string[] {
  const { folders, languages } = project.leftOut();
  const ofFolders = folders.map(
    ({ folder, files }) =>
      `${folder}/ is left out as a build's output or as others' code, though git tracks ${counted(files, "source file")} in it. ` +
      `\`!/${folder}/\` in .gitignore takes it in, and project.exclude ends this notice.`,
  );
  if (!languages) return ofFolders;
  return [
    `\`index --lang\` limits the graph to ${languages.join(", ")}. \`callweave index\` lifts that.`,
    ...ofFolders,
  ];
}

/** The configuration's own problems, and those that only a scan shows. */
export function configProblems(project: Project): ConfigProblem[] {
  const { config, problems, file = "", lineOf } = project.config;
  const unmatched = project.leftOut().unmatchedGlobs.map((glob): ConfigProblem => ({
    severity: "warning",
    file,
    line: lineOf(["project", "exclude", config.project.exclude.indexOf(glob)]),
    key: "project.exclude",
    message: `The pattern "${glob}" of project.exclude leaves nothing out. Patterns start at the root: **/NAME matches at any depth.`,
  }));
  return [...problems, ...unmatched];
}
