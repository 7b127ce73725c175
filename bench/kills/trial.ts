/** A project whose commands are killed, and a ledger of the traces that its store must hold. */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { openEngine } from "../../src/engine/engine";
import { assetPath } from "../../src/platform/assets";
import { TRACES_FOLDER } from "../../src/runtime/traces/trace-folder";
import { scratchFolder } from "../speed/corpora";
import { differences, graphLines } from "../support/graph-lines";
import { type KillProject, STEPS, TESTS } from "./projects";

export interface Kill {
  /** In the middle of this change to the disk, counted from 1. */
  atStep?: number;
  /** Counts only the changes to the trace files. */
  amongTraces?: boolean;
  afterMs?: number;
  inTest?: string;
  /** With `inTest`: the process that runs the test dies, and the command line lives. */
  ofRunner?: boolean;
}

export interface Ending {
  wasKilled: boolean;
  status: number | null;
  steps: number;
  durationMs: number;
  output: string;
}

/** For each test: when it was traced, and what it ran. */
type Ledger = Map<string, { tracedAt: string; ran: string }>;

export class Trial {
  readonly faults: string[] = [];
  readonly temporary = scratchFolder();
  private readonly root = scratchFolder();
  private readonly store = scratchFolder();
  private readonly home = scratchFolder();
  private readonly traces = join(this.store, TRACES_FOLDER);
  private ledger: Ledger = new Map();
  private runs = 0;
  private rebuilt: string[] | undefined;

  constructor(private readonly project: KillProject) {
    for (const [file, text] of Object.entries(project.files)) this.write(file, text);
    if (project.modules) symlinkSync(project.modules, join(this.root, "node_modules"), "junction");
  }

  write(file: string, text: string): void {
    writeFileSync(join(this.root, file), text);
    this.rebuilt = undefined;
  }

  traceFiles(): number {
    return readdirSync(this.traces).filter((name) => name.endsWith(".trace")).length;
  }

  /** Returns the function that puts the traces back as they are now. */
  remember(): () => void {
    const [copy, ledger] = [scratchFolder(), this.ledger];
    cpSync(this.traces, copy, { recursive: true });
    return () => {
      rmSync(this.traces, { recursive: true });
      mkdirSync(this.traces);
      cpSync(copy, this.traces, { recursive: true });
      this.ledger = ledger;
    };
  }

  async index(args: string[], kill: Kill = {}): Promise<Ending> {
    const ending = await this.run(["index", ...args], kill);
    await this.check(kill, ending, () => false);
    return ending;
  }

  async trace(file: number, kill: Kill = {}): Promise<Ending> {
    const ending = await this.run(["trace", ...this.project.argumentsFor(file)], kill);
    const before = this.ledger;
    const isOfRun = (test: string): boolean => test.includes(`part${file}.`);
    await this.check(kill, ending, isOfRun);
    const renewed = [...this.ledger].filter(([test, { tracedAt }]) => tracedAt !== before.get(test)?.tracedAt);
    // The command line says so only when the trace is on disk.
    if (!kill.ofRunner && /^Traced /m.test(ending.output) && renewed.length !== TESTS.length)
      this.fail(kill, ending, `${renewed.length} tests of a finished run were stored`);
    return ending;
  }

  private async run(args: string[], kill: Kill): Promise<Ending> {
    const env = {
      ...process.env,
      ...this.project.env,
      CALLWEAVE_STORE: this.store,
      XDG_CACHE_HOME: this.home,
      TMPDIR: this.temporary,
      STEP: String(++this.runs % STEPS),
      KILL_FOLDER: kill.amongTraces ? this.traces : "",
      KILL_AT_STEP: String(kill.atStep),
      KILL_IN_TEST: kill.inTest,
      KILL_PID_IN: kill.ofRunner ? "NO_PID" : "COMMAND_PID",
    };
    const program = ["--require", assetPath("bench", "kills", "kill-switch.cjs"), assetPath("dist", "cli.js")];
    const startedAt = performance.now();
    const child = spawn(process.execPath, [...program, ...args], { cwd: this.root, env });
    const timer = kill.afterMs === undefined ? undefined : setTimeout(() => child.kill("SIGKILL"), kill.afterMs);
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
    // The runner shares these pipes, so it has ended too.
    await once(child, "close");
    clearTimeout(timer);
    return {
      wasKilled: child.signalCode === "SIGKILL" || (kill.ofRunner === true && child.exitCode !== 0),
      status: child.exitCode,
      steps: Number(/^steps: (\d+)$/m.exec(output)?.[1]),
      durationMs: performance.now() - startedAt,
      output,
    };
  }

  /** Opens the store as the next command would. */
  private async check(kill: Kill, ending: Ending, mayBeRenewed: (test: string) => boolean): Promise<void> {
    const fail = (what: string): void => this.fail(kill, ending, what);
    if (!ending.wasKilled && ending.status !== 0) fail(`the command exited with ${ending.status}`);
    const engine = await openEngine({ root: this.root, store: this.store, onNotice: fail });
    await engine.refresh();
    const { graph, runtime } = engine.project;
    const found: Ledger = new Map();
    for (const { id } of runtime.tests()) {
      const { state, symbols } = runtime.traceOf(id)!;
      const ran = [...symbols].flatMap((symbol) => /::(begin|finish|step\d)$/.exec(symbol)?.[1] ?? []);
      found.set(id, { tracedAt: state.tracedAt, ran: ran.sort().join(" ") });
    }
    const lines = graphLines(graph);
    await engine.close();

    for (const test of new Set([...this.ledger.keys(), ...found.keys()])) {
      const [was, is] = [this.ledger.get(test), found.get(test)];
      const isKept = was?.tracedAt === is?.tracedAt && was?.ran === is?.ran;
      const isNewer = is !== undefined && is.tracedAt > (was?.tracedAt ?? "");
      const isRenewed = mayBeRenewed(test) && isNewer && is.ran === `begin finish step${this.runs % STEPS}`;
      if (!isKept && !isRenewed) fail(`${test} had ${JSON.stringify(was)}, and has ${JSON.stringify(is)}`);
    }
    this.ledger = found;
    const different = differences(lines, (this.rebuilt ??= await this.rebuild()));
    if (different.length > 0) fail(`the graph differs from a rebuild: ${different[0]}`);
  }

  private async rebuild(): Promise<string[]> {
    const engine = await openEngine({ root: this.root, store: scratchFolder() });
    await engine.refresh();
    const lines = graphLines(engine.project.graph);
    await engine.close();
    return lines;
  }

  private fail(kill: Kill, { output }: Ending, what: string): void {
    this.faults.push(what);
    console.error(`After ${JSON.stringify(kill)}: ${what}\n${output}`);
  }
}
