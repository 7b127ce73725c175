import assert from "node:assert/strict";
import type { Engine } from "../../src/engine/engine-api";
import { CATALOGUE } from "../../src/tools/catalogue";
import { answer, namesOf } from "../search/support";
import { TestRepository } from "../support/git";
import { Workspace } from "../support/workspace";

const service = (name: string) => ({
  [`${name}/pyproject.toml`]: "",
  [`${name}/api.py`]: `from fastapi import FastAPI
from ledger import settle

app = FastAPI()


@app.post("/orders/{number}/pay")
def pay(number):
    return settle(number)
`,
  [`${name}/ledger.py`]: `def record(number):
    pass


def settle(number):
${"    number += 1\n".repeat(200)}    if number < 0:
        raise ValueError(f"Order {number} was never placed with us")
    record(number)
`,
  [`${name}/test_ledger.py`]: "from ledger import settle\n\n\ndef test_settle_order_ledger():\n    settle(1)\n",
});

describe("what an agent asks", () => {
  const workspace = new Workspace({ ...service("north"), ...service("south") });
  let engine: Engine;
  before(async () => {
    new TestRepository(workspace.root).commit("Start");
    engine = await workspace.open();
  });
  after(() => workspace.close());
  const explore = async (query: string) => (await answer(engine, "explore", { query })).data;

  it("about a request leads with the route, its handler and the flow, in the package that it names", async () => {
    const data = await explore("What happens in south on a POST to /orders/7/pay?");
    assert.deepEqual(
      data.entry_points.map(({ id }: any) => id),
      ["south/api.py::POST /orders/{number}/pay"],
    );
    assert.equal(data.symbols[0].id, "south/api.py::pay");
    assert.deepEqual(data.flow, ["south/api.py::pay", " south/ledger.py::settle", "  record"]);
    assert.ok(JSON.stringify(data).length <= 6000);
  });

  it("about a stack trace leads with the line that failed", async () => {
    const data = await explore(
      'Traceback (most recent call last):\n  File "C:\\srv\\north\\api.py", line 9, in pay\n  File "C:\\srv\\north\\ledger.py", line 207, in settle\nValueError',
    );
    assert.deepEqual(namesOf(data.symbols), ["settle", "pay"]);
    assert.match(data.symbols[0].source, /^def settle\(number\):\n… lines 6-\d+\n[^]*never placed/);
  });

  it("about a message finds it, though part of it was filled in", async () => {
    const data = await explore("north fails with ValueError: Order -4 was never placed with us");
    assert.equal(data.symbols[0].id, "north/ledger.py::settle");
    assert.match(data.symbols[0].source, /never placed/);
  });

  it("in words names the tests without quoting them, and the route that leads there", async () => {
    const data = await explore("how is an order settled in the ledger of north");
    assert.ok(
      data.symbols.every(({ id }: any) => /^north\/(?!test)/.test(id)),
      JSON.stringify(namesOf(data.symbols)),
    );
    assert.deepEqual(
      [data.tests[0].id, data.entry_points[0].title],
      ["north/test_ledger.py::test_settle_order_ledger", "POST /orders/{number}/pay"],
    );
  });

  it("in text is shorter than in JSON, for the tools that take a function", async () => {
    const symbol = "north/ledger.py::settle";
    const given: Record<string, unknown> = {
      symbol,
      entry: symbol,
      source: "north/api.py::pay",
      target: symbol,
      query: "settle",
      file: "north/api.py",
    };
    for (const { name, input } of CATALOGUE.filter(
      (tool) => !tool.fetches && !["run_sql", "class_hierarchy"].includes(tool.name),
    )) {
      const needed = Object.keys(input.shape).filter(
        (key) => !input.shape[key].safeParse(undefined).success || (name === "get_source" && key === "symbol"),
      );
      const { text, ...envelope } = await engine.callTool(name, {
        ...Object.fromEntries(needed.map((key) => [key, given[key]])),
        format: "text",
      });
      assert.ok(envelope.ok && text!.length < JSON.stringify(envelope).length, `${name}: ${text}`);
      assert.doesNotMatch(text!, /undefined|\[object/, name);
    }
  });

  it("is answered after an edit by the hook that init writes", async () => {
    workspace.write({ ".claude/settings.local.json": '{"hooks":{"PostToolUse":[{"hooks":[{"command":"fmt"}]}]}}' });
    for (let times = 0; times < 2; times++)
      await workspace.cli(["init", "--client", "claude-code", "--write", "--guide", "--hook"]);
    const groups = JSON.parse(workspace.read(".claude/settings.local.json")).hooks.PostToolUse;
    assert.deepEqual(
      groups.map(({ hooks }: any) => /^fmt$| hook /.exec(hooks[0].command)![0]),
      ["fmt", " hook "],
    );
    assert.match(workspace.read(".claude/skills/callweave/SKILL.md"), /^---\nname: callweave\n/);

    workspace.write({ "north/ledger.py": workspace.read("north/ledger.py").replace("def record", "def note") });
    const { stdout } = await workspace.cli(["hook"], { input: '{"hook_event_name":"PostToolUse"}' });
    assert.match(
      JSON.parse(stdout).hookSpecificOutput.additionalContext,
      /proves 1 break[^]*north\/ledger\.py:208 [^]*north\/test_ledger\.py/,
    );
  });
});
