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

  /** `lm.tools` also lists the tools that a `when` hides from agents, so for those the choice itself is asked. */
  async function expectOffered(source: string): Promise<string> {
    const { toolSource } = await extension();
    return eventually(async () => {
      await vscode.commands.executeCommand("workbench.mcp.startServer", "*", { waitForLiveTools: true });
      const served = vscode.lm.tools.map(({ name }) => name).filter((name) => /^mcp_\w+find_callers$/.test(name));
      assert.deepEqual([toolSource.current, served.length], [source, Number(source === "mcp")]);
      return served[0]!;
    });
  }

  it("are offered each tool once: by the editor, or by the bundled MCP server", async () => {
    const settings = vscode.workspace.getConfiguration("callweave.agents");
    await expectOffered("builtIn");
    await settings.update("tools", "mcp", vscode.ConfigurationTarget.Global);
    const name = await expectOffered("mcp");
    assert.match(JSON.stringify(await invokeTool(name, { symbol: "format_price" })), /shop\/views\.py::show_cart/);
    const repo = folder("notes").uri.fsPath;
    assert.match(JSON.stringify(await invokeTool(name, { symbol: "save", repo })), /notes\.js::edit/);
    await vscode.commands.executeCommand("workbench.mcp.stopServer", "*");
    await settings.update("tools", undefined, vscode.ConfigurationTarget.Global);
    await expectOffered("builtIn");
  });

  it("get no tools from the editor while a folder starts the server itself, with a program that is there", async () => {
    const [settings, file] = [".vscode", ".vscode/mcp.json"].map((path) =>
      vscode.Uri.joinPath(folder("notes").uri, path),
    );
    for (const [command, source] of [
      [process.execPath, "none"],
      ["not-installed", "builtIn"],
    ] as const) {
      await vscode.workspace.fs.writeFile(file!, Buffer.from(JSON.stringify({ servers: { callweave: { command } } })));
      await eventually(async () => assert.equal((await extension()).toolSource.current, source));
    }
    await vscode.workspace.fs.delete(settings!, { recursive: true });
  });
});
