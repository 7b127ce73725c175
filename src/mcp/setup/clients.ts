import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { stringify } from "smol-toml";

export const AGENT_CLIENTS = ["claude-code", "claude-desktop", "cursor", "vscode", "codex", "opencode"] as const;
export type AgentClient = (typeof AGENT_CLIENTS)[number];

/** What starts the server, up to and including `mcp`. `--root` is added. Its paths must outlast an update. */
export interface Launch {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

export interface AgentSetup {
  title: string;
  /** The absolute path of the client's configuration. */
  file: string;
  /** The project, where the file belongs to it rather than to the user. */
  root?: string;
  /** The file's key for its servers, and this server's name. */
  keys: [servers: string, name: string];
  entry: Record<string, unknown>;
  /** A whole file that holds only this server. */
  snippet: string;
}

interface ClientFormat {
  title: string;
  /** Within the project. The first that exists is used, or else the first. With none, it is the desktop app's. */
  files: string[];
  /** What shows that the project is used with this client. */
  signs: string[];
  servers: string;
  entry?(launch: Launch): Record<string, unknown>;
}

const FORMATS: Record<AgentClient, ClientFormat> = {
  "claude-code": { title: "Claude Code", files: [".mcp.json"], signs: [".claude", "CLAUDE.md"], servers: "mcpServers" },
  "claude-desktop": { title: "Claude Desktop", files: [], signs: [], servers: "mcpServers" },
  cursor: { title: "Cursor", files: [".cursor/mcp.json"], signs: [".cursor", ".cursorrules"], servers: "mcpServers" },
  vscode: {
    title: "VS Code",
    files: [".vscode/mcp.json"],
    signs: [".vscode"],
    servers: "servers",
    entry: (launch) => ({ type: "stdio", ...launch }),
  },
  codex: { title: "Codex", files: [".codex/config.toml"], signs: [".codex"], servers: "mcp_servers" },
  opencode: {
    title: "OpenCode",
    files: ["opencode.json", "opencode.jsonc"],
    signs: [".opencode"],
    servers: "mcp",
    entry: ({ command, args, env }) => ({
      type: "local",
      command: [command, ...args],
      ...(env && { environment: env }),
    }),
  },
};

/** The clients that have left a trace in the project. With none, Claude Code, whose format others read too. */
export function detectAgentClients(root: string): AgentClient[] {
  const used = AGENT_CLIENTS.filter((client) =>
    [...FORMATS[client].files, ...FORMATS[client].signs].some((path) => existsSync(join(root, path))),
  );
  return used.length > 0 ? used : ["claude-code"];
}

export function agentSetup(client: AgentClient, root: string, { command, args, env }: Launch): AgentSetup {
  const { title, files, servers, entry: entryFor = (launch: Launch) => ({ ...launch }) } = FORMATS[client];
  const entry = entryFor({ command, args: [...args, "--root", root], ...(env && { env }) });
  const paths = files.map((path) => join(root, path));
  const inProject = paths.find((path) => existsSync(path)) ?? paths[0];
  const file = inProject ?? join(applicationData(), "Claude", "claude_desktop_config.json");
  // One file serves all of the desktop app's projects, so each needs a name of its own.
  const name = inProject ? "callweave" : `callweave-${basename(root).replace(/[^\w-]+/g, "_")}`;
  const whole = { [servers]: { [name]: entry } };
  const snippet = file.endsWith(".toml") ? stringify(whole) : JSON.stringify(whole, undefined, 2);
  return { title, file, root: inProject && root, keys: [servers, name], entry, snippet: `${snippet.trim()}\n` };
}

function applicationData(): string {
  if (process.platform === "darwin") return join(homedir(), "Library", "Application Support");
  if (process.platform === "win32") return process.env.APPDATA ?? join(homedir(), "AppData", "Roaming");
  return process.env.XDG_CONFIG_HOME ?? join(homedir(), ".config");
}
