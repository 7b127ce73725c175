import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { installTestPython } from "../../scripts/python-tools.mjs";
import type { Engine } from "../../src/engine/engine-api";
import { ingestRun } from "../../src/runtime/ingest/ingest-run";
import { prepareRun, type TraceRequest } from "../../src/runtime/launch/prepare";
import { runProcess } from "../../src/runtime/launch/run-process";
import { type Files, Workspace } from "../support/workspace";

/** Installing an interpreter on a fresh machine takes a while. */
export const INSTALL_TIMEOUT_MS = 600_000;

/** Plugins load only where a test names them, which halves pytest's start. */
export const PYTEST_ENV = { PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1", PYTHONDONTWRITEBYTECODE: "" };

let newest: string | undefined;

export function newestPython(): string {
  return (newest ??= process.env.CALLWEAVE_TEST_PYTHON ?? installTestPython().python);
}

export function fixtureFiles(name: string): Files {
  const folder = join(__dirname, "fixtures", name);
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(folder, path))]));
}

/** A workspace with an open engine, whose tests can be traced. */
export class TracedWorkspace extends Workspace {
  engine!: Engine;
  python!: string;
  suite: TraceRequest["suite"] = { runner: "pytest", folder: "" };

  static async create(files: Files, python = newestPython()) {
    const workspace = new TracedWorkspace(files);
    workspace.python = python;
    workspace.engine = await workspace.open();
    return workspace;
  }

  get runtime() {
    return this.engine.project.runtime;
  }

  prepare(args: string[] = [], request: Partial<TraceRequest> = {}) {
    return prepareRun(this.engine.project, { suite: this.suite, python: this.python, args, ...request });
  }

  async run(prepared: Awaited<ReturnType<typeof prepareRun>>, signal?: AbortSignal) {
    let output = "";
    const onOutput = (text: string) => void (output += text);
    const exitCode = await runProcess(prepared, { env: { ...this.env, ...PYTEST_ENV }, onOutput, signal });
    return { exitCode, output };
  }

  async ingest(prepared: Awaited<ReturnType<typeof prepareRun>>, exitCode?: number) {
    await this.engine.refresh();
    const result = ingestRun(this.engine.project, prepared.handle, exitCode);
    await this.engine.refresh();
    return result;
  }

  async trace(args: string[] = [], { exitCode = 0, ...request }: Partial<TraceRequest> & { exitCode?: number } = {}) {
    const prepared = await this.prepare(args, request);
    const ran = await this.run(prepared);
    const result = await this.ingest(prepared, ran.exitCode);
    assert.equal(ran.exitCode, exitCode, ran.output);
    return { ...ran, ...result };
  }

  async edit(file: string, from: string, to: string) {
    assert.ok(this.read(file).includes(from), `${file} has no ${from}`);
    this.write({ [file]: this.read(file).replace(from, () => to) });
    await this.engine.refresh();
  }

  lineOf(file: string, text: string) {
    const index = this.read(file)
      .split("\n")
      .findIndex((line) => line.includes(text));
    assert.ok(index >= 0, `${file} has no ${text}`);
    return index + 1;
  }

  /** Such as `test_total x2 indirect`, sorted. */
  callers(id: string) {
    return this.runtime
      .callsTo(id)
      .map(({ from, count, indirect, stale }) =>
        [from.split("::").at(-1), count > 1 && `x${count}`, indirect && "indirect", stale && "stale"]
          .filter(Boolean)
          .join(" "),
      )
      .sort();
  }

  /** The tests that ran the symbol, without their files. */
  testsFor(id: string) {
    return this.runtime.testsFor(id).map((test) => test.id.slice(test.id.indexOf("::") + 2));
  }

  traceFiles() {
    return readdirSync(join(this.store, "traces")).sort();
  }

  async tool(name: string, args: object = {}): Promise<{ data: any; meta: { warnings: string[] } }> {
    const envelope = await this.engine.callTool(name, args);
    assert.ok(envelope.ok, JSON.stringify(envelope));
    return envelope;
  }
}

export const SHOP: Files = {
  "pytest.ini": "[pytest]\n",
  "shop.py": `RATE = 2


def price(item):
    return item * RATE


def total(items):
    if not items:
        return 0
    return sum([price(item) for item in items])


def refund(item):
    return -price(item)


def unused():
    return price(0)
`,
  "test_shop.py": `from shop import refund, total


def test_total():
    assert total([1, 2]) == 6


def test_refund():
    assert refund(1) == -2
`,
};
