import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { TestRepository } from "../../support/git";
import { SHOP } from "../../support/shop";
import { Workspace } from "../../support/workspace";
import { useWindow } from "../support/editor-window";
import { eventually } from "../support/eventually";

const MANY = Object.fromEntries(
  Array.from({ length: 30 }, (_, n) => [
    `jobs/job${n}.py`,
    `from shop.money import rounded\n\n\ndef job${n}():\n    rounded(1)\n`,
  ]),
);

function committedShop(): Workspace {
  const workspace = new Workspace();
  new TestRepository(workspace.root).commit("Open the shop", { ...SHOP, ...MANY });
  return workspace;
}

describe("the graph views and the dashboard", () => {
  const editor = useWindow({ workspace: committedShop });
  const labels = async () => Object.keys(await editor.graph.nodes());
  const expectNode = (label: string) =>
    eventually(async () => assert.ok((await labels()).includes(label), String(await labels())));
  const details = () => editor.graph.frame.getByLabel("Details", { exact: true });

  it("folds a large fan-in by folder, and expands a node while it stays in its place", async () => {
    await editor.openFile("shop/money.py");
    await editor.clickLens("31 static callers");
    await editor.graph.waitForTitle("Callers of rounded");
    await editor.graph.choose("Depth", "1");
    const before = await editor.graph.nodes();
    assert.ok(
      Object.keys(before).length < 20 && Object.keys(before).some((label) => /^\+\d+ more/.test(label)),
      String(Object.keys(before)),
    );
    await editor.graph.toggle("with_tax");
    await expectNode("total");
    assert.equal(Math.round((await editor.graph.nodes()).with_tax!.y), Math.round(before.with_tax!.y));
  });

  it("shows the source and the history of what is selected, and the sites of an edge", async () => {
    await editor.graph.click("with_tax");
    await details().getByText("negative amount").waitFor();
    await details().getByText("Open the shop").waitFor();
    await editor.screenshot("details");
    await editor.page.keyboard.press("e");
    await details()
      .getByText(/return (with_tax|rounded)/)
      .waitFor();
  });

  it("is driven by keys: centre, back, find and the list form", async () => {
    for (const key of ["Escape", "/"]) await editor.page.keyboard.press(key);
    await editor.page.keyboard.type("with_tax");
    await editor.graph.frame.getByText("1 match").waitFor();
    for (const key of ["Enter", "Escape", "c"]) await editor.page.keyboard.press(key);
    await editor.graph.waitForTitle("Callers of with_tax");
    await editor.page.keyboard.press("Alt+ArrowLeft");
    await editor.graph.waitForTitle("Callers of rounded");
    await editor.page.keyboard.press("l");
    await editor.graph.frame
      .getByLabel("The view as a list")
      .getByRole("button", { name: "with_tax", exact: true })
      .waitFor();
    await editor.page.keyboard.press("l");
  });

  it("exports as Mermaid, SVG and PNG", async () => {
    for (const [choice, ending, start] of [
      ["Mermaid", "mmd", "flowchart"],
      ["SVG", "svg", "<svg"],
      ["PNG", "png", "PNG"],
    ] as const) {
      await editor.graph.press("Export");
      await editor.graph.press(`Save as ${choice}`);
      const name = editor.page.locator(".quick-input-box input");
      await eventually(async () => assert.ok((await name.inputValue()).endsWith(`.${ending}`)));
      await editor.page.getByRole("button", { name: "OK", exact: true }).click();
      const path = editor.workspace.path(`Callers-of-rounded.${ending}`);
      await eventually(() => assert.ok(existsSync(path) && readFileSync(path, "latin1").slice(0, 80).includes(start)));
      editor.workspace.remove(`Callers-of-rounded.${ending}`);
    }
  });

  it("follows the cursor, and colours by complexity", async () => {
    await editor.graph.press("Follow the cursor");
    await editor.clickWord("for listener in listeners", "listeners");
    await editor.graph.waitForTitle("Callers of announce");
    await editor.graph.press("Follow the cursor");
    await editor.graph.choose("Colour", "Complexity");
    await editor.graph.frame
      .getByLabel("Legend")
      .getByText(/complexity/i)
      .waitFor();
  });

  it("shows a path and a class hierarchy", async () => {
    await editor.openFile("shop/views.py");
    await editor.expectLens("def checkout(prices):", "1 static caller");
    await editor.contextMenu("def checkout", "checkout", "Show Path To");
    await editor.pick("with_tax", "with_tax");
    await eventually(async () =>
      assert.deepEqual((await labels()).sort(), ["Cart.total", "checkout", "render", "with_tax"]),
    );
    await editor.contextMenu("cart = Cart()", "Cart", "Show Class Hierarchy");
    await expectNode("GiftCart");
  });

  it("drills from the layers of the map down to symbols, and marks the violation", async () => {
    await editor.runCommand("Callweave: Show Module Map");
    // The files of shop/ lie in several layers, so they stand in its place.
    await expectNode("jobs/");
    await expectNode("cart.py");
    await editor.screenshot("map");
    assert.match(await editor.graph.frame.getByLabel("Legend").innerText(), /layer/);
    await editor.graph.doubleClick("cart.py");
    await expectNode("GiftCart");
  });

  it("shows my changes, and follows the working tree", async () => {
    await editor.runCommand("Callweave: Show My Changes as a Graph");
    await editor.graph.frame.locator(".message").waitFor();
    editor.workspace.write({ "shop/money.py": SHOP["shop/money.py"].replace("amount < 0", "amount <= 0") });
    await expectNode("with_tax");
    await expectNode("Cart.total");
  });

  it("has a dashboard whose treemap zooms and whose rows lead to the code", async () => {
    await editor.runCommand("View: Close All Editors");
    await editor.runCommand("Callweave: Show Dashboard");
    const { frame } = editor.graph;
    await frame
      .getByRole("region", { name: "Treemap" })
      .getByRole("button", { name: /^shop\b/ })
      .last()
      .click({ position: { x: 20, y: 8 } });
    await frame
      .getByRole("region", { name: "Treemap" })
      .getByRole("button", { name: /money\.py/ })
      .first()
      .waitFor();
    await editor.screenshot("dashboard");
    await frame.getByRole("region", { name: "Hubs" }).getByRole("button", { name: "rounded" }).first().click();
    await editor.page.locator(".tab.active", { hasText: "money.py" }).waitFor();
  });
});
