import * as vscode from "vscode";
import { assetPath } from "../../platform/assets";
import type { Engines } from "../workspace/engines";
import { serverEnvironment } from "./launcher";
import type { ToolSource } from "./tool-source";

/** Added in VS Code 1.101, later than the oldest version that Callweave runs on. */
interface McpApi {
  McpStdioServerDefinition?: new (
    label: string,
    command: string,
    args: string[],
    env: Record<string, string>,
    version: string,
  ) => object;
  lm?: {
    registerMcpServerDefinitionProvider?(
      id: string,
      provider: { onDidChangeMcpServerDefinitions: vscode.Event<unknown>; provideMcpServerDefinitions(): object[] },
    ): vscode.Disposable;
  };
}

/** Offers the editor's agents one server for all the folders, if that is the way by which they get the tools. */
export function registerMcpServer(
  engines: Engines,
  context: vscode.ExtensionContext,
  source: ToolSource,
): vscode.Disposable {
  const { lm, McpStdioServerDefinition: Definition } = vscode as unknown as McpApi;
  if (!Definition || !lm?.registerMcpServerDefinitionProvider) return vscode.Disposable.from();
  const { version } = context.extension.packageJSON as { version: string };
  return lm.registerMcpServerDefinitionProvider("callweave", {
    onDidChangeMcpServerDefinitions: source.onDidChange,
    provideMcpServerDefinitions() {
      const roots = engines.all.flatMap(({ root }, index) => [index === 0 ? "--root" : "--workspace-root", root]);
      if (source.current !== "mcp" || roots.length === 0) return [];
      const args = [assetPath("dist", "cli.js"), "mcp", ...roots];
      return [new Definition("Callweave", process.execPath, args, serverEnvironment(), version)];
    },
  });
}
