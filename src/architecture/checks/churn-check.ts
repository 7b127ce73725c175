import { globMatcher } from "../../config/globs";
import type { TaskOptions } from "../../model/progress";
import { counted } from "../../model/wording";
import { commitsPerFile } from "../../history/churn";
import type { Project } from "../../graph/project";
import { configWarning, type Finding } from "./finding";

export async function churnFindings(project: Project, task: TaskOptions): Promise<Finding[]> {
  const { window_days: days, hot_files_threshold: threshold, ignore, severity } = project.config.config.checks.churn;
  const ignored = ignore.map(globMatcher);
  const { files, warnings } = await commitsPerFile(project, days, task);
  const hot = files.filter(({ file, commits }) => commits > threshold && !ignored.some((matches) => matches(file)));
  return [
    ...warnings.map((warning) => configWarning(project.config, ["checks", "churn"], warning)),
    ...hot.map(({ file, commits }): Finding => ({
      rule: "churn",
      severity,
      file,
      line: 1,
      column: 0,
      message: `${file} has ${counted(commits, "commit")} in ${counted(days, "day")}. The limit is ${threshold}.`,
      related: [],
      fingerprint: `churn ${file}`,
      symbol: file,
    })),
  ];
}
