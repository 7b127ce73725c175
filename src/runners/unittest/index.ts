/** unittest has no plugins, so `callweave_unittest` wraps its loader, suites and cases, and then starts it as usual. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { GraphSymbol } from "../../model/graph";
import { foldersAround } from "../project-files";
import { isTestConfiguration } from "../pytest/configuration";
import { pythonWithTracer } from "../python/launch";
import type { ProjectFiles, Runner } from "../runner";
import { discoveredFiles, dottedNames } from "./discovery";

/** Those that take a value, which is then no name of a test. */
const OPTION_WITH_VALUE = /^(-k|--durations)$/;

export const unittest: Runner = {
  name: "unittest",
  family: "python",
  isConfiguration: isTestConfiguration,
  detect: (project) => (hasOnlyTestCases(project) ? [""] : []),
  argumentsFor: dottedNames,

  async command(launch) {
    const { project, args } = launch;
    const isNamed = args.some((word, at) => !word.startsWith("-") && !OPTION_WITH_VALUE.test(args[at - 1] ?? ""));
    const start = isNamed ? "" : startFolder(project);
    return {
      ...(await pythonWithTracer(launch, ["unittest"], "unittest")),
      args: ["-m", "callweave_unittest", ...(start ? ["discover", "-s", start] : []), ...args],
      cwd: (isNamed ? launch.cwd : undefined) ?? project.root,
    };
  },
};

function hasOnlyTestCases(project: ProjectFiles): boolean {
  const files = discoveredFiles(project);
  const testsIn = (path: string): GraphSymbol[] => project.graph.symbolsIn(path).filter(({ isTest }) => isTest);
  const hasFunctions = (path: string): boolean => testsIn(path).some(({ kind }) => kind === "function");
  return !files.some(hasFunctions) && files.some((path) => testsIn(path).length > 0);
}

/** Discovery enters only packages. Where the tests are in a plain folder, it has to start there. */
function startFolder(project: ProjectFiles): string {
  const files = discoveredFiles(project);
  const isPackage = (folder: string): boolean => existsSync(join(project.root, folder, "__init__.py"));
  const homes = files.map((file) => foldersAround([file]).findLast((folder) => !folder || !isPackage(folder))!);
  const countOf = (home: string): number => homes.filter((each) => each === home).length;
  return [...new Set(homes)].sort((a, b) => countOf(b) - countOf(a))[0] ?? "";
}
