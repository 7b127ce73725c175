/** Which tests each mutant breaks, and which pytest-testmon selects. Both are kept in `.tools`, as they never change. */
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../src/platform/atomic-write";
import { toolFolder } from "../../scripts/python-tools.mjs";
import type { PythonCheckout } from "../support/python-projects";
import { type Mutant, withMutant } from "./mutants";
import type { Subject } from "./subjects";
import { Suite, type SuiteRun } from "./suite";

const PYTEST_ARGS = ["-q", "--tb=no", "--assert=plain", "--continue-on-collection-errors", "-p", "no:cacheprovider"];
const TESTMON_ARGS = ["-q", "--assert=plain", "--continue-on-collection-errors"];
/** pytest's exit codes when, among other things, the settings or a conftest file cannot be imported. */
const COULD_NOT_START = [3, 4];
/** An application's run takes minutes. `failingAlone` makes up for the unsteady tests that one run does not show. */
const BASELINE_RUNS = { libraries: 3, applications: 1 };

export interface Baseline {
  /** The tests that count. */
  tests: string[];
  /** Test functions that fail without a mutation, or whose ids differ from run to run. */
  leftOut: string[];
  ran: SuiteRun["ran"] | null;
}

function functionOf(test: string): string {
  return test.split("[", 1)[0]!;
}

/** Whether a pytest argument (a folder, file, class, function or id) stands for the test. */
export function standsFor(argument: string, test: string): boolean {
  return argument === "." || test === argument || ["/", "::", "["].some((next) => test.startsWith(argument + next));
}

export class GroundTruth {
  private readonly cache: string;
  private started: Suite | undefined;

  /** @param checkOut Makes the copy that the suite runs in. It is not called while the cache has every answer. */
  constructor(
    private readonly subject: Subject,
    private readonly checkOut: () => PythonCheckout,
  ) {
    this.cache = join(toolFolder("bench-selection"), `${subject.name}-${subject.version}-v2`);
    mkdirSync(this.cache, { recursive: true });
  }

  baseline(): Promise<Baseline> {
    return this.cached("baseline", async () => {
      const { group } = this.subject;
      const isMeasured = group === "applications";
      const runs = [await this.suite.soundRun(PYTEST_ARGS, isMeasured)];
      while (runs.length < BASELINE_RUNS[group]) runs.push(await this.suite.soundRun(PYTEST_ARGS));
      const passes = runs.map(({ finished, failed }) => new Set(finished.filter((test) => !failed.includes(test))));
      const unsound = runs.flatMap(({ collected }) =>
        collected.filter((test) => !passes.every((run) => run.has(test))),
      );
      const leftOut = [...new Set(unsound.map(functionOf))];
      const tests = runs[0]!.collected.filter((test) => !leftOut.includes(functionOf(test)));
      return { tests, leftOut, ran: isMeasured ? runs[0]!.ran : null };
    });
  }

  /** Null when the suite crashed or ran out of time, so that it is not known. */
  brokenBy(mutant: Mutant): Promise<string[] | null> {
    return this.cached(`${keyOf(mutant)}.broken`, async () => {
      const run = await this.runWith(mutant, PYTEST_ARGS);
      return run && run.finished.length === run.collected.length ? this.withUncollectable(run, run.failed) : null;
    });
  }

  chosenByTestmon(mutant: Mutant): Promise<string[]> {
    return this.cached(`${keyOf(mutant)}.testmon`, async () => {
      await this.resetTestmon();
      const run = await this.runWith(mutant, [...TESTMON_ARGS, "--testmon-nocollect", "--collect-only"]);
      return run ? this.withUncollectable(run, run.collected) : (await this.baseline()).tests;
    });
  }

  /**
   * Those of the tests that fail, with the mutant, when each is the only one to run. `dependent` fail without it too,
   * once they are taken out of the suite, and so show nothing.
   */
  async failingAlone(mutant: Mutant, tests: string[]): Promise<{ failing: string[]; dependent: string[] }> {
    const fail = (some: string[], edit?: Mutant): Promise<string[]> =>
      this.cached(`${edit ? keyOf(edit) : "released"}.${hashOf(some)}.alone`, async () => {
        const args = [...PYTEST_ARGS, ...some];
        const run = await (edit ? this.runWith(edit, args) : this.suite.run(args));
        return some.filter((test) => !run?.finished.includes(test) || run.failed.includes(test));
      });
    // One run clears most of them. To prove a miss, a few that fail by themselves are enough.
    const failed = await fail(tests, mutant);
    const dependent = failed.length > 0 ? await fail(failed) : [];
    const suspects = failed.filter((test) => !dependent.includes(test));
    for (const [at, test] of suspects.entries()) {
      if ((await fail([test], mutant)).length === 0) continue;
      if ((await fail([test])).length === 0) return { failing: suspects.slice(at), dependent };
      dependent.push(test);
    }
    return { failing: [], dependent };
  }

  close(): void {
    this.started?.close();
  }

  private get suite(): Suite {
    return (this.started ??= new Suite(this.subject, this.checkOut()));
  }

  private runWith(mutant: Mutant, args: string[]): Promise<SuiteRun | null> {
    return withMutant(this.suite.checkout.root, mutant, () => this.suite.run(args));
  }

  /** Tests that cannot be collected are broken, and a selection that tries to collect them shows that. */
  private async withUncollectable(run: SuiteRun, listed: string[]): Promise<string[]> {
    const { tests, leftOut } = await this.baseline();
    const couldNotStart = run.collected.length === 0 && COULD_NOT_START.includes(run.status);
    const lost = couldNotStart ? ["."] : run.uncollectable.map((node) => node || ".");
    const all = [...listed, ...tests.filter((test) => lost.some((node) => standsFor(node, test)))];
    return [...new Set(all)].filter((test) => !leftOut.includes(functionOf(test)));
  }

  /** Gives testmon its record of the project as released. */
  private async resetTestmon(): Promise<void> {
    const { root } = this.suite.checkout;
    const dataIn = (folder: string): string[] => readdirSync(folder).filter((name) => name.startsWith(".testmondata"));
    const kept = join(this.cache, "testmon");
    if (!existsSync(kept)) {
      await this.suite.soundRun([...TESTMON_ARGS, "--testmon"]);
      for (const name of dataIn(root)) cpSync(join(root, name), join(kept, name));
    }
    for (const name of dataIn(root)) rmSync(join(root, name));
    cpSync(kept, root, { recursive: true });
  }

  private async cached<T>(name: string, compute: () => Promise<T>): Promise<T> {
    const file = join(this.cache, `${name}.json`);
    if (!existsSync(file)) writeAtomically(file, JSON.stringify(await compute()));
    return JSON.parse(readFileSync(file, "utf8")) as T;
  }
}

function keyOf({ file, start, end, text }: Mutant): string {
  return hashOf([file, start, end, text]);
}

function hashOf(parts: (string | number)[]): string {
  return createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, 16);
}
