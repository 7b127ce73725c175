import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { CLI, type Workspace } from "../support/workspace";

const clients: Client[] = [];

/** The SDK's client on the built server. */
export async function connect(
  workspace: Workspace,
  args: string[] = [],
  options: { cwd?: string; roots?: string[] } = {},
) {
  const { cwd = workspace.root, roots } = options;
  const client = new Client({ name: "test", version: "1" }, { capabilities: roots ? { roots: {} } : {} });
  if (roots) {
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots.map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  }
  clients.push(client);
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [CLI, "mcp", ...args], cwd, env: workspace.env }),
  );
  const ask = async (name: string, args: Record<string, unknown> = {}): Promise<any> =>
    (await client.callTool({ name, arguments: args })).structuredContent;
  return { client, ask };
}

export async function disconnectAll() {
  await Promise.all(clients.splice(0).map((client) => client.close()));
}
