/** Runs a suite plain or traced, and reads the outcomes from the runner's own reporter. */
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import type { Engine } from "../../src/engine/engine-api";
import { assetPath } from "../../src/platform/assets";
import type { Command, Suite } from "../../src/runners/runner";
import { stepOf } from "../../src/runners/test-ids";
import { prepareRun } from "../../src/runtime/launch/prepare";
import { discardRun } from "../../src/runtime/launch/run-folder";

export const scratch = mkdtempSync(join(tmpdir(), "callweave-bench-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
const REPORT = join(scratch, "report.json");
const NODE_REPORTER = join(scratch, "reporter.mjs");
writeFileSync(
  NODE_REPORTER,
  `export default async function* (events) {
  const [path, tests] = [[], []];
  for await (const { type, data } of events) {
    if (type === "test:start") path.splice(data.nesting, Infinity, data.name);
    if (!/^test:(pass|fail)$/.test(type) || data.details.type === "suite") continue;
    const status = data.skip || data.todo ? "skipped" : type === "test:pass" ? "passed" : "failed";
    tests.push({ file: data.file, title: path.slice(0, data.nesting + 1).join(" "), status });
  }
  yield JSON.stringify({ own: tests });
}`,
);

const REPORTING: Record<string, string[]> = {
  vitest: ["--reporter=json", `--outputFile=${REPORT}`, "--coverage.enabled=false"],
  jest: ["--json", `--outputFile=${REPORT}`, "--coverage=false"],
  mocha: ["--reporter=json", `--reporter-option=output=${REPORT}`],
  node: [`--test-reporter=${NODE_REPORTER}`, `--test-reporter-destination=${REPORT}`],
};

export interface Result {
  file: string;
  /** With those of its groups. Empty for a file that did not load. */
  title: string;
  status: string;
}

export interface Ran {
  results: Result[];
  /** Of the whole tree of processes. */
  cpuSeconds: number;
  wallSeconds: number;
  timedOut: boolean;
  hasFailed: boolean;
}

interface Report {
  own?: Result[];
  testResults?: {
    name: string;
    status: string;
    assertionResults: { ancestorTitles: string[]; title: string; status: string }[];
  }[];
  passes?: MochaTest[];
  failures?: MochaTest[];
  pending?: MochaTest[];
}
type MochaTest = { file?: string; fullTitle: string };

/** The same for an id and for the file and titles that a reporter gives. */
export function keyOf(file: string, title: string): string {
  return `${file} ${stepOf(title)}`.replace(/[\s:]+/g, " ").trim();
}

export function keyOfId(id: string): string {
  const [file, ...steps] = id.split("::");
  return keyOf(file!, steps.map((step) => step.replace(/^\(untitled\)/, "")).join(" "));
}

export class Subject {
  private constructor(
    readonly engine: Engine,
    readonly suite: Suite,
    private readonly command: Command,
  ) {}

  /** The plain command is the traced one without the tracer. */
  static async of(engine: Engine, suite: Suite): Promise<Subject> {
    const { handle, ...command } = await prepareRun(engine.project, { suite });
    discardRun(handle);
    command.env.NODE_OPTIONS = command.env.NODE_OPTIONS!.replace(/--require "[^"]*"/, "");
    if (suite.runner === "vitest") command.args[0] = join(command.cwd, "node_modules", "vitest", "vitest.mjs");
    return new Subject(engine, suite, command);
  }

  /** @param related Runs what the runner itself selects for a change to this file, where it can. */
  plain({
    args = [],
    env = {},
    related,
    timeout,
  }: { args?: string[]; env?: object; related?: string; timeout?: number } = {}): Ran {
    const { runner } = this.suite;
    const words = [...this.command.args];
    if (runner === "vitest") words.splice(1, 0, ...(related ? ["related", related, "--run"] : ["run"]));
    const reporting = REPORTING[runner]!.filter(
      (word) => !args.some((own) => own.split("=")[0] === word.split("=")[0]),
    );
    words.splice(runner === "node" ? 1 : words.length, 0, ...reporting, ...args);
    if (runner === "jest" && related) words.push("--findRelatedTests", related);
    return this.run([this.command.program, ...words], { ...this.command.env, ...env }, timeout);
  }

  traced(): Ran {
    const { root, dataFolder } = this.engine.project;
    const options = ["--root", root, "--store", dataFolder, "trace", "--runner", this.suite.runner];
    return this.run(
      [process.execPath, assetPath("dist", "cli.js"), ...options, "--", ...REPORTING[this.suite.runner]!],
      {},
    );
  }

  private run(words: string[], env: object, timeoutSeconds = 3600): Ran {
    rmSync(REPORT, { force: true });
    const script = `TIMEFORMAT="%R %U %S"; time timeout -k 5 ${Math.ceil(timeoutSeconds)} "$@" >/dev/null 2>&1`;
    const { stderr, status } = spawnSync("bash", ["-c", script, "bash", ...words], {
      cwd: this.command.cwd,
      env: { ...process.env, ...env },
      encoding: "utf8",
    });
    const [wallSeconds, user, system] = stderr.trim().split("\n").at(-1)!.split(" ").map(Number);
    return {
      results: this.results(),
      wallSeconds: wallSeconds!,
      cpuSeconds: user! + system!,
      hasFailed: status !== 0,
      timedOut: status === 124 || status === 137,
    };
  }

  private results(): Result[] {
    const report = (existsSync(REPORT) ? JSON.parse(readFileSync(REPORT, "utf8") || "{}") : {}) as Report;
    const ofMocha = (tests: MochaTest[] = [], status: string): Result[] =>
      tests.map(({ file = "", fullTitle }) => ({ file, title: fullTitle, status }));
    return [
      ...(report.own ?? []),
      ...(report.testResults ?? []).flatMap(({ name: file, status, assertionResults }) =>
        assertionResults.length === 0
          ? [{ file, title: "", status }]
          : assertionResults.map((test) => ({
              file,
              title: [...test.ancestorTitles, test.title].join(" "),
              status: test.status,
            })),
      ),
      ...ofMocha(report.passes, "passed"),
      ...ofMocha(report.failures, "failed"),
      ...ofMocha(report.pending, "skipped"),
    ].map((result) => ({ ...result, file: relative(this.engine.project.root, result.file) }));
  }
}
