// Times the extension's start and its graph views on Django, in a real window. `npm run bench:editor` runs it.
import { useWindow } from "../../test/editor/support/editor-window";
import { copyOfProject } from "../../test/editor/support/profile";
import { pypiWheel } from "../support/packages";

const LARGE_VIEW = 300;

describe("Django 5.2.9 in the editor", () => {
  const editor = useWindow({ workspace: () => copyOfProject(pypiWheel("django", "5.2.9")) });
  const report = async (title: string): Promise<void> => {
    const nodes = await editor.graph.canvas.evaluate(
      (canvas) => (canvas as unknown as Cytoscaped)._cyreg.cy.nodes(".node").length,
    );
    console.log(`${title}: ${nodes} nodes, labels of ${(await editor.graph.labelSize()).toFixed(1)} px`);
    await editor.screenshot(title);
  };

  it("draws the callers of a much-called function, and ever larger views of its impact", async () => {
    await editor.openFile("django/utils/translation/__init__.py");
    await editor.goToLine(95, 6);
    await editor.runCommand("Callweave: Show Callers");
    await editor.graph.waitForTitle("Callers of gettext");
    await editor.runCommand("View: Focus First Editor Group");
    await editor.runCommand("View: Close Editor");
    await report("Callers of gettext");
    await editor.openFile("django/core/exceptions.py");
    await editor.goToLine(139, 10);
    await editor.runCommand("Callweave: Show Callers");
    await editor.graph.waitForTitle("Callers of ValidationError.__init__");
    await editor.graph.choose("Depth", "5");
    await editor.graph.press("Show as a list");
    const closed = editor.graph.frame.getByLabel("The view as a list").locator('button[aria-expanded="false"]');
    while ((await editor.graph.frame.locator(".list-form > ul > li").count()) < LARGE_VIEW) {
      await closed.first().click();
      await editor.graph.frame.locator('.graph-page[aria-busy="false"]').waitFor();
    }
    await editor.graph.press("Show as a list");
    await editor.graph.press("Back");
    await editor.graph.waitForTitle("Callers of gettext");
    const milliseconds = await editor.graph.frame.locator(".graph-page").evaluate(async (page) => {
      const started = performance.now();
      page.querySelector<HTMLElement>('[aria-label="Forward"]')!.click();
      while (page.ariaBusy === "true") await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return performance.now() - started;
    });
    await report(`A large view, asked for and drawn in ${Math.round(milliseconds)} ms`);
  });

  it("activates", async () => {
    for (let count = 0; count < 4; count++) await editor.reload();
    console.log(
      editor
        .log()
        .match(/Activated in [\d.]+ ms/g)
        ?.join("\n"),
    );
  });
});

interface Cytoscaped {
  _cyreg: { cy: import("cytoscape").Core };
}
