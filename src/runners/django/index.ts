/** Django's runner is started through the project's own `manage.py test`, so its settings and its `TEST_RUNNER` apply. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import { CallweaveError } from "../../model/errors";
import { readWorkingFile } from "../../platform/working-file";
import { foldersAround } from "../project-files";
import { isTestConfiguration } from "../pytest/configuration";
import { pythonWithTracer } from "../python/launch";
import type { Runner } from "../runner";
import { discoveredFiles, dottedNames } from "../unittest/discovery";

const MANAGE = "manage.py";

export const django: Runner = {
  name: "django",
  family: "python",
  isConfiguration: isTestConfiguration,
  argumentsFor: dottedNames,
  detect: (project) => foldersAround(discoveredFiles(project)).filter((folder) => isDjangoHome(project.root, folder)),

  async command(launch) {
    const cwd = join(launch.project.root, launch.folder);
    if (!existsSync(join(cwd, MANAGE))) {
      const fix = "Run Callweave from the folder that has it, or choose another --runner.";
      throw new CallweaveError("ENVIRONMENT", `There is no ${MANAGE} in ${cwd}. ${fix}`);
    }
    // People write the whole command out of habit.
    const [first, second] = launch.args;
    const args = launch.args.slice(first?.endsWith(MANAGE) && second === "test" ? 2 : 0);
    return {
      ...(await pythonWithTracer(launch, ["unittest", "django"], "django")),
      args: ["-m", "callweave_django", ...args],
      cwd,
    };
  },
};

function isDjangoHome(root: string, folder: string): boolean {
  return /django/i.test(readWorkingFile(root, folder + MANAGE) ?? "");
}
