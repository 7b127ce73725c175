/** Maven builds the modules that the tests need, and Surefire takes their classes. */
import { join } from "node:path";
import { type BuildTool, foldersWith, MAX_FILTER_LENGTH } from "../build-tool";
import { classesIn, isForJvm, launcher } from "../jvm";

/** Failsafe runs these, in a later phase that starts what they need. */
const INTEGRATION_TEST = /(^|\/)(IT[A-Z]\w*|\w+IT(Case)?)\.\w+$/;

export const maven: BuildTool = {
  name: "Maven",
  homeOf: (root, file) =>
    isForJvm(file) && !INTEGRATION_TEST.test(file) ? foldersWith(root, file, ["pom.xml"])[0] : undefined,

  commands(project, home, files, args) {
    const cwd = join(project.root, home);
    const modules = new Set(
      files.map((file) => foldersWith(project.root, file, ["pom.xml"]).at(-1)!.slice(home.length, -1)),
    );
    const classes = files
      .flatMap((file) => classesIn(project, file))
      .flatMap((name) => [name, `${name}$*`])
      .join(",");
    const filter =
      classes.length > MAX_FILTER_LENGTH
        ? []
        : [`-Dtest=${classes}`, "-Dsurefire.failIfNoSpecifiedTests=false", "-DfailIfNoTests=false"];
    const scope = modules.has("") ? [] : ["--projects", [...modules].join(","), "--also-make"];
    return [{ program: launcher(cwd, "mvnw", ".cmd", "mvn"), args: ["test", ...scope, ...filter, ...args], cwd }];
  },
};
