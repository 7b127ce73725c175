/** Decides which runners a request is for, and which of them runs each test. */
import { groupBy } from "../model/collections";
import { CallweaveError } from "../model/errors";
import { familyOfFile, testFilesOf } from "./project-files";
import { lineageOf } from "./test-ids";
import { hasPackage, type InterpreterChoice } from "./python/interpreter";
import { RUNNERS } from "./registry";
import type { ProjectFiles, Suite } from "./runner";
import type { RunnerName } from "./runner-names";

const PYTEST: Suite = { runner: "pytest", folder: "" };

export interface SuiteRequest extends InterpreterChoice {
  runner?: RunnerName;
  /** The user named an interpreter for this run, which says that Python's tests are meant. */
  isForPython?: boolean;
  /** The user has arguments for the runner, which only one runner can understand. */
  hasArguments?: boolean;
  /** Where the user stands: empty for the root, or else ending in `/`. */
  here?: string;
  tests?: readonly string[];
}

export interface PlannedSuite extends Suite {
  /** Without them, the whole suite. */
  tests?: string[];
}

export interface Plan {
  suites: PlannedSuite[];
  /** The tests that none of the suites takes. */
  unplaced: string[];
}

/** The suites that the project is set up for. It only reads files. */
export function detectSuites(project: ProjectFiles): Suite[] {
  const found = Object.values(RUNNERS).flatMap(({ name, detect }) =>
    detect(project).map((folder) => ({ runner: name, folder })),
  );
  // Each of these can run the tests of the next, so the first that is set up is the one in use.
  const python = (["pytest", "django", "unittest"] as const).find((name) =>
    found.some(({ runner }) => runner === name),
  );
  const suites = found.filter(({ runner }) => RUNNERS[runner].family !== "python" || runner === python);
  const holdsTests = (path: string): boolean => project.graph.symbolsIn(path).some(({ isTest }) => isTest);
  return !python && testFilesOf(project.graph, "python").some(holdsTests) ? [PYTEST, ...suites] : suites;
}

/** @param lastSuiteOf The suite that last ran a test file. */
export async function planSuites(
  project: ProjectFiles,
  request: SuiteRequest,
  lastSuiteOf: (file: string) => Suite | undefined,
): Promise<Plan> {
  const suites = await chooseSuites(project, request, lastSuiteOf);
  if (!request.tests) return { suites, unplaced: [] };
  const byFile = groupBy(request.tests, (id) => lineageOf(id)[0]!);
  const bySuite = groupBy(byFile.keys(), (file) => suiteFor(file, suites, project, lastSuiteOf(file)));
  const testsOf = (suite: Suite | undefined): string[] =>
    (bySuite.get(suite) ?? []).flatMap((file) => byFile.get(file)!);
  return {
    suites: suites.filter((suite) => bySuite.has(suite)).map((suite) => ({ ...suite, tests: testsOf(suite) })),
    unplaced: testsOf(undefined),
  };
}

async function chooseSuites(
  project: ProjectFiles,
  request: SuiteRequest,
  lastSuiteOf: (file: string) => Suite | undefined,
): Promise<Suite[]> {
  const { runner, isForPython, hasArguments, here = "" } = request;
  if (runner) {
    const folders = RUNNERS[runner].detect(project);
    const suites = (folders.length > 0 ? folders : [runner === "pytest" ? "" : here]).map((folder) => ({
      runner,
      folder,
    }));
    return hasArguments ? nearest(suites, here) : suites;
  }
  let suites = detectSuites(project);
  const python = suites.filter((suite) => RUNNERS[suite.runner].family === "python");
  if (python[0] && python[0].runner !== "pytest") {
    const last = testFilesOf(project.graph, "python").map(lastSuiteOf).find(Boolean)?.runner;
    // pytest runs plain test cases with no set-up at all. For Django's, a variable may name the settings.
    const canBe = python[0].runner === "unittest" || (request.env ?? process.env).DJANGO_SETTINGS_MODULE !== undefined;
    const needs = python[0].runner === "unittest" ? "pytest" : "pytest_django";
    const isPytestMeant = last ? last === "pytest" : canBe && (await hasPackage(project.root, request, needs));
    if (isPytestMeant) suites = [PYTEST, ...suites.filter((suite) => !python.includes(suite))];
  }
  if (suites.length === 0) return testFilesOf(project.graph, "typescript").length > 0 && !isForPython ? [] : [PYTEST];
  if ((isForPython || hasArguments) && suites[0]!.runner === "pytest") return [PYTEST];
  if (isForPython && python.length > 0) suites = python;
  if (!hasArguments) return suites;
  suites = nearest(suites, here);
  const names = [...new Set(suites.map((suite) => suite.runner))];
  if (names.length === 1) return suites;
  const fix = "Say which one the arguments are for with --runner.";
  throw new CallweaveError("INVALID_ARGUMENT", `This project has several runners: ${names.join(", ")}. ${fix}`);
}

/** Those of the innermost folder around the user, unless that is the root. */
function nearest(suites: Suite[], here: string): Suite[] {
  const around = innermost(suites, here);
  return around[0]?.folder ? around : suites;
}

function innermost(suites: readonly Suite[], path: string): Suite[] {
  const around = suites.filter(({ folder }) => path.startsWith(folder));
  const longest = Math.max(...around.map(({ folder }) => folder.length));
  return around.filter(({ folder }) => folder.length === longest);
}

/** @param last The one that last ran the file. */
export function suiteFor(file: string, suites: Suite[], { graph }: ProjectFiles, last?: Suite): Suite | undefined {
  const same = suites.find(({ runner, folder }) => runner === last?.runner && folder === last.folder);
  if (same) return same;
  // A folder, or a text with doctests, is for Python.
  const family = familyOfFile(file) ?? "python";
  const able = suites.filter(({ runner }) => RUNNERS[runner].family === family);
  const imported = new Set(graph.importsIn(file).map(({ specifier }) => specifier));
  const named = Object.values(RUNNERS).find(({ module }) => module !== undefined && imported.has(module));
  const fitting = able.filter(({ runner }) => runner === named?.name);
  return innermost(fitting, file)[0] ?? innermost(able, file)[0];
}
