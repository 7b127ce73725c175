import assert from "node:assert/strict";
import { TestRepository } from "../../support/git";
import { Workspace } from "../../support/workspace";
import { useWindow } from "../support/editor-window";
import { eventually } from "../support/eventually";

const MODELS = `from django.db import models


class Tree(models.Model):
    def prune(self):
        return 1


def plant():
    return Tree().prune()
`;
const FILES = {
  "grove/models.py": MODELS,
  "grove/views.py": "import cache\n\n\ndef tend():\n    return cache.load(1).prune()\n",
  "grove/templates/tree.html": "<h1>A tree</h1>\n{{ tree.prune }}\n",
};
const BY_LIBRARY = "calls prune on what a library returned";
const IN_TEMPLATE = "has prune in a template";

describe("the places that an answer is unsure of, in the editor", () => {
  const editor = useWindow({
    workspace() {
      const workspace = new Workspace();
      new TestRepository(workspace.root).commit("Plant", FILES);
      return workspace;
    },
  });
  beforeEach(() => editor.openFile("grove/models.py"));

  it("are counted in a lens and a hover, which list and open them", async () => {
    await editor.expectLens("def prune(self):", "1 static caller | 2 unsure");
    await editor.clickLens("2 unsure");
    await eventually(async () => assert.equal((await editor.choices()).length, 2));
    await editor.screenshot("unsure lens");
    await editor.pick(BY_LIBRARY);
    await editor.expectCursor("views.py", 5);
    await editor.openFile("grove/models.py");
    const hover = await editor.hover("def prune", "prune", "2 unsure");
    await editor.screenshot("unsure hover");
    await hover.getByText("2 unsure").click();
    await editor.pick(IN_TEMPLATE);
    await editor.expectCursor("tree.html", 2);
  });

  it("are listed in the editor's own Call Hierarchy", async () => {
    await editor.clickWord("def prune", "prune");
    await editor.runCommand("Calls: Show Call Hierarchy");
    const row = editor.page.locator(".sidebar .monaco-list-row", { hasText: "unsure: grove/views.py:5" });
    await row.click();
    await editor.expectCursor("views.py", 5);
    await editor.screenshot("unsure hierarchy");
  });

  it("stand below the callers in the side bar", async () => {
    await editor.contextMenu("def prune", "prune", "Show Calls in the Side Bar");
    await editor.view("Calls").expectText(/Callers1.*Unsure2views.py:5.*tree.html:2/);
    await editor.screenshot("unsure calls");
    await editor.view("Calls").row(IN_TEMPLATE).click();
    await editor.expectCursor("tree.html", 2);
  });

  it("stand below a graph", async () => {
    await editor.contextMenu("def prune", "prune", "Show Callers");
    await editor.graph.waitForTitle("Callers of Tree.prune");
    await editor.graph.frame.getByText("2 places may also belong here").click();
    await editor.screenshot("unsure graph");
    await editor.graph.frame.locator(".unsure").getByText("views.py:5").click();
    await editor.expectCursor("views.py", 5);
  });

  it("stand in place of a path that was not found", async () => {
    await editor.openFile("grove/views.py");
    await editor.contextMenu("def tend", "tend", "Show Path To");
    await editor.pick("prune", "prune");
    await editor.graph.frame.locator(".message .unsure", { hasText: BY_LIBRARY }).waitFor();
    await editor.screenshot("unsure path");
  });

  it("come with the impact of a change, and with its review", async () => {
    editor.workspace.write({ "grove/models.py": MODELS.replace("return 1", "return 2") });
    await editor.view("Calls").toggle();
    await editor.view("Impact of My Changes").expectText(/Unsure\d.*tree.html:2/);
    await editor.runCommand("Callweave: Review My Changes");
    await editor.graph.frame.getByText("May be affected too").waitFor();
    await editor.screenshot("unsure review");
    await editor.notification("may be affected too").getByRole("button", { name: "Go to Place" }).click();
    await editor.pick(IN_TEMPLATE);
    await editor.expectCursor("tree.html", 2);
  });
});
