/** pytest gets the tracer as a plugin, which also chooses among the tests that pytest collected. */
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { readWorkingFile } from "../../platform/working-file";
import { foldersAround, isSample, testFilesOf } from "../project-files";
import { pythonWithTracer } from "../python/launch";
import type { ProjectFiles, Runner } from "../runner";
import { isTestConfiguration, settingsIn } from "./configuration";
import { isConftest } from "./conventions";
import { lineageOf } from "../test-ids";

export const pytest: Runner = {
  name: "pytest",
  family: "python",
  isConfiguration: isTestConfiguration,
  argumentsFor: (tests) => [...tests],
  // It finds the configuration of each part by itself.
  detect: (project) => (isSetUp(project) ? [""] : []),

  async command(launch) {
    const { root, tests, listsOnly } = launch.settings;
    // The plugin puts the tests in the folder's place. pytest needs it before then, to find its configuration.
    const target = tests ? [join(root, commonFolder(root, tests))] : [];
    // PY_COLORS would reach the tests too, and change what those that start pytest see.
    const options = [...(launch.color ? ["--color=yes"] : []), ...(listsOnly ? ["--collect-only", "-qq"] : [])];
    return {
      ...(await pythonWithTracer(launch, ["pytest"], "pytest")),
      args: ["-m", "pytest", "-p", "callweave_plugin", ...options, ...launch.args, ...target],
      cwd: launch.cwd ?? root,
    };
  },
};

/** It has settings, or there are tests that only pytest can run. */
function isSetUp({ root, graph }: ProjectFiles): boolean {
  const files = testFilesOf(graph, "python").filter((path) => !isSample(path));
  const needsPytest = (path: string): boolean =>
    isConftest(path) || graph.importsIn(path).some(({ specifier }) => specifier === "pytest");
  return (
    foldersAround(files).some((folder) => settingsIn(folder, (path) => readWorkingFile(root, path))) ||
    files.some(needsPytest)
  );
}

function commonFolder(root: string, tests: readonly string[]): string {
  const files = [...new Set(tests.map((id) => lineageOf(id)[0]!))].filter((file) => existsSync(join(root, file)));
  let folder = files.length === 1 ? files[0]! : posix.dirname(files[0] ?? ".");
  const holdsAll = (): boolean => files.every((file) => `${file}/`.startsWith(`${folder}/`));
  // pytest refuses a path with a bracket, which it takes for a test's parameters.
  while (folder !== posix.dirname(folder) && (!holdsAll() || folder.includes("["))) folder = posix.dirname(folder);
  return folder;
}
