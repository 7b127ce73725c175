/** Inside each of vitest's workers: a subclass of its runner, or of the project's, tells which test is running. */
import { leaveTests, type RunningTest, TestFile } from "../scripts/tracer/test-file";

/** A file, a suite or a test. */
interface Task {
  name: string;
  mode: string;
  file: Task;
  filepath?: string;
  suite?: Task;
  tasks?: Task[];
  concurrent?: boolean;
  result?: { state: string; errors?: unknown[] };
}

type Hook = (...args: never[]) => unknown;
type Runner = Record<string, Hook | undefined> & { config: { testNamePattern?: RegExp; tagsFilter?: unknown } };

const runsBeside = (task: Task | undefined): boolean =>
  task !== undefined && (task.concurrent === true || runsBeside(task.suite));

/** @param bodyOf Gives a test's function. */
export function tracingRunner(Base: new (config: object) => Runner, bodyOf: (test: Task) => () => unknown): unknown {
  return function TracingRunner(config: object) {
    const runner = new Base(config);
    follow(runner, bodyOf);
    return runner;
  };
}

function follow(runner: Runner, bodyOf: (test: Task) => () => unknown): void {
  const files = new Map<Task, TestFile<Task>>();
  const running = new Map<Task, RunningTest>();
  const unfinished = new Set<Task>();
  const isFiltered = Boolean(runner.config.testNamePattern ?? runner.config.tagsFilter);
  const before = <Args extends unknown[]>(name: string, action: (...args: Args) => void): void => {
    const original = runner[name]?.bind(runner) as ((...args: Args) => unknown) | undefined;
    runner[name] = (...args: unknown[]) => {
      action(...(args as Args));
      return original?.(...(args as Args));
    };
  };
  const enterGroup = (file: Task, group: Task | undefined): void => {
    if (!runsBeside(group)) files.get(file)?.enterGroup(group);
  };
  /** @param cause The suite that failed before the test could run. */
  const finish = (test: Task, cause?: Task): void => {
    if (!unfinished.delete(test)) return;
    const { state, errors } = (cause ?? test).result ?? {};
    const outcome = state === "pass" ? "passed" : state === "fail" ? "failed" : "skipped";
    // What a filter leaves out keeps its last trace.
    if (outcome === "skipped" && isFiltered && !running.has(test)) return;
    (running.get(test) ?? files.get(test.file)!.test(test)).finish(outcome, errors?.[0]);
    running.delete(test);
  };
  const finishAll = (task: Task, cause: Task | undefined): void => {
    if (task.tasks) for (const each of task.tasks) finishAll(each, cause);
    else finish(task, task.result?.state === "fail" || running.has(task) ? undefined : cause);
  };

  before("onCollectStart", (task: Task) => {
    const file = new TestFile<Task>(task.filepath!, { titleOf: ({ name }) => name, childrenOf: ({ tasks }) => tasks });
    files.set(task, file);
    file.startCollecting();
  });
  // vitest reports what it has collected before it calls the runner, so tests are chosen when their file starts.
  const choose = (task: Task, file: TestFile<Task>): void => {
    if (task.result?.state === "fail") return file.failToCollect(task.result.errors?.[0]);
    for (const test of file.list(task.tasks!)) if (file.isWanted(test)) unfinished.add(test);
    const skipUnwanted = (each: Task): void => {
      if (!file.isWanted(each)) each.mode = "skip";
      each.tasks?.forEach(skipUnwanted);
    };
    task.tasks!.forEach(skipUnwanted);
  };
  before("onBeforeRunSuite", (suite: Task) => {
    if (files.has(suite)) choose(suite, files.get(suite)!);
    enterGroup(suite.file, suite);
  });
  before("onBeforeRunTask", (test: Task) => {
    // A test that skips itself gets no last word.
    for (const [other] of running) if (other.result?.state === "skip") finish(other);
    if (!unfinished.has(test) || (test.mode !== "run" && test.mode !== "queued")) return;
    const own = files.get(test.file)!.test(test);
    running.set(test, own);
    if (runsBeside(test)) own.startBeside();
    else own.start();
  });
  before("onBeforeTryTask", (test: Task) => running.get(test)?.enter("setup"));
  // Started from a promise, the test has no frame of this file in its stack.
  runner.runTask ??= (test: Task) => Promise.resolve().then(bodyOf(test));
  before("runTask", (test: Task) => running.get(test)?.enter("call"));
  for (const name of ["onAfterTryTask", "onTaskFinished"])
    before(name, (test: Task) => running.get(test)?.enter("teardown"));
  before("onAfterRunTask", (test: Task) => finish(test));
  before("onAfterRunSuite", (suite: Task) => {
    finishAll(suite, suite.result?.errors?.length ? suite : undefined);
    enterGroup(suite.file, suite.suite);
  });
  before("onAfterRunFiles", () => {
    for (const test of unfinished) finish(test);
    files.clear();
    leaveTests();
  });
}
