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

  /** The ways by which agents are offered one tool. */
  async function expectOffered(pattern: RegExp): Promise<string> {
    return eventually(async () => {
      await vscode.commands.executeCommand("workbench.mcp.startServer", "*", { waitForLiveTools: true });
      const names = String(vscode.lm.tools.map(({ name }) => name).filter((name) => name.endsWith("find_callers")));
      assert.match(names, pattern);
      return names;
    });
  }

  it("are offered each tool once: by the editor, or by the bundled MCP server", async () => {
    const settings = vscode.workspace.getConfiguration("callweave.agents");
    await expectOffered(/^callweave_find_callers$/);
    await settings.update("tools", "mcp", vscode.ConfigurationTarget.Global);
    const name = await expectOffered(/^mcp_\w+find_callers$/);
    assert.match(JSON.stringify(await invokeTool(name, { symbol: "format_price" })), /shop\/views\.py::show_cart/);
    const repo = folder("notes").uri.fsPath;
    assert.match(JSON.stringify(await invokeTool(name, { symbol: "save", repo })), /notes\.js::edit/);
    await vscode.commands.executeCommand("workbench.mcp.stopServer", "*");
    await settings.update("tools", undefined, vscode.ConfigurationTarget.Global);
    await expectOffered(/^callweave_find_callers$/);
  });

  it("get no tools from the editor while a folder starts the server itself, with a program that is there", async () => {
    const [settings, file] = [".vscode", ".vscode/mcp.json"].map((path) =>
      vscode.Uri.joinPath(folder("notes").uri, path),
    );
    for (const [command, isOffered] of [
      [process.execPath, false],
      ["not-installed", true],
    ] as const) {
      await vscode.workspace.fs.writeFile(file!, Buffer.from(JSON.stringify({ servers: { callweave: { command } } })));
      await eventually(async () =>
        assert.equal(
          vscode.lm.tools.some(({ name }) => name === "callweave_find_callers"),
          isOffered,
        ),
      );
    }
    await vscode.workspace.fs.delete(settings!, { recursive: true });
  });
});
