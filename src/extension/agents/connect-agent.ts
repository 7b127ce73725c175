import { relative } from "node:path";
import * as vscode from "vscode";
import { logFailure, registerCommand, tell, withoutIcons } from "../log";
import type { Engines } from "../workspace/engines";
import { lastingNode, renewLauncher, SERVER_ENVIRONMENT, writeLauncher } from "./launcher";

/** Adds Callweave's MCP server to the configuration of an agent outside the editor. */
export function registerConnectAgent(engines: Engines, context: vscode.ExtensionContext): vscode.Disposable {
  const storage = context.globalStorageUri.fsPath;
  renewLauncher(storage).catch(logFailure);

  return registerCommand("connectAgent", async (uri?: vscode.Uri) => {
    const engine = await engines.choose(uri);
    const launch = { command: await lastingNode(), args: [writeLauncher(storage), "mcp"], env: SERVER_ENVIRONMENT };
    const setups = await engine.ask("agentSetups", [launch]);
    const items = setups.map((setup) => {
      const file = setup.root ? relative(setup.root, setup.file) : setup.file;
      return { label: setup.title, description: withoutIcons(file), file, setup };
    });
    const other = { label: "Another client", description: "copy the JSON", file: undefined, setup: undefined };
    const choice = await vscode.window.showQuickPick([...items, other], {
      placeHolder: "Add Callweave to which agent?",
    });
    if (!choice) return;
    const { setup, file } = choice;
    if (!setup) {
      await vscode.env.clipboard.writeText(setups.find(({ keys }) => keys[0] === "mcpServers")!.snippet);
      return tell("Information", "Copied. Paste it into your client's MCP configuration.");
    }
    const isNew = await engine.ask("connectAgent", [setup]);
    const state = isNew
      ? `Added Callweave to ${file}. Restart ${setup.title} to use it.`
      : `${file} has Callweave already.`;
    tell("Information", `${state} The paths in it are this machine's.`, {
      "Open File": () => vscode.window.showTextDocument(vscode.Uri.file(setup.file)),
    });
  });
}
