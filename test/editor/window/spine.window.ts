import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Route } from "playwright-core";
import { useWindow } from "../support/editor-window";
import { eventually } from "../support/eventually";

const ROUND_CENTS = "def round_cents(amount):";

// One user's sitting, in order: each test starts where the one before it ended.
describe("the installed extension, on the shop project", () => {
  const editor = useWindow();
  const expectEdges = (edges: string[]) => eventually(async () => assert.deepEqual(await editor.graph.edges(), edges));

  it("indexes the folder, and shows only static counts before any trace", async () => {
    await editor.openFile("shop/money.py");
    await editor.expectLens(ROUND_CENTS, "3 static callers");
    await editor.expectLens("def format_price(amount):", "2 static callers");
    await eventually(() => assert.match(editor.log(), /Activated in [\d.]+ ms[^]*parsed 10 files/));
  });

  it("opens the callers from a lens, and goes to the code from a node and from an edge", async () => {
    await editor.clickLens("2 static callers");
    await editor.graph.waitForTitle("Callers of format_price");
    await editor.graph.choose("Depth", "1");
    await expectEdges(["send_invoice -> format_price: solid", "show_cart -> format_price: solid"]);
    await editor.screenshot("callers before a trace");
    await editor.graph.doubleClick("show_cart");
    await editor.expectCursor("views.py", 7);
    await editor.graph.doubleClick("send_invoice", "format_price");
    await editor.expectCursor("invoices.py", 9);
  });

  it("says what to do next when a view is empty", async () => {
    await editor.openFile("shop/discounts.py");
    await editor.contextMenu("def rule_half", "rule_half", "Show Callers");
    await editor.graph.waitForTitle("No callers of rule_half were found");
    await editor.graph.frame.getByRole("button", { name: "Trace Tests" }).waitFor();
    await editor.screenshot("empty view");
  });

  it("traces the tests, and the open view and the lenses follow", async () => {
    await editor.runCommand("Callweave: Trace Tests");
    await editor.page.locator(".xterm-rows", { hasText: "3 passed" }).waitFor();
    await editor.expectLens("def rule_half(amount):", "0 static callers · 1 runtime caller, 1 call | 1 test");
    await editor.screenshot("trace");
    await editor.runCommand("View: Hide Panel");
    await expectEdges(["apply_discount -> rule_half: dashed ×1", "total -> apply_discount: solid thick ×3"]);
    assert.match(await editor.graph.frame.getByLabel("Legend").innerText(), /^runtime\s+both/);
  });

  it("shows the callees and the impact of a call, from the context menu", async () => {
    await editor.openFile("shop/cart.py");
    await editor.contextMenu("return apply_discount", "apply_discount", "Show Callees");
    await editor.graph.waitForTitle("Callees of apply_discount");
    await expectEdges([
      "apply_discount -> rule_half: dashed ×1",
      "apply_discount -> rule_none: dashed ×2",
      "rule_half -> round_cents: solid thick ×1",
    ]);
    await editor.contextMenu("self.prices.append", "round_cents", "Show Impact");
    await editor.graph.waitForTitle("Impact of round_cents");
    const edges = await editor.graph.edges();
    assert.ok(edges.includes("checkout -> place_order: solid") === false, "checkout is four calls away");
    assert.ok(edges.includes("place_order -> send_invoice: solid"), String(edges));
    assert.ok(edges.includes("test_total -> Cart.add: solid thick ×2"), String(edges));
    await editor.screenshot("impact");
  });

  it("shows the cycles of imports and of calls", async () => {
    await editor.runCommand("Callweave: Show Cycles");
    await editor.graph.waitForTitle("Import cycles");
    assert.deepEqual(
      (await editor.graph.edges()).map((edge) => edge.split(":")[0]),
      ["invoices.py -> orders.py", "orders.py -> invoices.py"],
    );
    await editor.screenshot("cycles");
    await editor.graph.choose("Between", "Functions");
    await editor.graph.waitForTitle("Call cycles");
    await editor.graph.doubleClick("place_order", "send_invoice");
    await editor.expectCursor("orders.py", 6);
  });

  it("keeps lenses on their lines while typing, and marks counts stale after an edit", async () => {
    const traced = "3 static callers · 3 runtime callers, 5 calls";
    await editor.openFile("shop/money.py");
    await editor.goToLine(1);
    await editor.page.keyboard.insertText("CENTS = 2\n\n\n");
    await editor.expectLens(ROUND_CENTS, `${traced} | 3 tests`);
    await editor.goToLine(6, 26);
    await editor.page.keyboard.type("0 + ");
    await editor.save();
    await editor.expectLens(ROUND_CENTS, `${traced} (stale) | 3 tests`);
    await editor.status.getByText("stale trace").waitFor();
    await editor.screenshot("stale lens");
  });

  it("shows a layering violation on its line, in the graph by a quick fix, and drops it once fixed", async () => {
    await editor.runCommand("View: Focus Problems");
    await editor.openFile("shop/money.py");
    await editor.goToLine(2);
    await editor.page.keyboard.insertText("from shop.views import checkout");
    await editor.save();
    await eventually(async () => assert.match(String(await editor.problems()), /basics.*screens.*\[Ln 2, Col \d+\]/));
    await eventually(async () => {
      await editor.page.keyboard.press("ControlOrMeta+.");
      await editor.page.locator(".action-widget", { hasText: "Show in graph" }).waitFor({ timeout: 5000 });
    });
    await editor.screenshot("quick fixes");
    await editor.page.keyboard.press("Enter");
    await editor.graph.waitForTitle("Layering violations in shop/money.py");
    await editor.screenshot("violation");
    await editor.runCommand("Delete Line");
    await editor.save();
    await eventually(async () => assert.deepEqual(await editor.problems(), []));
    await editor.runCommand("View: Hide Panel");
  });

  it("fades dead code, until a quick fix keeps it", async () => {
    const config = editor.workspace.read(".callweave.toml");
    editor.workspace.write({
      ".callweave.toml": `${config}\n[checks.dead_code]\nkeep = ["web/**"]\n`,
      "shop/old.py": "def offered():\n    return 1\n\n\ndef _forgotten(amount):\n    return amount + 1\n",
    });
    const faded = editor.page.locator(".view-line .squiggly-inline-unnecessary");
    await editor.openFile("shop/old.py");
    await faded.filter({ hasText: "_forgotten" }).waitFor();
    await editor.goToLine(5);
    await eventually(async () => {
      await editor.page.keyboard.press("ControlOrMeta+.");
      await editor.page.locator(".action-widget", { hasText: "Keep it" }).waitFor({ timeout: 5000 });
    });
    await editor.screenshot("dead code");
    await editor.page.keyboard.press("Enter");
    await eventually(() => assert.match(editor.workspace.read(".callweave.toml"), /shop\/old\.py::_forgotten/));
    await eventually(async () => assert.equal(await faded.count(), 0));
    await editor.runCommand("View: Close Editor");
    editor.workspace.write({ ".callweave.toml": config });
    editor.workspace.remove("shop/old.py");
  });

  it("follows files that are created, renamed and deleted outside the editor", async () => {
    const expectCallers = (count: string) =>
      editor.expectLens("export function priceLabel(cents: number): string {", count);
    await editor.openFile("web/price.ts");
    await expectCallers("1 static caller");
    editor.workspace.write({ "web/<b>old.js": 'import { priceLabel } from "./price";\npriceLabel(1);\n' });
    await expectCallers("2 static callers");
    await editor.clickLens("2 static callers");
    await expectEdges(["<b>old.js -> priceLabel: solid", "Badge -> priceLabel: solid"]);
    editor.workspace.rename("web/<b>old.js", "web/new.js");
    await expectEdges(["Badge -> priceLabel: solid", "new.js -> priceLabel: solid"]);
    editor.workspace.remove("web/new.js");
    await expectCallers("1 static caller");
  });

  it("keeps the graph in workspace storage, and after a reload parses only what changed", async () => {
    const logged = editor.log().length;
    editor.workspace.write({ ".vscode/settings.json": '{ "callweave.python": "missing/python" }' });
    const stored = () => readdirSync(editor.profile.userData, { recursive: true, encoding: "utf8" });
    // While the old host is still saving, code-server would give the new one another, empty folder.
    const afterOldHost = async (route: Route) => {
      await eventually(() => assert.ok(!stored().some((file) => file.endsWith("vscode.lock"))));
      await route.continue();
    };
    await editor.page.route(editor.page.url(), afterOldHost, { times: 1 });
    await editor.reload();
    await eventually(() => assert.match(editor.log().slice(logged), /Activated[^]*parsed 0 files/));
    await editor.graph.waitForTitle("Callers of priceLabel");
    assert.ok(stored().some((file) => /workspaceStorage.*callweave\.callweave.*graph/.test(file)));
  });

  it("names the fix when the chosen Python is missing", async () => {
    await editor.runCommand("Callweave: Trace Tests");
    await editor.notification("no Python at missing/python").getByRole("button", { name: "Choose Python" }).waitFor();
  });

  it("connects an outside agent, which sees the same graph and traces with the editor open or closed", async () => {
    await editor.runCommand("Callweave: Connect an Agent");
    await eventually(async () => assert.match(String(await editor.choices()), /Claude Code, for the team/));
    await editor.screenshot("connect-agent");
    await editor.pick("Claude Code");
    await editor.notification(".mcp.json").waitFor();
    const { command, args, env } = JSON.parse(editor.workspace.read(".mcp.json")).mcpServers.callweave;
    assert.doesNotMatch(String(args), /callweave-\d/, "The command must not name this version's folder.");
    const runtimeCallers = async () => {
      const client = new Client({ name: "test", version: "1" });
      await client.connect(
        new StdioClientTransport({
          command,
          args,
          env: { HOME: editor.profile.folder, LOCALAPPDATA: editor.profile.folder, ...env },
        }),
      );
      try {
        return JSON.stringify(await client.callTool({ name: "find_callers", arguments: { symbol: "rule_half" } }));
      } finally {
        await client.close();
      }
    };
    assert.match(await runtimeCallers(), /discounts\.py:\d+ apply_discount/);
    await editor.close();
    assert.match(await runtimeCallers(), /discounts\.py:\d+ apply_discount/);
  });
});
