/**
 * Traces are written once and the code moves on. They are keyed by symbol id and source hash, and are laid over today's
 * graph when asked, so an edit makes part of a trace stale and destroys none of it.
 */
import { compareText, getOrCreate, groupBy } from "../model/collections";
import { symbolId } from "../model/graph";
import { RUNNERS } from "../runners/registry";
import type { Suite } from "../runners/runner";
import { activityTrace, observedTest, RunState, testTrace } from "./index/activity-traces";
import { changesSinceRun } from "./index/changes";
import { FileLines, sortedLines } from "./index/coverage";
import { presentCalls } from "./index/present-calls";
import { presentTests, untracedTests } from "./index/present-tests";
import { Today } from "./index/today";
import { activitiesOf, Totals, tracedCall } from "./index/totals";
import type {
  ActivityTrace,
  ChangesSinceTrace,
  FileCoverage,
  Observations,
  ObservedTest,
  RunCoverage,
  RuntimeCall,
  StartupTrace,
  TestTrace,
  TracedSource,
  TracedState,
  TraceSummary,
} from "./observations";
import type { TracedProject } from "./traced-project";
import { type CurrentRecords, currentRecords, type InRun } from "./traces/current-records";
import { type Run, sharedUsedBy, symbolsOfRun, type TestRecord } from "./traces/records";
import { TraceFolder } from "./traces/trace-folder";
import { readTracedSource } from "./traces/traced-sources";
import { adoptTraces } from "./traces/worktrees";

/** The traces as one revision of the graph sees them. Its answers are worked out as they are asked for. */
interface View {
  revision: number;
  records: CurrentRecords;
  today: Today;
  totals: Totals;
  tests: Map<string, InRun<TestRecord>>;
  callsFrom: Map<string, RuntimeCall[]>;
  callsTo: Map<string, RuntimeCall[]>;
  lines: Map<string, FileLines>;
  allCalls?: RuntimeCall[];
  summary?: TraceSummary;
}

/** Reads the trace files on first use and when they change, and follows the graph without reading them again. */
export class TraceIndex implements Observations {
  private readonly folder: TraceFolder;
  private fileNames: string;
  private records: CurrentRecords | undefined;
  private latestView: View | undefined;
  private readonly states = new Map<Run, RunState>();
  private readonly observedTests = new Map<InRun<TestRecord>, ObservedTest>();

  constructor(private readonly project: TracedProject) {
    adoptTraces(project);
    this.folder = new TraceFolder(project);
    this.fileNames = this.folder.names().join();
  }

  /** True when the trace files changed. It only lists their folder. */
  refresh(): boolean {
    const fileNames = this.folder.names().join();
    if (fileNames === this.fileNames) return false;
    this.fileNames = fileNames;
    this.records = this.latestView = undefined;
    this.states.clear();
    this.observedTests.clear();
    return true;
  }

  summary(): TraceSummary | undefined {
    const { view } = this;
    // A run that only collected would make all the code look untested.
    if (view.records.tests.size === 0) return undefined;
    if (!view.summary) {
      const pairs = new Map(this.allCalls().map(({ from, to, stale }) => [`${from}\n${to}`, stale]));
      const staleEdges = [...pairs.values()].filter(Boolean).length;
      view.summary = { tracedAt: view.records.runs[0]!.endedAt, tests: view.tests.size, edges: pairs.size, staleEdges };
    }
    return view.summary;
  }

  callsTo(id: string): readonly RuntimeCall[] {
    const { callsTo, totals, today } = this.view;
    const traced = totals.callsTo.get(id);
    return traced ? getOrCreate(callsTo, id, () => presentCalls(traced, today)) : [];
  }

  callsFrom(id: string): readonly RuntimeCall[] {
    const { callsFrom, totals, today } = this.view;
    const traced = totals.callsFrom.get(id);
    return traced ? getOrCreate(callsFrom, id, () => presentCalls(traced, today)) : [];
  }

  allCalls(): readonly RuntimeCall[] {
    const { view } = this;
    return (view.allCalls ??= [...view.totals.callsFrom.keys()].sort(compareText).flatMap((id) => this.callsFrom(id)));
  }

  testsFor(id: string): readonly ObservedTest[] {
    return this.hasRun(id) ? this.view.totals.testsFor(id).map((test) => this.observed(test)) : [];
  }

  testsBehind(from: string, to: string): readonly ObservedTest[] {
    if (!this.hasRun(from) || !this.hasRun(to)) return [];
    const madeCall = (test: InRun<TestRecord>): boolean => {
      const symbols = symbolsOfRun(test.run);
      const isCall = (place: number, at: number): boolean => {
        const call = at % 2 === 0 && test.run.calls[place]!;
        return call && symbols[call[0]]!.id === from && symbols[call[1]]!.id === to;
      };
      return activitiesOf(test).some(({ calls }) => calls.some(isCall));
    };
    return this.view.totals
      .testsFor(to)
      .filter(madeCall)
      .map((test) => this.observed(test));
  }

  hasRun(id: string): boolean {
    const { totals, today } = this.view;
    const versions = totals.ran.get(id);
    return versions !== undefined && today.symbol(versions[0]!) !== undefined;
  }

  isStale(id: string): boolean {
    const { totals, today } = this.view;
    return this.hasRun(id) && !totals.ran.get(id)!.some((version) => today.isUnchanged(version));
  }

  hasTraced(family: string): boolean {
    return this.view.records.runs.some(
      ({ suite, tests }) => tests.length > 0 && RUNNERS[suite.runner].family === family,
    );
  }

  suiteOf(file: string): Suite | undefined {
    return this.view.records.suites.get(file);
  }

  wasPassedOver(file: string): boolean {
    const { suites, offered } = this.view.records;
    return offered.has(file) && !suites.has(file);
  }

