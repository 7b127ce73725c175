/**
 * Inside the process of each test file. node:test has no plugins, but each of its tests is an asynchronous resource, so the
 * first one shows its class. Only methods that return before a test's own code runs are wrapped, which keeps the tracer
 * out of stack traces. A subtest that a test makes while it runs is part of that test.
 */
import { createHook } from "node:async_hooks";
import { isMainThread } from "node:worker_threads";
import type { RunnerHooks } from "../scripts/tracer/module-hooks";
import { type RunningTest, TestFile } from "../scripts/tracer/test-file";

/** A test, a suite, a hook, or the root around them. */
interface Test {
  name: string;
  parent: Test | null;
  subtests: Test[];
  concurrency: number;
  fn: (...args: unknown[]) => unknown;
  loc?: { file: string };
  entryFile?: string;
  passed: boolean;
  skipped: boolean;
  isTodo: boolean;
  /** By a name pattern or `only`. */
  filtered?: boolean;
  message?: string;
  error: { cause?: unknown } | null;
  getRunArgs(): unknown;
  postRun(...args: unknown[]): void;
  createSubtest(...args: unknown[]): Test;
  hooks: Record<string, Test[] | undefined>;
  createHook(type: string, ...args: unknown[]): unknown;
}

const FILTERED = /^(test name does not match|'only' option not set)/;
const isSuite = (test: Test): boolean => test.constructor.name === "Suite";
const isGroup = (test: Test): boolean => test.parent === null || (isSuite(test) && isGroup(test.parent));
const doNothing = (): void => undefined;

const files = new Map<string, TestFile<Test>>();
let current: RunningTest | undefined;

export function nodeHooks(): RunnerHooks {
  const isChild = process.env.NODE_TEST_CONTEXT !== undefined;
  const isShared = /-isolation[= ]none/.test(process.execArgv.join(" "));
  if (!isMainThread || (!isChild && !isShared)) return {};
  const own = isChild ? process.argv[1] : undefined;
  if (own) fileAt(own).startCollecting();
  const watcher = createHook({
    init(_id, type, _trigger, resource) {
      if (type !== "Test") return;
      watcher.disable();
      patch(Object.getPrototypeOf(resource) as Test, own);
    },
  }).enable();
  let crash: unknown;
  process.on("uncaughtExceptionMonitor", (error) => (crash ??= error));
  process.prependListener("exit", (code) => {
    if (!own || hasListed) return;
    if (code === 0) fileAt(own).list([]);
    else fileAt(own).failToCollect(crash ?? `It ended with exit code ${code}.`);
  });
  return { loadsNatively: true };
}

let hasListed = false;

function fileAt(path: string): TestFile<Test> {
  const shape = {
    titleOf: ({ name }: Test) => name,
    childrenOf: (test: Test) => (isSuite(test) ? test.subtests : undefined),
  };
  if (!files.has(path)) files.set(path, new TestFile(path, shape));
  return files.get(path)!;
}

function patch(prototype: Test, own: string | undefined): void {
  const pathOf = (test: Test): string =>
    own ?? (test.parent?.parent ? pathOf(test.parent) : (test.entryFile ?? test.loc?.file ?? ""));
  /** Tests start while the file may still be adding others. */
  const listed = (test: Test): TestFile<Test> => {
    const [path, file] = [pathOf(test), fileAt(pathOf(test))];
    let root = test;
    while (root.parent) root = root.parent;
    if (!file.has(test)) file.list(root.subtests.filter((each) => pathOf(each) === path));
    hasListed = true;
    return file;
  };
  const { createSubtest, createHook } = prototype;
  prototype.createSubtest = function (...args) {
    const test = createSubtest.apply(this, args);
    if (!isSuite(test) && isGroup(test.parent ?? this)) follow(test, listed);
    return test;
  };
  prototype.createHook = function (type, ...args) {
    const earlier = new Set(this.hooks[type]);
    const result = createHook.call(this, type, ...args);
    const hook = this.hooks[type]?.find((each) => !earlier.has(each));
    if (!hook || !isGroup(this)) return result;
    before(hook, "getRunArgs", () => {
      if (type === "beforeEach") current?.enter("setup");
      else if (type === "afterEach") current?.enter("teardown");
      else if (!this.parent) for (const file of own ? [fileAt(own)] : []) file.enterGroup();
      else if (!listed(this).isWanted(this)) hook.fn = doNothing;
      else if (!runsBeside(this)) listed(this).enterGroup(this);
    });
    if (type === "beforeEach") before(hook, "postRun", () => current?.enter("call"));
    return result;
  };
}

function before(test: Test, method: "getRunArgs" | "postRun", action: () => void): void {
  const original = test[method].bind(test);
  test[method] = (...args: unknown[]) => {
    action();
    return original(...args);
  };
}

function runsBeside({ parent }: Test): boolean {
  return parent !== null && (parent.concurrency > 1 || runsBeside(parent));
}

function follow(test: Test, listed: (test: Test) => TestFile<Test>): void {
  let running: RunningTest | undefined;
  let hasStarted = false;
  const isLeftOut = (): boolean =>
    test.filtered === true || FILTERED.test(test.message ?? "") || !listed(test).isWanted(test);
  before(test, "getRunArgs", () => {
    if (hasStarted) return;
    hasStarted = true;
    if (isLeftOut()) return void Object.assign(test, { skipped: true, fn: doNothing });
    const own = (running = listed(test).test(test));
    if (!runsBeside(test)) return (current = own).start().enter("call");
    test.fn = new Proxy(test.fn, {
      apply: (body, self, args) =>
        own.startBeside(() => {
          own.enter("call");
          return Reflect.apply(body, self, args);
        }),
    });
  });
  let hasFinished = false;
  before(test, "postRun", () => {
    if (hasFinished || isLeftOut()) return;
    hasFinished = true;
    if (current === running) current = undefined;
    const failed = [test, ...test.subtests].find(({ passed, isTodo }) => !passed && !isTodo);
    const outcome = test.skipped || test.isTodo ? "skipped" : failed ? "failed" : "passed";
    (running ?? listed(test).test(test)).finish(outcome, failed?.error?.cause ?? failed?.error);
  });
}
