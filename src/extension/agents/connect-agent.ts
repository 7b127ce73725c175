import { relative } from "node:path";
import * as vscode from "vscode";
import type { AgentSetup } from "../../mcp/setup/clients";
import { describeMerge, portableWarnings } from "../../mcp/setup/report";
import { logFailure, registerCommand, tell, withoutIcons } from "../log";
import type { Engines } from "../workspace/engines";
import { lastingNode, renewLauncher, serverEnvironment, writeLauncher } from "./launcher";

type Item = vscode.QuickPickItem & { file?: string; setup?: AgentSetup };

/** Adds Callweave's MCP server to the configuration of an agent outside the editor. */
export function registerConnectAgent(engines: Engines, context: vscode.ExtensionContext): vscode.Disposable {
  const storage = context.globalStorageUri.fsPath;
  renewLauncher(storage).catch(logFailure);

  return registerCommand("connectAgent", async (uri?: vscode.Uri) => {
    const engine = await engines.choose(uri);
    const launch = { command: await lastingNode(), args: [writeLauncher(storage), "mcp"], env: serverEnvironment() };
    const setups = await engine.ask("agentSetups", [launch]);
    const items = setups.map((setup) => {
      const file = setup.root ? relative(setup.root, setup.file) : setup.file;
      return {
        label: setup.isPortable ? `${setup.title}, for the team` : setup.title,
        description: withoutIcons(file),
        file,
        setup,
      };
    });
    const other = { label: "Another client", description: "copy the JSON" };
    const group = (label: string, isPortable: boolean): Item[] => [
      { label, kind: vscode.QuickPickItemKind.Separator },
      ...items.filter(({ setup }) => setup.isPortable === isPortable),
    ];
    const all: Item[] = [
      ...group("on this machine", false),
      other,
      ...group("to commit; each user needs the command line", true),
    ];
    const choice = await vscode.window.showQuickPick(all, {
      placeHolder: "Add Callweave to which agent?",
    });
    if (!choice) return;
    const { setup, file } = choice;
    if (!setup) {
      await vscode.env.clipboard.writeText(setups.find(({ keys }) => keys[0] === "mcpServers")!.snippet);
      return tell("Information", "Copied. Paste it into your client's MCP configuration.");
    }
    const state = describeMerge(setup, file!, await engine.ask("connectAgent", [setup]));
    const warnings = portableWarnings(setup);
    const paths = setup.isPortable ? "The file can be committed." : "The paths in it are this machine's.";
    tell(warnings.length > 0 ? "Warning" : "Information", `${state} ${warnings.join(" ") || paths}`, {
      "Open File": () => vscode.window.showTextDocument(vscode.Uri.file(setup.file)),
    });
  });
}
