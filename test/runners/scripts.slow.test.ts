import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import type { TestEvent } from "../../src/runners/protocol";
import { followTestEvents } from "../../src/runtime/launch/test-events";
import { INSTALL_TIMEOUT_MS } from "../runtime/support";
import { cartProject, MORE_SETUPS, ScriptWorkspace, SETUPS } from "./script-projects";

for (const setup of [...SETUPS, ...(process.env.CALLWEAVE_TEST_RUNNERS ? MORE_SETUPS : [])]) {
  describe(`tracing ${setup.title}`, function () {
    this.timeout(INSTALL_TIMEOUT_MS);
    const [source, tests] = [`src/cart.${setup.extension}`, `test/cart.test.${setup.extension}`];
    let workspace: ScriptWorkspace;
    let first: Awaited<ReturnType<ScriptWorkspace["trace"]>>;
    let filesBefore: string[];

    before(async () => {
      workspace = await ScriptWorkspace.with(cartProject(setup), setup.usesOwnNode);
      assert.deepEqual(workspace.suite, { runner: setup.runner, folder: "" });
      filesBefore = readdirSync(workspace.root);
      first = await workspace.trace([], { exitCode: 1 });
    });
    after(() => workspace.close());

    it("gives each test an id, a function and its outcome, and writes nothing into the project", () => {
      const found = workspace.runtime.tests().map(({ id, outcome }) => `${id.slice(tests.length + 2)} ${outcome}`);
      const expected = [
        "cart::adds up passed",
        "cart::fails failed",
        "cart::has a till [a: :b] passed",
        "cart::twice passed",
        "cart::twice #2 passed",
        "cart::waits skipped",
        "elsewhere::keeps its text passed",
        "elsewhere::starts a child passed",
        "together::later passed",
        "together::sooner passed",
      ];
      assert.deepEqual(found, expected, first.output);
      assert.equal(new Set(workspace.runtime.tests().flatMap(({ symbol }) => symbol ?? [])).size, expected.length);
      assert.deepEqual([first.warnings, workspace.runtime.untracedTests()], [[], []]);
      assert.deepEqual(readdirSync(workspace.root), filesBefore);
    });

    it("records calls with their site and count, through callbacks, getters and waiting", () => {
      assert.deepEqual(workspace.callers(`${source}::price`), ["later", "total x3"]);
      assert.deepEqual(
        workspace.runtime.callsTo(`${source}::price`).map(({ line }) => line),
        [workspace.lineOf(source, "return price(item)"), workspace.lineOf(source, ".map(")],
      );
      assert.deepEqual(workspace.callers(`${source}::total`), ["Till.sum", "cart.adds up", "cart.twice#2"]);
      assert.deepEqual(workspace.testsFor(`${source}::Till.sum`), ["cart::has a till [a: :b]"]);
      assert.equal(workspace.runtime.hasRun(`${source}::unused`), false);
    });

    it("tells hooks, concurrent tests, children and files apart", () => {
      const trace = (name: string) => workspace.runtime.traceOf(`${tests}::${name}`)!;
      assert.deepEqual(trace("cart::adds up").phasesOf(`${source}::open`), ["fixture"]);
      assert.deepEqual(trace("cart::adds up").phasesOf(`${source}::total`), ["call"]);
      assert.deepEqual(trace("cart::adds up").phasesOf(`${source}::close`), ["teardown"]);
      assert.deepEqual(workspace.testsFor(`${source}::later`), ["together::later"]);
      assert.deepEqual(
        ["later", "sooner"].map((name) => trace(`together::${name}`).symbols.has(`${source}::open`)),
        [false, true],
      );
      assert.deepEqual(workspace.testsFor("bin/hello.cjs::hello"), ["elsewhere::starts a child"]);
      assert.deepEqual([trace("cart::twice").dataFiles, trace("cart::adds up").dataFiles], [["rates.txt"], []]);
    });

    it("records the lines of each test", () => {
      const isCovered = (name: string) =>
        workspace.runtime
          .coverageOf(source, `${tests}::${name}`)!
          .covered.includes(workspace.lineOf(source, "return items"));
      assert.deepEqual([isCovered("cart::adds up"), isCovered("cart::twice #2")], [true, false]);
    });

    it("runs single tests, reports the line of a failure, and keeps the other traces", async () => {
      const prepared = await workspace.prepare([], { tests: [`${tests}::cart::fails`], events: true });
      const events: TestEvent[] = [];
      const stop = followTestEvents(prepared.handle, (event) => events.push(event));
      const { output } = await workspace.run(prepared);
      stop();
      assert.equal((await workspace.ingest(prepared)).tests, 1, output);
      assert.deepEqual(
        events.map(({ type }) => type),
        ["collected", "started", "finished"],
      );
      assert.match(output, new RegExp(`${source}:${workspace.lineOf(source, "throw new")}:`));
      assert.doesNotMatch(output, /trace-preload|__cw/);
      assert.equal((events[2] as any).failure.message, "no");
      assert.equal(workspace.runtime.tests().filter(({ outcome }) => outcome === "passed").length, 8);
    });
  });
}

describe("tracing CommonJS on the oldest Node", function () {
  this.timeout(INSTALL_TIMEOUT_MS);

  for (const [file, text] of [
    ["tide.js", "function level() {}\nexports.level = level;\n"],
    ["tide.mjs", "export function level() {}\n"],
  ] as const) {
    it(`follows import() into ${file}`, async () => {
      const workspace = await ScriptWorkspace.with(
        {
          "package.json": '{"scripts":{"test":"node --test"}}',
          [file]: text,
          "tide.test.js": `require("node:test")("rises", async () => (await import("./${file}")).level());\n`,
        },
        true,
      );
      try {
        await workspace.trace();
        assert.deepEqual(workspace.testsFor(`${file}::level`), ["rises"]);
      } finally {
        await workspace.close();
      }
    });
  }
});
