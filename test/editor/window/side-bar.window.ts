import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { closeServers, serve } from "../../search/support";
import { TestRepository } from "../../support/git";
import { useWindow } from "../support/editor-window";
import { eventually } from "../support/eventually";
import { copyOfProject } from "../support/profile";
import { rowsOf } from "../support/side-bar";

const ODD_SUBJECT = "Start [here](command:x) <b>$(zap)</b> www.example.com";

// One user's sitting, in order: each test starts where the one before it ended.
describe("the side bar, hover and search, on the shop project", () => {
  let repository: TestRepository;
  const embeddings = { isAnswering: false, requests: 0 };
  const settings: Record<string, unknown> = {
    "callweave.embeddings.model": "money",
    "callweave.changes.runTestsOnSave": true,
    "workbench.editor.enablePreview": false,
  };

  // An embeddings service to which money and "small change" mean the same.
  before(async () => {
    const { url } = await serve(async (request, response) => {
      const { input } = JSON.parse(await text(request)) as { input: string[] };
      embeddings.requests++;
      const vectorOf = (passage: string) => (/whole number|small change/.test(passage) ? [1, 0] : [0, 1]);
      if (!embeddings.isAnswering) return;
      response.end(JSON.stringify({ data: input.map((passage, index) => ({ index, embedding: vectorOf(passage) })) }));
    });
    settings["callweave.embeddings.endpoint"] = url;
  });
  after(closeServers);

  const editor = useWindow({
    settings,
    workspace() {
      const workspace = copyOfProject();
      repository = new TestRepository(workspace.root);
      repository.commit(ODD_SUBJECT, { ".gitignore": "__pycache__\n.vscode\n" }, { daysAgo: 3 });
      repository.git("switch", "-qc", "work");
      return workspace;
    },
  });
  const [calls, changes] = [() => editor.view("Calls"), () => editor.view("Impact of My Changes")];
  const tabs = () => editor.page.locator(".tab .label-name").allTextContents();

  it("opens from the walkthrough, and says what to do while it is empty", async () => {
    // The editor registers walkthroughs some seconds after it starts, and until then opens its own.
    const button = editor.page.getByRole("button", { name: "Open the Side Bar" });
    await eventually(async () => {
      await editor.runCommand("Callweave: Get Started");
      await button.waitFor({ timeout: 2000 });
    });
    await button.click();
    await calls().expectText("Put the cursor in a function");
    await changes().expectText("Nothing has changed");
    await editor.view("Checks").expectRows(["Layering | passed"]);
    await editor.view("Hotspots").expectText("1 commit");
    await editor.screenshot("first run");
    await editor.runCommand("View: Close All Editors");
  });

  it("follows the cursor, opens callers in place, and stays while its rows are visited or it is pinned", async () => {
    await editor.openFile("shop/views.py");
    await editor.waitForLenses();
    await editor.clickWord("Total: ", "format_price");
    await calls().expectText("round_cents");
    await calls().toggle("send_invoice");
    const rows = [
      "Callers | 2",
      "  send_invoice | invoices.py",
      "    place_order | orders.py",
      "  show_cart | views.py",
      "Callees | 1",
      "  round_cents | money.py",
      "Trace the tests to see runtime calls",
    ];
    await calls().expectRows(rows);
    await calls().row("place_order").click();
    await editor.expectCursor("orders.py", 6);
    await calls().press("Pin This Symbol");
    await editor.openFile("shop/discounts.py");
    await editor.clickWord("def rule_half", "rule_half");
    await calls().expectRows(rows);
    await calls().press("Follow the Cursor");
    await calls().expectText(/rule_half.*Callers0/);
  });

  it("shows runtime calls after a trace, in the editor's own Call Hierarchy too", async () => {
    await calls().row("Trace the tests").click();
    const callers = ["Callers | 1", "  apply_discount | runtime only ×1 · discounts.py"];
    await calls().expectRows([...callers, "Callees | 1", "  round_cents | ×1 · money.py", "Tests | 1"]);
    await editor.runCommand("View: Hide Panel");
    await editor.clickWord("def rule_half", "rule_half");
    await editor.runCommand("Calls: Show Call Hierarchy");
    await eventually(async () =>
      assert.deepEqual(await rowsOf(editor.page.locator(".sidebar")), [
        "rule_half | shop/discounts.py",
        "  apply_discount | runtime only ×1 · shop/discounts.py",
      ]),
    );
    await editor.screenshot("call hierarchy");
    await editor.contextMenu("return round_cents", "round_cents", "Show Calls in the Side Bar");
    await calls().expectText(/round_cents.*Callers3/);
  });

  it("gives history in a hover, where a commit's words stay text", async () => {
    const hover = await editor.hover("def rule_half", "rule_half", "Last changed 3 days ago by Author A");
    await editor.screenshot("hover");
    const shown = (await hover.innerText()).replaceAll("\u200b", "");
    assert.ok(shown.includes(ODD_SUBJECT), shown);
    assert.match(shown, /1 caller \(1 only at run time\)[^]*Author A \(1\)[^]*1 commit, 1 in the last 90 days/);
    assert.deepEqual(await hover.locator("a").allTextContents(), ["1 caller", "1 callee", "1 test"]);
    await hover.getByText("1 test").click();
    await editor.expectCursor("test_shop.py", 12);
  });

  it("shows the impact of an edit, and runs only the affected tests", async () => {
    await editor.view("Hotspots").toggle();
    editor.workspace.write({ "shop/discounts.py": editor.workspace.read("shop/discounts.py").replace("/ 2", "* 0.5") });
    await changes().expectText(/Changed1rule_half.*Not covered1.*Affected/);
    await editor.screenshot("changes");
    await changes().toggle("Affected");
    await changes().expectText(/Tests to run1 of 3test_half_price/);
    await changes().press("Run Affected Tests");
    await eventually(() => assert.match(editor.log(), /traced 1 test /));
    await changes().row("Not covered").waitFor({ state: "detached" });
  });

  it("empties after a commit, which history follows, and compares with a base branch", async () => {
    repository.commit("Multiply");
    await changes().expectText("Nothing has changed");
    await changes().pane.getByRole("button", { name: "Choose Base", exact: true }).click();
    await editor.pick("main");
    await changes().expectText(/since main.*rule_half/);
    await editor.view("Hotspots").toggle();
    await editor.view("Hotspots").expectText(/rule_half2 commits/);
  });

  it("answers for no other symbol, and says that an edit is not saved", async () => {
    await editor.openFile("shop/money.py");
    await editor.goToLine(3, 14);
    await editor.runCommand("Callweave: Show Callers");
    await editor.notification("cannot tell what round refers to").waitFor();
    await editor.goToLine(4);
    await editor.page.keyboard.insertText("def fresh(): pass");
    await editor.runCommand("Callweave: Show Callers");
    await editor.notification("fresh is not in the graph yet").waitFor();
    await changes().expectText("money.py has unsaved edits");
    await editor.runCommand("Callweave: Review My Changes");
    await editor.notification("money.py has unsaved edits").getByRole("button", { name: "Save and Review" }).waitFor();
    await editor.runCommand("File: Revert File");
    await editor.runCommand("Notifications: Clear All Notifications");
    await editor.runCommand("View: Close Editor");
  });

  it("runs the affected tests on save, if asked to", async () => {
    await editor.openFile("shop/views.py");
    await editor.goToLine(7, 12);
    await editor.page.keyboard.insertText('"" + ');
    const logged = editor.log().length;
    await editor.save();
    // One for this edit, and one for the commit since the base.
    await eventually(() => assert.match(editor.log().slice(logged), /traced 2 tests /));
    await editor.runCommand("View: Close All Editors");
  });

  it("previews what a search finds, and goes back on Escape or there on Enter", async () => {
    await editor.openFile("shop/orders.py");
    await editor.page.keyboard.press("ControlOrMeta+K");
    await editor.page.keyboard.press("ControlOrMeta+G");
    await editor.page.getByPlaceholder("by name, text or meaning").fill("formatPrice");
    await editor.expectCursor("money.py", 6);
    assert.equal((await editor.choices())[0], "format_price | shop/money.py");
    await editor.screenshot("search");
    await editor.page.keyboard.press("Escape");
    await eventually(async () => assert.deepEqual(await tabs(), ["orders.py"]));
    await editor.runCommand("Callweave: Search Code");
    await editor.page.getByPlaceholder("by name, text or meaning").fill("attempts > 1");
    await editor.page.keyboard.press("Enter");
    await editor.expectCursor("invoices.py", 7);
  });

  it("builds embeddings only once agreed, can be cancelled, and then searches by meaning", async () => {
    await editor.runCommand("Callweave: Search Code");
    await editor.pick("Build Embeddings", "small change");
    const dialog = editor.page.getByRole("dialog").filter({ hasText: "will be sent to http://127.0.0.1" });
    await dialog.waitFor();
    assert.equal(embeddings.requests, 0);
    await dialog.getByRole("button", { name: "Build" }).click();
    await eventually(() => assert.ok(embeddings.requests > 0));
    await editor
      .notification(/Embedding 0 of \d+/)
      .getByRole("button", { name: "Cancel" })
      .click();
    embeddings.isAnswering = true;
    // The editor shows no more than three notifications within 800 ms.
    await editor.page.waitForTimeout(1000);
    await editor.notification("was stopped").getByRole("button", { name: "Go On" }).click();
    await editor
      .notification(/Embedded \d+ symbols/)
      .getByRole("button", { name: "Search" })
      .click();
    await editor.page.getByPlaceholder("by name, text or meaning").fill("small change");
    await editor.expectCursor("money.py", 1);
    await editor.page.keyboard.press("Escape");
  });
});
