import { impactOf } from "../graph/impact";
import { lookUpSymbol } from "../graph/lookup";
import { withMembers } from "../graph/members";
import type { Project } from "../graph/project";
import { getOrCreate, groupBy } from "../model/collections";
import type { GraphSymbol } from "../model/graph";
import { hashText } from "../model/hash";
import { collectsByName } from "../runners/conventions";
import { familyOfFile } from "../runners/project-files";
import { isTraceable } from "../runners/registry";
import type { RunnerName } from "../runners/runner-names";
import { detectSuites, suiteFor } from "../runners/suites";
import { nodeIdOf, stepOf } from "../runners/test-ids";
import type { CollectedTest } from "../runners/protocol";
import type { FileCoverage } from "../runtime/observations";
import { fileOfNode } from "../runtime/traces/records";
import type { QueryContext } from "./protocol";

export interface TestFile {
  file: string;
  digest: number;
  /** Left out where the editor has them already. */
  tests?: CollectedTest[];
}

export interface RunCoverage extends FileCoverage {
  file: string;
  /** Those of the run's tests that ran code of the file. */
  tests: string[];
}

function isRunnableTest(symbol: GraphSymbol): boolean {
  return symbol.isTest && symbol.kind !== "class" && isTraceable(symbol.file);
}

/** In JavaScript the names are titles, which may hold anything. */
function idOf(project: Project, symbol: GraphSymbol): string {
  if (collectsByName(familyOfFile(symbol.file))) return nodeIdOf(symbol);
  const parent = project.graph.symbol(symbol.parent!)!;
  return `${parent.kind === "module" ? parent.id : idOf(project, parent)}::${stepOf(symbol.name)}`;
}

/** The tests in the source, and those that only their runner knows of: parameters, inherited tests, doctests. */
export function testFiles(
  { project }: QueryContext,
  knownDigests: Map<string, number>,
  leftOut: readonly RunnerName[] = [],
): TestFile[] {
  const { graph, runtime } = project;
  const suites = detectSuites(project);
  const verdicts = new Map<string, boolean>();
  const isShown = (file: string): boolean =>
    getOrCreate(verdicts, file, () => {
      if (!familyOfFile(file) || collectsByName(familyOfFile(file))) return true;
      const suite =
        runtime.suiteOf(file) ?? (runtime.wasPassedOver(file) ? undefined : suiteFor(file, suites, project));
      return suite !== undefined && !leftOut.includes(suite.runner);
    });
  const traced = groupBy(runtime.tests(), ({ symbol }) => symbol);
  const written = graph
    .files()
    .flatMap(({ path, isTest }) => (isTest && isShown(path) ? graph.symbolsIn(path) : []))
    .filter(isRunnableTest)
    .flatMap((symbol) => {
      const { file, line } = symbol;
      // A title may be a template, which stands for the tests that were made from it.
      const made = collectsByName(familyOfFile(file)) ? undefined : traced.get(symbol.id);
      return (made?.map(({ id }) => id) ?? [idOf(project, symbol)]).map((id) => ({ id, file, line }));
    });
  const collected = [...runtime.tests().map(({ id }) => id), ...runtime.untracedTests()]
    .filter((id) => id.includes("::") && isShown(fileOfNode(id)))
    .map((id) => ({ id, file: fileOfNode(id) }));
  return [...groupBy([...written, ...collected], (test) => test.file)].map(([file, tests]) => {
    const digest = hashText(JSON.stringify(tests));
    return { file, digest, tests: knownDigests.get(file) === digest ? undefined : tests };
  });
}

/** The tests that were seen to run a symbol, and those that the graph says can reach it. */
export function testsReaching({ project }: QueryContext, id: string): string[] {
  const { graph, runtime } = project;
  const symbol = lookUpSymbol(project, id);
  const members = withMembers(graph, symbol);
  const observed = members.flatMap((member) => runtime.testsFor(member.id).map((test) => test.id));
  // A trace knows better than the graph what a traced test reaches.
  const traced = new Set(runtime.tests().map((test) => test.symbol));
  const isUpToDate = (test: string): boolean => traced.has(test) && !runtime.isStale(test) && runtime.hasRun(id);
  const dependents = impactOf(project, symbol).dependents.flatMap((each) =>
    isUpToDate(each.id) ? [] : (graph.symbol(each.id) ?? []),
  );
  const predicted = [...members, ...dependents].filter(isRunnableTest).map((each) => idOf(project, each));
  return [...new Set([...observed, ...predicted])];
}

/** What these tests covered, with what runs on import. */
export function coverage({ project: { graph, runtime } }: QueryContext, testIds: string[]): RunCoverage[] {
  const wanted = new Set(testIds);
  return graph.files().flatMap(({ path: file }) => {
    const whole = runtime.coverageOf(file);
    if (!whole?.executable.length) return [];
    const byTest = runtime.linesByTest(file);
    const tests = [...byTest.keys()].filter((id) => wanted.has(id));
    const byAny = new Set([...byTest.values()].flat());
    const byWanted = new Set(tests.flatMap((id) => byTest.get(id)!));
    const covered = whole.covered.filter((line) => byWanted.has(line) || !byAny.has(line));
    return { file, executable: whole.executable, covered, tests };
  });
}

export function coverageOfTest({ project }: QueryContext, file: string, testId: string): FileCoverage | undefined {
  return project.runtime.coverageOf(file, testId);
}
