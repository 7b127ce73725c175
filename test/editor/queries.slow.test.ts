// What the engine's process answers to the side bar, the hover and the search box.
import assert from "node:assert/strict";
import { stopHistory } from "../../src/editor-service/history";
import type { QueryContext } from "../../src/editor-service/protocol";
import { QUERIES } from "../../src/editor-service/queries";
import type { Row } from "../../src/editor-service/side-bar/rows";
import { TestRepository } from "../support/git";
import { SHOP } from "../support/shop";
import { type Files, Workspace } from "../support/workspace";
import { eventually } from "./support/eventually";

function outline(rows: Row[], indent = ""): string[] {
  return rows.flatMap(({ label, description, children = [] }) => [
    indent + [label, description].filter(Boolean).join(" | "),
    ...outline(children, `${indent}  `),
  ]);
}

describe("the editor's queries", () => {
  let workspace: Workspace;
  let context: QueryContext;
  let announced: number;

  async function open(files: Files = SHOP): Promise<void> {
    workspace = new Workspace(files);
    const engine = await workspace.open();
    announced = 0;
    context = { engine, project: engine.project, announceChange: () => announced++ };
  }

  async function edit(file: string, from: string, to: string): Promise<void> {
    workspace.write({ [file]: workspace.read(file).replace(from, to) });
    await context.engine.refresh();
  }

  afterEach(async () => {
    await stopHistory();
    await workspace.close();
  });

  it("list a symbol's calls, lead a caller to its call, and offer a trace", async () => {
    await open();
    const { rows, summary } = QUERIES.callsListing(context, "shop/money.py::with_tax");
    assert.equal(summary, "with_tax");
    assert.deepEqual(outline(rows), [
      "Callers | 1",
      "  Cart.total | cart.py",
      "Callees | 1",
      "  rounded | money.py",
      "Trace the tests to see runtime calls",
    ]);
    assert.equal(rows[0]!.children![0]!.place!.line, 15);
    assert.deepEqual([rows[0]!.children![0]!.opensTo, rows[1]!.children![0]!.opensTo], ["callers", undefined]);
    assert.deepEqual(outline(QUERIES.callRows(context, "shop/cart.py::Cart", "callers")), ["checkout | views.py"]);
    assert.equal(QUERIES.callsListing(context, "gone.py::gone").emptyBecause, "noSymbol");
  });

  it("cut a long list of callers, and count the rest", async () => {
    const callers = Array.from({ length: 203 }, (_, n) => `def caller_${n}():\n    hub()\n`);
    await open({ "a.py": `def hub(): ...\n${callers.join("")}` });
    const [group] = QUERIES.callsListing(context, "a.py::hub").rows;
    assert.deepEqual(
      [group!.description, group!.children!.length, group!.children!.at(-1)!.label],
      ["203", 201, "3 more"],
    );
  });

  it("say why there is nothing to show", async () => {
    await open({ "a.py": "def f(): ...\n" });
    assert.equal((await QUERIES.changesListing(context, undefined)).emptyBecause, "noGit");
    assert.equal((await QUERIES.hotspotsListing(context, 90)).emptyBecause, "noGit");
    assert.equal((await QUERIES.checksListing(context)).emptyBecause, "noChecks");
    new TestRepository(workspace.root).commit("Start", {}, { daysAgo: 100 });
    assert.equal((await QUERIES.changesListing(context, undefined)).emptyBecause, "noChanges");
    assert.equal((await QUERIES.hotspotsListing(context, 90)).emptyBecause, "noCommits");
    await edit("a.py", "def", "# A remark.\ndef");
    assert.equal((await QUERIES.changesListing(context, undefined)).emptyBecause, "noCodeChanges");
  });

  it("list a deleted function without a place, with its former callers, against any base", async () => {
    await open();
    const repository = new TestRepository(workspace.root);
    repository.commit("Start");
    repository.git("switch", "-qc", "work");
    await edit(
      "shop/money.py",
      "def announce(listeners, event):\n    for listener in listeners:\n        getattr(listener, event)()\n",
      "",
    );
    repository.commit("Drop announce");
    assert.deepEqual(await QUERIES.branches(context), [{ name: "main", subject: "Start" }]);
    const { rows, summary } = await QUERIES.changesListing(context, "main");
    assert.equal(summary, "since main");
    const [deleted] = rows[0]!.children!;
    assert.deepEqual(
      [deleted!.label, deleted!.description, deleted!.place],
      ["announce", "deleted · money.py", undefined],
    );
    assert.ok(outline(rows).includes("  Cart.add | calls announce · cart.py"), outline(rows).join("\n"));
    assert.notDeepEqual((await QUERIES.affectedTests(context, "main")).tests, []);
    assert.deepEqual(await QUERIES.affectedTests(context, undefined), { tests: [], otherFiles: [] });
    await assert.rejects(QUERIES.checkRevision(context, "--all"), /names no commit/);
  });

  it("give each check's verdict, or the configuration's error", async () => {
    await open();
    assert.deepEqual(outline((await QUERIES.checksListing(context)).rows)[0], "Layering | failed · 2 findings");
    workspace.write({ ".callweave.toml": "[checks.complexity]\nmax = 'many'\n" });
    await context.engine.refresh();
    await QUERIES.problems(context);
    const { rows, summary } = await QUERIES.checksListing(context);
    assert.deepEqual([summary, rows.map(({ label }) => label)], ["cannot run", [".callweave.toml:2"]]);
  });

  it("notice a commit in a repository above the root, and read it", async () => {
    await open();
    const repository = new TestRepository(workspace.path(".."));
    repository.write({ ".gitignore": "store\n" });
    repository.commit("Start");
    QUERIES.keepHistory(context);
    await eventually(() => assert.equal(announced, 1));
    await edit("shop/money.py", "1 + TAX", "TAX + 1");
    repository.commit("Turn the sum round");
    await eventually(() => assert.equal(announced, 3));
    const [first] = outline((await QUERIES.hotspotsListing(context, 90)).rows);
    assert.equal(first, "with_tax | 2 commits · complexity 2 · money.py");
  });

  it("find names, slips of the finger and text, each place once", async () => {
    await open();
    const found = async (query: string) =>
      (await QUERIES.search(context, query)).sections.map(({ title, hits }) => [
        title,
        ...hits.map(({ label }) => label),
      ]);
    assert.deepEqual((await found("withTax"))[0], ["names", "with_tax"]);
    assert.deepEqual(await found("annuonce"), [["names", "announce"]]);
    assert.deepEqual(await found("Total: {"), [["text", "render"]]);
    assert.deepEqual(await found("zzzz ("), []);
  });
});
