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
import type { FileCoverage, RunCoverage } from "../runtime/observations";
import { fileOfNode } from "../runtime/traces/records";
import type { QueryContext } from "./protocol";

/** The lines of a test or a group, decorators included. "Run Test at Cursor" goes by them. */
type Span = Pick<GraphSymbol, "startLine" | "endLine">;

export interface TestFile {
  file: string;
  digest: number;
  /** Left out where the editor has them already. */
  content?: { tests: string[]; spans: [id: string, span: Span][] };
}

export interface CoveredFile extends RunCoverage {
  file: string;
}

function isRunnableTest(symbol: GraphSymbol): boolean {
  return symbol.isTest && symbol.kind !== "class" && isTraceable(symbol.file);
}

/** A class may have nothing but the tests that it inherits. */
function testsAndGroups(symbols: readonly GraphSymbol[]): GraphSymbol[] {
  const wanted = new Set<string | undefined>();
  // Each symbol stands after the one around it.
  for (const symbol of symbols.toReversed()) {
    if (isRunnableTest(symbol) || symbol.kind === "class" || wanted.has(symbol.id))
      wanted.add(symbol.id).add(symbol.parent);
  }
  return symbols.filter(({ id, kind }) => wanted.has(id) && kind !== "module");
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
    .flatMap(({ path, isTest }) => (isTest && isShown(path) ? testsAndGroups(graph.symbolsIn(path)) : []))
    .flatMap((symbol) => {
      const { file, startLine, endLine } = symbol;
      const isGroup = !isRunnableTest(symbol);
      // A title may be a template, which stands for the tests that were made from it.
      const made = isGroup || collectsByName(familyOfFile(file)) ? undefined : traced.get(symbol.id);
      const ids = made?.map(({ id }) => id) ?? [idOf(project, symbol)];
      return ids.map((id) => ({ id, file, isGroup, span: { startLine, endLine } }));
    });
  const collected = [...runtime.tests().map(({ id }) => id), ...runtime.untracedTests()]
    .filter((id) => id.includes("::") && isShown(fileOfNode(id)))
    .map((id) => ({ id, file: fileOfNode(id) }));
  const inFile = groupBy(written, ({ file }) => file);
  const runnable = [...written.filter(({ isGroup }) => !isGroup), ...collected];
  return [...groupBy(runnable, ({ file }) => file)].map(([file, tests]) => {
    const spans = (inFile.get(file) ?? []).map(({ id, span }): [string, Span] => [id, span]);
    const content = { tests: tests.map(({ id }) => id), spans };
    const digest = hashText(JSON.stringify(content));
    return { file, digest, content: knownDigests.get(file) === digest ? undefined : content };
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

/** What these tests covered, with what their run imported. */
export function coverage({ project }: QueryContext, testIds: string[]): CoveredFile[] {
  return [...project.runtime.coverageOfRuns(testIds)].map(([file, covered]) => ({ file, ...covered }));
}

export function coverageOfTest({ project }: QueryContext, file: string, testId: string): FileCoverage | undefined {
  return project.runtime.coverageOf(file, testId);
}
