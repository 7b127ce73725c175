/** Which tests each mutant breaks, and which pytest-testmon selects. Both are kept in `.tools`, as they never change. */
import { type ChildProcessByStdio, execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { writeAtomically } from "../../src/platform/atomic-write";
import { toolFolder } from "../../scripts/python-tools.mjs";
import { checkOutPythonProject, type PythonCheckout, type PythonProject } from "../support/python-projects";
import { type Mutant, withMutant } from "./mutants";

const TESTMON = ["pytest-testmon==2.1.3", "coverage==7.10.7"];
const BASELINE_RUNS = 3;
const PYTEST_ARGS = ["-q", "--tb=no", "--assert=plain", "--continue-on-collection-errors", "-p", "no:cacheprovider"];
const TESTMON_ARGS = ["-q", "--assert=plain", "--continue-on-collection-errors", "-p", "testmon.pytest_testmon"];
/** pytest's exit code when, among other things, a conftest file cannot be imported. */
const COULD_NOT_START = 4;

interface SuiteRun {
  status: number;
  collected: string[];
  uncollectable: string[];
  failed: string[];
  finished: string[];
}

export interface Baseline {
  /** The tests that count. */
  tests: string[];
  /** Test functions that fail without a mutation, or whose ids differ from run to run. */
  leftOut: string[];
}

export interface Outcome {
  /** Undefined when the suite crashed or ran out of time, so that it is not known. */
  broken?: string[];
  testmon: string[];
}

function functionOf(test: string): string {
  return test.split("[", 1)[0]!;
}

/** Whether a pytest argument (a folder, file, class, function or id) stands for the test. */
export function standsFor(argument: string, test: string): boolean {
  return argument === "." || test === argument || ["/", "::", "["].some((next) => test.startsWith(argument + next));
}

export class GroundTruth {
  readonly checkout: PythonCheckout;
  private readonly cache: string;
  private server: { child: ChildProcessByStdio<Writable, Readable, null>; answers: AsyncIterator<string> } | undefined;
  private hasTestmonData = false;

  constructor(
    private readonly project: PythonProject,
    private readonly folder: string,
  ) {
    this.checkout = checkOutPythonProject(project, join(folder, "project"));
    this.cache = join(toolFolder("bench-selection"), `${project.name}-${project.version}-v1`);
    mkdirSync(this.cache, { recursive: true });
  }

  baseline(): Promise<Baseline> {
    return this.cached("baseline", async () => {
      const runs: SuiteRun[] = [];
      while (runs.length < BASELINE_RUNS) runs.push(await this.soundRun(PYTEST_ARGS));
      const passes = runs.map(({ finished, failed }) => new Set(finished.filter((test) => !failed.includes(test))));
      const unsound = runs.flatMap(({ collected }) =>
        collected.filter((test) => !passes.every((run) => run.has(test))),
      );
      const leftOut = [...new Set(unsound.map(functionOf))];
      return { tests: runs[0]!.collected.filter((test) => !leftOut.includes(functionOf(test))), leftOut };
    });
  }

  outcomeOf(mutant: Mutant): Promise<Outcome> {
    return this.cached(keyOf(mutant), async () => {
      const { tests, leftOut } = await this.baseline();
      // Tests that cannot be collected are broken, and a selection that tries to collect them shows that.
      const withUncollectable = (run: SuiteRun, listed: string[]): string[] => {
        const lost = run.status === COULD_NOT_START ? ["."] : run.uncollectable.map((node) => node || ".");
        const all = [...listed, ...tests.filter((test) => lost.some((node) => standsFor(node, test)))];
        return [...new Set(all)].filter((test) => !leftOut.includes(functionOf(test)));
      };
      await this.resetTestmon();
      return withMutant(this.checkout.root, mutant, async () => {
        const whole = await this.run(PYTEST_ARGS);
        const chosen = await this.run([...TESTMON_ARGS, "--testmon-nocollect", "--collect-only"]);
        const isComplete = whole && whole.finished.length === whole.collected.length;
        return {
          broken: isComplete ? withUncollectable(whole, whole.failed) : undefined,
          testmon: chosen ? withUncollectable(chosen, chosen.collected) : tests,
        };
      });
    });
  }

  /** Those of the tests that fail without the rest of the suite before them. The mutant must be in place. */
  async failingAlone(tests: string[]): Promise<string[]> {
    const run = await this.run([...PYTEST_ARGS, ...tests]);
    return tests.filter((test) => !run?.finished.includes(test) || run.failed.includes(test));
  }

  close(): void {
    this.server?.child.stdin.end();
  }

  /** Gives testmon its record of the project as released. */
  private async resetTestmon(): Promise<void> {
    const [{ root }, kept] = [this.checkout, join(this.folder, "testmon")];
    const dataIn = (folder: string): string[] => readdirSync(folder).filter((name) => name.startsWith(".testmondata"));
    if (!this.hasTestmonData) {
      await this.soundRun([...TESTMON_ARGS, "--testmon"]);
      for (const name of dataIn(root)) cpSync(join(root, name), join(kept, name));
      this.hasTestmonData = true;
    }
    for (const name of dataIn(root)) rmSync(join(root, name));
    cpSync(kept, root, { recursive: true });
  }

  private async soundRun(args: string[]): Promise<SuiteRun> {
    const run = await this.run(args);
    if (run && run.status <= 1 && run.finished.length > 0) return run;
    throw new Error(`pytest ${args.join(" ")} did not run the tests of ${this.project.name}: status ${run?.status}.`);
  }

  private async run(args: string[]): Promise<SuiteRun | null> {
    const { child, answers } = (this.server ??= this.startServer());
    child.stdin.write(`${JSON.stringify([...args, `--basetemp=${join(this.folder, "temporary")}`])}\n`);
    return JSON.parse((await answers.next()).value as string) as SuiteRun | null;
  }

  private startServer(): NonNullable<GroundTruth["server"]> {
    const { python, root, env } = this.checkout;
    const testmon = join(toolFolder("bench-selection"), TESTMON.join("-"));
    if (!existsSync(testmon)) {
      execFileSync(python, ["-m", "pip", "install", "--quiet", "--no-deps", "--target", testmon, ...TESTMON]);
    }
    const pinned = this.project.requirements.map((requirement) => requirement.split("==")[0]!);
    const libraries = ["coverage", ...pinned.filter((name) => !name.includes("-"))];
    const child = spawn(python, [join(__dirname, "suite_server.py"), this.project.flakyTests ?? "", ...libraries], {
      cwd: root,
      env: { ...env, PYTHONPATH: env.PYTHONPATH + delimiter + testmon, PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
      stdio: ["pipe", "pipe", "inherit"],
    });
    return { child, answers: createInterface(child.stdout)[Symbol.asyncIterator]() };
  }

  private async cached<T>(name: string, compute: () => Promise<T>): Promise<T> {
    const file = join(this.cache, `${name}.json`);
    if (!existsSync(file)) writeAtomically(file, JSON.stringify(await compute()));
    return JSON.parse(readFileSync(file, "utf8")) as T;
  }
}

function keyOf({ file, start, end, text }: Mutant): string {
  return createHash("sha256").update([file, start, end, text].join("\n")).digest("hex").slice(0, 16);
}
