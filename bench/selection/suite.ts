/** Runs a project's tests again and again, in a copy of its own. */
import { type ChildProcessByStdio, spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import type { PythonCheckout } from "../support/python-projects";
import { envWith } from "../support/test-recorders";
import type { Subject } from "./subjects";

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
    const { python, root } = checkout;
    const { group, flakyTests = "", preloaded } = subject;
    this.child = spawn(python, [join(__dirname, "suite_server.py"), group, flakyTests, ...preloaded], {
      cwd: root,
      env: envWith("testmon", checkout),
      stdio: ["pipe", "pipe", "inherit"],
    });
    this.answers = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  /** Null when it crashed or ran out of time. */
  async run(args: string[], measured = false): Promise<SuiteRun | null> {
    const all = [...this.subject.pytestArgs, ...args, `--basetemp=${this.checkout.root}-temporary`];
    // One run takes minutes.
    if (this.subject.group === "applications") console.error(`${this.subject.name}: running pytest.`);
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
