/** Runs a project's tests again and again, in a copy of its own. */
import { type ChildProcessByStdio, execFileSync, spawn } from "node:child_process";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { installOnce, toolFolder } from "../../scripts/python-tools.mjs";
import type { PythonCheckout } from "../support/python-projects";
import type { Subject } from "./subjects";

const TESTMON = ["pytest-testmon==2.1.3", "coverage==7.10.7"];

export interface SuiteRun {
  status: number;
  collected: string[];
  uncollectable: string[];
  failed: string[];
  finished: string[];
  /** Of a measured run: for each file that was run or read, the lines that ran. */
  ran: Record<string, number[]>;
}

export class Suite {
  private readonly child: ChildProcessByStdio<Writable, Readable, null>;
  private readonly answers: AsyncIterator<string>;

  constructor(
    private readonly subject: Subject,
    readonly checkout: PythonCheckout,
  ) {
    const { python, root, env } = checkout;
    const { group, flakyTests = "", preloaded } = subject;
    // From Python 3.14 on, coverage.py's default way of measuring cannot tell tests apart, which testmon needs.
    const additions = { PYTHONPATH: env.PYTHONPATH + delimiter + installTestmon(checkout), COVERAGE_CORE: "ctrace" };
    this.child = spawn(python, [join(__dirname, "suite_server.py"), group, flakyTests, ...preloaded], {
      cwd: root,
      env: { ...env, ...additions },
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.answers = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  /** Null when it crashed or ran out of time. */
  async run(args: string[], measured = false): Promise<SuiteRun | null> {
    const all = [...this.subject.pytestArgs, ...args, `--basetemp=${this.checkout.root}-temporary`];
    this.child.stdin.write(`${JSON.stringify({ arguments: all, measured })}\n`);
    return JSON.parse((await this.answers.next()).value as string) as SuiteRun | null;
  }

  async soundRun(args: string[], measured = false): Promise<SuiteRun> {
    const run = await this.run(args, measured);
    if (run && run.status <= 1 && run.finished.length > 0) return run;
    throw new Error(`pytest ${args.join(" ")} did not run the tests of ${this.subject.name}: status ${run?.status}.`);
  }

  close(): void {
    this.child.stdin.end();
  }
}

function installTestmon({ python, pythonVersion }: PythonCheckout): string {
  const folder = toolFolder(`testmon-${pythonVersion.split(".", 2).join(".")}`);
  installOnce(folder, TESTMON.join(" "), () => {
    execFileSync(python, ["-m", "pip", "install", "--quiet", "--no-deps", "--target", folder, ...TESTMON]);
  });
  return folder;
}
