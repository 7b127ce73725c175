/** Gradle has a task for each set of tests in each project, which takes their classes. */
import { join } from "node:path";
import { groupBy } from "../../model/collections";
import { type BuildTool, foldersWith, MAX_FILTER_LENGTH } from "../build-tool";
import { classesIn, isForJvm, launcher } from "../jvm";

const BUILDS = ["build.gradle", "build.gradle.kts"];
const SETTINGS = ["settings.gradle", "settings.gradle.kts"];

export const gradle: BuildTool = {
  name: "Gradle",
  homeOf: (root, file) =>
    isForJvm(file) ? (foldersWith(root, file, SETTINGS).at(-1) ?? foldersWith(root, file, BUILDS).at(-1)) : undefined,

  commands(project, home, files, args) {
    const cwd = join(project.root, home);
    const placeOf = (file: string): [folder: string, task: string] => {
      const [, folder = "", set = "test"] = /^(.*?)(?:^|\/)src\/(\w+)\//.exec(file.slice(home.length)) ?? [];
      return [folder, set];
    };
    return [...groupBy(files, (file) => placeOf(file).join()).values()].map((own) => {
      const [folder, task] = placeOf(own[0]!);
      // The star takes in nested classes.
      const filter = own.flatMap((file) => classesIn(project, file)).flatMap((name) => ["--tests", `${name}*`]);
      // By its folder, since the settings may give a project any name.
      const start = folder ? ["--project-dir", folder, task] : [`:${task}`];
      const words = [...start, ...(filter.join(" ").length > MAX_FILTER_LENGTH ? [] : filter), ...args];
      return { program: launcher(cwd, "gradlew", ".bat", "gradle"), args: words, cwd };
    });
  },
};
