import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { useWindow } from "../support/editor-window";
import { copyOfProject } from "../support/profile";

function projectThatTellsWhenRun() {
  const workspace = copyOfProject();
  workspace.write({ "conftest.py": 'open(__file__ + ".ran", "w").close()\n' });
  return workspace;
}

describe("an untrusted workspace", () => {
  const editor = useWindow({ trusted: false, workspace: projectThatTellsWhenRun });

  it("has lenses and views", async () => {
    await editor.page.locator(".statusbar-item", { hasText: "Restricted Mode" }).waitFor();
    await editor.openFile("shop/money.py");
    await editor.clickLens("3 static callers");
    await editor.graph.waitForTitle("Callers of round_cents");
  });

  it("refuses to run the tests, and says why", async () => {
    await editor.runCommand("Callweave: Trace Tests");
    await editor.notification(/not trusted/).waitFor();
    await editor.screenshot("untrusted");
    assert.equal(existsSync(editor.workspace.path("conftest.py.ran")), false);
  });

  it("leaves git alone, and says so", async () => {
    await editor.runCommand("Callweave: Focus on Impact of My Changes View");
    await editor.view("Impact of My Changes").expectText("waits until you trust this folder");
  });

  it("shows the progress of a long index, cancels it, and takes it up again", async () => {
    const module = Array.from({ length: 150 }, (_, n) => `def step_${n}(x):\n    return step_${n + 1}(x) + 1\n`).join(
      "",
    );
    editor.workspace.write(
      Object.fromEntries(Array.from({ length: 4000 }, (_, n) => [`bulk/m${n}.py`, `${module}# ${n}`])),
    );
    await editor
      .notification(/Callweave: indexing.*\d/)
      .getByRole("button", { name: "Cancel" })
      .click();
    await editor.status.getByText("stopped").waitFor();
    editor.workspace.remove("bulk");
    await editor.status.click();
    await editor.pick("Update Index");
    await editor.status.getByText(/Callweave$/).waitFor();
    await editor.expectLens("def round_cents(amount):", "3 static callers");
  });
});