  tests(): readonly ObservedTest[] {
    return this.view.totals.tests.map((test) => this.observed(test));
  }

  callsOf(testId: string): readonly RuntimeCall[] {
    const test = this.view.tests.get(testId);
    const calls = test?.record.phases.call?.calls ?? [];
    const traced = calls.flatMap((place, at) => (at % 2 === 0 ? tracedCall(test!.run, place, calls[at + 1]!) : []));
    return presentCalls(traced, this.view.today);
  }

  traceOf(testId: string): TestTrace | undefined {
    const test = this.view.tests.get(testId);
    return test && testTrace(this.stateOf(test.run), test);
  }

  requestsOf(testId: string): readonly string[] {
    const test = this.view.tests.get(testId);
    return test ? [...new Set(activitiesOf(test).flatMap(({ requests = [] }) => requests))] : [];
  }

  startupTraces(): readonly StartupTrace[] {
    return this.view.records.startup.map(({ run, record: { kind, name, activity } }) => ({
      kind: kind as StartupTrace["kind"],
      name,
      ...activityTrace(this.stateOf(run), [activity]),
    }));
  }

  sharedFixtures(state: TracedState): readonly (ActivityTrace & { name: string })[] {
    const run = RunState.runOf(state);
    return run.shared.flatMap(({ kind, name, activity }) => {
      if (kind !== "fixture") return [];
      const imports = [...sharedUsedBy(run, [activity])]
        .map((place) => run.shared[place]!)
        .filter((used) => used.kind === "import");
      return {
        name: name.split("[")[0]!,
        ...activityTrace(this.stateOf(run), [activity, ...imports.map((used) => used.activity)]),
      };
    });
  }

  untracedTests(): readonly string[] {
    return untracedTests(this.view.records, this.view.today, this.project.root);
  }

  changesSince(state: TracedState): ChangesSinceTrace {
    return changesSinceRun(RunState.runOf(state), this.project);
  }

  sourceAt(state: TracedState, file: string): TracedSource | undefined {
    const { sources, platformVersion } = RunState.runOf(state);
    const source = sources.find(({ path }) => path === file);
    return (
      source && {
        hash: source.hash,
        symbols: source.symbols.map(([name, , startLine, endLine]) => ({
          id: symbolId(file, name),
          startLine,
          endLine,
        })),
        // Python 3.9 jumps over some statements without a word, such as `continue`.
        executable: platformVersion.startsWith("3.9.") ? undefined : source.executable,
        readText: () => readTracedSource(this.project.dataFolder, source.hash),
      }
    );
  }

  coverageOf(file: string, testId?: string): FileCoverage | undefined {
    const { totals, tests, today } = this.view;
    if (today.fileHash(file) === null) return undefined;
    const lines = this.linesOf(file);
    const executable = lines.executable(totals.activities.keys());
    if (!executable) return undefined;
    const covered = new Set<number>();
    const test = testId === undefined ? undefined : tests.get(testId);
    if (test) lines.addCovered(test.run, activitiesOf(test), covered);
    if (testId === undefined)
      for (const [run, activities] of totals.activities) lines.addCovered(run, activities, covered);
    return { executable: sortedLines(new Set([...executable, ...covered])), covered: sortedLines(covered) };
  }

  coverageOfRuns(testIds: readonly string[]): Map<string, RunCoverage> {
    const { tests, today } = this.view;
    const byRun = groupBy(
      testIds.flatMap((id) => tests.get(id) ?? []).map((test) => ({ ...test, activities: activitiesOf(test) })),
      ({ run }) => run,
    );
    const loaded = [...byRun.keys()].flatMap(({ sources }) => sources.filter(({ executable }) => executable));
    const coverage = new Map<string, RunCoverage>();
    for (const file of new Set(loaded.map(({ path }) => path))) {
      if (today.fileHash(file) === null) continue;
      const lines = this.linesOf(file);
      const [covered, covering] = [new Set<number>(), [] as string[]];
      for (const [run, ofRun] of byRun) {
        lines.addCovered(
          run,
          run.shared.map(({ activity }) => activity),
          covered,
        );
        for (const { record, activities } of ofRun) {
          const own = lines.addCovered(run, activities);
          if (own.size > 0) covering.push(record.id);
          for (const line of own) covered.add(line);
        }
      }
      const executable = sortedLines(new Set([...lines.executable(byRun.keys())!, ...covered]));
      if (executable.length > 0) coverage.set(file, { executable, covered: sortedLines(covered), tests: covering });
    }
    return coverage;
  }

  private get view(): View {
    const { revision } = this.project.graph;
    if (this.latestView?.revision === revision) return this.latestView;
    const records = (this.records ??= currentRecords([...this.folder.read().values()].flat()));
    const today = new Today(this.project);
    const tests = presentTests(records, today, this.project.root);
    const earlier = this.latestView?.totals;
    const hasSameTests =
      earlier?.tests.length === tests.length && tests.every((test, at) => test === earlier.tests[at]);
    return (this.latestView = {
      revision,
      records,
      today,
      totals: hasSameTests ? earlier : new Totals(records.runs, tests, records.startup),
      tests: new Map(tests.map((test) => [test.record.id, test])),
      callsFrom: new Map(),
      callsTo: new Map(),
      lines: new Map(),
    });
  }

  private linesOf(file: string): FileLines {
    return getOrCreate(this.view.lines, file, () => new FileLines(file, this.view.today));
  }

  private observed(test: InRun<TestRecord>): ObservedTest {
    return getOrCreate(this.observedTests, test, observedTest);
  }

  private stateOf(run: Run): RunState {
    return getOrCreate(this.states, run, () => new RunState(run));
  }
}
