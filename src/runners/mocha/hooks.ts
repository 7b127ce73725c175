/** Inside mocha, and each of its parallel workers: the events of its loader and its runner tell what is running. */
import type { EventEmitter } from "node:events";
import type { Outcome } from "../protocol";
import type { LoadedModule, RunnerHooks } from "../scripts/tracer/module-hooks";
import { contextOf, recorder } from "../scripts/tracer/recorder";
import { resolve, settings } from "../scripts/tracer/run";
import { leaveTests, type RunningTest, TestFile } from "../scripts/tracer/test-file";

/** A suite, a test or a hook. */
interface Runnable {
  title: string;
  type?: "test" | "hook";
  file?: string;
  root?: boolean;
  parent?: Runnable;
  tests?: Runnable[];
  suites?: Runnable[];
  retriedTest?(): Runnable | undefined;
}

type Method<Self> = (this: Self, ...args: unknown[]) => unknown;
interface Runner extends EventEmitter {
  suite: Runnable;
}
interface Mocha {
  prototype: { loadFilesAsync: Method<{ suite: EventEmitter }> };
  Runner: { prototype: { run: Method<Runner> } };
}

const childrenOf = ({ tests, suites }: Runnable): Runnable[] | undefined => tests && [...tests, ...suites!];
const rootHooks = (): ReturnType<typeof contextOf> => contextOf("fixture", `root hooks[0] of ${settings.session}`);

function newFile(file: string): TestFile<Runnable> {
  return new TestFile(resolve(file), { titleOf: ({ title }) => title, childrenOf }, [rootHooks()]);
}

export function mochaHooks(): RunnerHooks {
  return {
    loadsNatively: true,
    fallsBackToImport: /esm-utils\.c?js$/,
    patches: [[/\/mocha\/lib\/mocha\.c?js$/, patch]],
  };
}

function patch({ exports }: LoadedModule): void {
  const { prototype, Runner } = exports as Mocha;
  const { loadFilesAsync } = prototype;
  // All files are loaded even for a few tests, since any of them may add root hooks.
  prototype.loadFilesAsync = async function (...args) {
    let loading: TestFile<Runnable> | undefined;
    this.suite.on("pre-require", (_global, file: string | null) => {
      if (file) (loading = newFile(file)).startCollecting();
    });
    try {
      return await loadFilesAsync.apply(this, args);
    } catch (error) {
      loading?.failToCollect(error);
      throw error;
    } finally {
      leaveTests();
    }
  };
  const { run } = Runner.prototype;
  Runner.prototype.run = function (...args) {
    follow(this);
    return run.apply(this, args);
  };
}

function follow(runner: Runner): void {
  const files = new Map<string | undefined, TestFile<Runnable>>();
  const finished = new Set<Runnable>();
  /** The suites that a hook has failed in. mocha passes over the rest of their tests without a word. */
  const broken = new Map<Runnable, unknown>();
  let current: { test: Runnable; running: RunningTest; outcome: Outcome; error?: unknown } | undefined;

  const fileOf = (node: Runnable): TestFile<Runnable> | undefined =>
    node.parent && !node.parent.root ? fileOf(node.parent) : files.get(node.file);
  const firstOf = (test: Runnable): Runnable => test.retriedTest?.() ?? test;
  /** A test's last hooks run after mocha has reported on it, so it ends only when something else starts. */
  const finish = (): void => {
    current?.running.finish(current.outcome, current.error);
    current = undefined;
  };
  const start = (test: Runnable): void => {
    if (current?.test === test) return current.running.enter("setup");
    finish();
    const file = fileOf(test);
    if (file && !file.has(test)) file.list(topLevelOf(file));
    if (file?.has(test)) current = { test, running: file.test(test).start(), outcome: "passed" };
    finished.add(test);
  };
  const enterGroup = (suite: Runnable): void => {
    finish();
    const file = suite.root ? undefined : fileOf(suite);
    if (file) file.enterGroup(suite);
    else recorder.switchTo(rootHooks());
  };
  const topLevelOf = (file: TestFile<Runnable>): Runnable[] =>
    childrenOf(runner.suite)!.filter((node) => fileOf(node) === file);
  const keepWanted = (suite: Runnable): void => {
    suite.tests = suite.tests!.filter((test) => fileOf(test)?.isWanted(test) ?? !settings.tests);
    suite.suites!.forEach(keepWanted);
  };
  const failRest = (suite: Runnable, error: unknown): void => {
    for (const test of suite.tests!)
      if (!finished.has(test) && finished.add(test)) fileOf(test)?.test(test).finish("failed", error);
    for (const inner of suite.suites!) failRest(inner, error);
  };

  runner.on("start", () => {
    const byFile = new Map<string, Runnable[]>();
    for (const node of childrenOf(runner.suite)!)
      if (node.file) byFile.set(node.file, [...(byFile.get(node.file) ?? []), node]);
    for (const [path, nodes] of byFile) files.set(path, newFile(path)).get(path)!.list(nodes);
    keepWanted(runner.suite);
  });
  runner.on("suite", enterGroup);
  runner.on("test", (test: Runnable) => {
    start(firstOf(test));
    current?.running.enter("call");
  });
  runner.on("hook", (hook: Runnable) => {
    if (hook.title.startsWith('"before each"')) current?.running.enter("setup");
    else if (hook.title.startsWith('"after each"')) current?.running.enter("teardown");
    else enterGroup(hook.parent!);
  });
  runner.on("hook end", (hook: Runnable) => {
    if (hook.title.startsWith('"before each"')) current?.running.enter("call");
  });
  runner.on("pending", (test: Runnable) => {
    if (current?.test !== firstOf(test)) start(firstOf(test));
    if (current) current.outcome = "skipped";
  });
  runner.on("fail", (failed: Runnable, error: unknown) => {
    if (failed.type === "hook") broken.set(failed.parent!, error);
    if (current) Object.assign(current, { outcome: "failed", error });
  });
  runner.on("suite end", (suite: Runnable) => {
    enterGroup(suite.parent ?? suite);
    if (broken.has(suite)) failRest(suite, broken.get(suite));
  });
  runner.on("end", () => {
    finish();
    leaveTests();
  });
}
