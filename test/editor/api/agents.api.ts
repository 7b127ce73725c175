import assert from "node:assert/strict";
import * as vscode from "vscode";
import { eventually } from "../support/eventually";
import { extension, folder, invokeTool } from "../support/in-editor";

describe("agents in the editor", () => {
  before(extension);

  it("get the tools of the catalogue, for the folder that `repo` names", async () => {
    const answer = await invokeTool("callweave_find_callers", { symbol: "save", repo: "notes" });
    assert.match(JSON.stringify(answer.data), /notes\.js::edit/);
    const elsewhere = await invokeTool("callweave_find_callers", { symbol: "save", repo: "shop" });
    assert.equal(elsewhere.error.code, "SYMBOL_NOT_FOUND");
  });

  it("are told which folder answered when they name none", async () => {
    const { meta } = await invokeTool("callweave_find_symbol", { query: "Cart" });
    assert.match(String(meta.warnings), /This is for shop\. Pass repo for notes or empty\./);
  });

  it("can start the bundled MCP server and call it", async () => {
    const { name } = await eventually(async () => {
      await vscode.commands.executeCommand("workbench.mcp.startServer", "*", { waitForLiveTools: true });
      return vscode.lm.tools.find((tool) => /^mcp_.*find_callers$/.test(tool.name)) ?? assert.fail("No such tool yet");
    });
    assert.match(JSON.stringify(await invokeTool(name, { symbol: "format_price" })), /shop\/views\.py::show_cart/);
    const repo = folder("notes").uri.fsPath;
    assert.match(JSON.stringify(await invokeTool(name, { symbol: "save", repo })), /notes\.js::edit/);
    await vscode.commands.executeCommand("workbench.mcp.stopServer", "*");
  });
});
