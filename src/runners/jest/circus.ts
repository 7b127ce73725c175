import { type RunningTest, TestFile } from "../scripts/tracer/test-file";

/** A `describe` block or a test. */
interface Entry {
  name: string;
  parent?: Entry;
  children?: Entry[];
  mode?: "skip" | "only" | "todo";
  concurrent?: boolean;
  fn: (this: unknown, ...args: unknown[]) => unknown;
  /** Each is an error, or one with a second that tells where the test is. */
  errors: unknown[];
}

export interface CircusEvent {
  name: string;
  test?: Entry;
  describeBlock?: Entry;
  hook?: { type: string; parent: Entry };
}

export interface CircusState {
  rootDescribeBlock: Entry;
  testNamePattern?: RegExp | null;
}

export class CircusFile extends TestFile<Entry> {
  private readonly running = new Map<Entry, RunningTest>();
  /** With retries, a test's last word is known only when its block ends. */
  private readonly failed = new Set<Entry>();

  constructor(file: string) {
    super(file, { titleOf: ({ name }) => name, childrenOf: ({ children }) => children });
  }

  handle({ name, test, describeBlock, hook }: CircusEvent, state: CircusState): void {
    if (name === "run_start") return this.choose(state.rootDescribeBlock);
    if (name === "run_describe_start") return this.enterGroup(describeBlock);
    if (name === "run_describe_finish") {
      for (const each of this.failed) if (each.parent === describeBlock) this.finish(each);
      return this.enterGroup(describeBlock!.parent);
    }
    if (name === "hook_start" && hook!.type === "afterAll") return this.enterGroup(hook!.parent);
    if (!test || !this.has(test) || !this.isWanted(test)) return;
    if (name === "test_todo" || name === "test_skip") {
      // What a filter leaves out keeps its last trace.
      if (!state.testNamePattern) this.runningOf(test).finish("skipped");
      this.running.delete(test);
    } else if (name === "test_done") {
      if (test.errors.length === 0) return this.finish(test);
      this.failed.add(test);
      if (!test.concurrent) this.enterGroup(test.parent);
    } else if (test.concurrent) return;
    else if (name === "test_start") this.runningOf(test).start();
    else if (name === "test_fn_start") this.runningOf(test).enter("call");
    else if (name === "test_fn_success" || name === "test_fn_failure") this.runningOf(test).enter("teardown");
  }

  private choose(root: Entry): void {
    for (const test of this.list(root.children!)) {
      // Skipped, not removed, so that jest does not take its snapshots for obsolete.
      if (!this.isWanted(test)) test.mode = "skip";
      else if (test.concurrent) this.runBeside(test);
    }
    const skipGroups = (group: Entry): void => {
      if (!this.isWanted(group)) group.mode = "skip";
      for (const child of group.children!) if (child.children) skipGroups(child);
    };
    for (const child of root.children!) if (child.children) skipGroups(child);
  }

  /** jest 29 starts such a function long before it announces the test. */
  private runBeside(test: Entry): void {
    test.fn = new Proxy(test.fn, {
      apply: (body, self, args) => {
        const running = this.runningOf(test);
        return running.startBeside(() => {
          running.enter("call");
          return Reflect.apply(body, self, args);
        });
      },
    });
  }

  private runningOf(test: Entry): RunningTest {
    if (!this.running.has(test)) this.running.set(test, this.test(test));
    return this.running.get(test)!;
  }

  private finish(test: Entry): void {
    this.failed.delete(test);
    this.runningOf(test).finish(test.errors.length > 0 ? "failed" : "passed", test.errors.flat()[0]);
    this.running.delete(test);
  }
}
