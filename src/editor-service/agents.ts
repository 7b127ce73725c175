import { Repositories } from "../mcp/repositories";
import { AGENT_CLIENTS, type AgentSetup, agentSetup, detectAgentClients, type Launch } from "../mcp/setup/clients";
import { mergeAgentSetup } from "../mcp/setup/merge";
import type { Envelope } from "../tools/tool";
import type { QueryContext } from "./protocol";

let otherRepositories: Repositories | undefined;

export function tool({ engine, signal, onProgress }: QueryContext, name: string, args: unknown): Promise<Envelope> {
  return engine.callTool(name, args, { signal, onProgress });
}

/** For `index_repo`, and for questions about what it returned. The MCP server's rules decide what may be opened. */
export function toolElsewhere({ project, signal }: QueryContext, name: string, args: unknown): Promise<Envelope> {
  otherRepositories ??= new Repositories({ roots: [project.root], allowedFolders: [], onNotice: project.notify });
  return otherRepositories.callTool(name, args, { signal });
}

export async function closeOtherRepositories(): Promise<void> {
  await otherRepositories?.close();
}

/** Each client's set-up, with those that the project shows signs of first, and then the portable ones. */
export function agentSetups({ project: { root } }: QueryContext, launch: Launch): AgentSetup[] {
  const clients = [...new Set([...detectAgentClients(root), ...AGENT_CLIENTS])];
  const setups = (portable: boolean): AgentSetup[] =>
    clients.map((client) => agentSetup(client, root, launch, portable));
  return [...setups(false), ...setups(true).filter(({ isPortable }) => isPortable)];
}

export function connectAgent(_context: QueryContext, setup: AgentSetup): boolean {
  return mergeAgentSetup(setup);
}
