import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { TestRepository } from "../../support/git";
import { CLI, Workspace } from "../../support/workspace";
import { HARBOUR } from "../../views/harbour";
import { useWindow } from "../support/editor-window";
import { eventually } from "../support/eventually";

const RING = { "ring/a.py": "import ring.b\n", "ring/b.py": "import ring.c\n", "ring/c.py": "import ring.a\n" };

describe("an application's flow, impact and matrix", () => {
  const workspace = new Workspace();
  const editor = useWindow({
    workspace: () => workspace,
    prepare({ env }) {
      new TestRepository(workspace.root).commit("Start", { ...HARBOUR, ...RING });
      const python = process.env.CALLWEAVE_TEST_PYTHON!;
      execFileSync(process.execPath, [CLI, "trace", "--python", python], { cwd: workspace.root, env, stdio: "pipe" });
    },
  });
  const labels = async () => Object.keys(await editor.graph.nodes());
  const details = () => editor.graph.frame.getByLabel("Details", { exact: true });
  const press = async (...keys: string[]) => {
    for (const key of keys) await editor.page.keyboard.press(key);
  };
  const edit = (file: string, from: string, to: string) =>
    workspace.write({ [file]: workspace.read(file).replaceAll(from, to) });

  it("draws the flow from a click to the database, and what one test ran of it", async () => {
    await editor.openFile("web/book.ts");
    await editor.contextMenu("function onBook", "onBook", "Show Flow");
    await editor.graph.waitForTitle("Flow of onBook");
    assert.ok((await editor.graph.edges()).includes("send -> POST /api/boats: solid thick HTTP"));
    assert.ok((await labels()).includes("Boat.select"));
    await editor.screenshot("flow");
    await editor.graph.choose("Test", "test_long");
    await eventually(async () => assert.deepEqual((await labels()).slice(-2), ["moor", "refuse"]));
  });

  it("walks the flow by keys, and copies it as a sequence diagram", async () => {
    await editor.graph.canvas.focus();
    await press(...Array<string>(7).fill("ArrowDown"), "ArrowLeft");
    await details().getByRole("heading", { name: "moor" }).waitFor();
    await press("Space");
    await eventually(async () => assert.equal((await labels()).at(-1), "moor"));
    await editor.graph.press("Export");
    await editor.graph.press("Copy as Mermaid");
    await eventually(async () =>
      assert.match(
        await editor.page.evaluate(() => navigator.clipboard.readText()),
        /^sequenceDiagram[^]*p0->>p1: HTTP · POST \/api\/boats/,
      ),
    );
    await editor.graph.canvas.focus();
    await press("Enter");
    await editor.expectCursor("boats.py", 8);
  });

  it("opens impact on the route, and a caller at its call", async () => {
    await editor.contextMenu("def berth", "berth", "Show Impact");
    await editor.graph.waitForTitle("Impact of berth");
    await editor.screenshot("impact");
    await editor.graph.canvas.focus();
    await press("ArrowDown");
    await details().getByRole("heading", { name: "POST /api/boats" }).waitFor();
    await editor.graph.doubleClick("moor");
    await editor.expectCursor("boats.py", 12);
    await details().locator(".marked", { hasText: "return berth()" }).waitFor();
  });

  it("follows a save in the details, and a rename in the view and the pinned side bar", async () => {
    edit("core/boats.py", "length > 20", "length > 25");
    await details().getByText("length > 25").waitFor();
    await editor.contextMenu("def berth", "berth", "Show Calls in the Side Bar");
    await editor.view("Calls").expectText("moor");
    await editor.openFile("api/app.py");
    edit("core/boats.py", "berth", "mooring");
    await editor.graph.waitForTitle("Impact of mooring");
    await editor.page.locator(".pane-header", { hasText: "mooring" }).waitFor();
  });

  it("goes to the code on Enter in the list form", async () => {
    await editor.graph.press("Show as a list");
    await editor.graph.frame
      .getByLabel("The view as a list")
      .getByRole("button", { name: "mooring", exact: true })
      .focus();
    await press("ArrowDown", "Enter");
    await editor.expectCursor("boats.py", 12);
    await editor.graph.press("Show as a list");
  });

  it("has a matrix whose cells open their imports, by keys", async () => {
    await editor.runCommand("Callweave: Show Dependency Matrix");
    await editor.graph.waitForTitle("Dependency matrix of harbour");
    await editor.graph.frame.getByLabel("Find in view").fill("api/");
    await editor.graph.frame.getByLabel("Find in view").press("Enter");
    await press("Escape", "ArrowDown");
    await details().getByText("from core.boats import count, moor").waitFor();
    await editor.screenshot("matrix");
    await details().getByRole("button", { name: "api/app.py:3" }).click();
    await editor.expectCursor("app.py", 3);
  });

  it("ranks the cuts of a cycle, which lie above the diagonal of its matrix", async () => {
    await editor.runCommand("Callweave: Show Cycles");
    await editor.graph.frame.getByText("frees 3 files").waitFor();
    await editor.graph.choose("As", "Matrix");
    await editor.graph.frame.locator(".cell.fault").click();
    await details()
      .getByText(/^import ring/)
      .waitFor();
  });

  it("says so where no end of a path matches, and takes a quick Enter", async () => {
    await editor.openFile("api/app.py");
    await editor.contextMenu("def add_boat", "add_boat", "Show Path To");
    const input = editor.page.getByPlaceholder("Where should the path end?");
    await input.fill("qqqqzzzz");
    await eventually(async () => assert.match((await editor.choices()).join(), /No function or class has such a name/));
    await input.fill("refuse");
    await press("Enter");
    await editor.graph.waitForTitle("Path from add_boat to refuse");
  });
});
