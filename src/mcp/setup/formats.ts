/** Where each client keeps its servers, and how it spells one. A new client is a row here. */
import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { STORE_VARIABLES, usersOwnVariable } from "../../platform/store-folders";

export const AGENT_CLIENTS = [
  "claude-code",
  "claude-desktop",
  "cursor",
  "vscode",
  "codex",
  "opencode",
  "gemini",
  "windsurf",
] as const;
export type AgentClient = (typeof AGENT_CLIENTS)[number];

export interface ClientFormat {
  title: string;
  /** Within the project: the first that exists is used, or else the first. Or one file for all the user's projects. */
  files: string[] | (() => string);
  /** What shows that the project is used with this client. */
  signs: string[];
  servers: string;
  /** What each entry has besides its command. */
  fixed?: Record<string, unknown>;
  /** The command and its arguments are one list, and the variables are called `environment`. */
  hasCommandList?: true;
  /** How the client spells the project's folder. One that has no word for it starts the server there. */
  rootVariable?: string;
  /** What a portable entry has besides. */
  portable?: Record<string, string[]>;
}

const WORKSPACE_FOLDER = "${workspaceFolder}";

export const FORMATS: Record<AgentClient, ClientFormat> = {
  "claude-code": { title: "Claude Code", files: [".mcp.json"], signs: [".claude", "CLAUDE.md"], servers: "mcpServers" },
  "claude-desktop": { title: "Claude Desktop", files: () => claudeDesktopFile(), signs: [], servers: "mcpServers" },
  cursor: {
    title: "Cursor",
    files: [".cursor/mcp.json"],
    signs: [".cursor", ".cursorrules"],
    servers: "mcpServers",
    rootVariable: WORKSPACE_FOLDER,
  },
  vscode: {
    title: "VS Code",
    files: [".vscode/mcp.json"],
    signs: [".vscode"],
    servers: "servers",
    fixed: { type: "stdio" },
    rootVariable: WORKSPACE_FOLDER,
  },
  codex: {
    title: "Codex",
    files: [".codex/config.toml"],
    signs: [".codex"],
    servers: "mcp_servers",
    // Codex passes a server only the variables that are named.
    portable: { env_vars: STORE_VARIABLES },
  },
  opencode: {
    title: "OpenCode",
    files: ["opencode.json", "opencode.jsonc"],
    signs: [".opencode"],
    servers: "mcp",
    fixed: { type: "local" },
    hasCommandList: true,
  },
  gemini: {
    title: "Gemini CLI",
    files: [".gemini/settings.json"],
    signs: [".gemini", "GEMINI.md"],
    servers: "mcpServers",
  },
  windsurf: {
    title: "Windsurf",
    files: () => join(homedir(), ".codeium", "windsurf", "mcp_config.json"),
    signs: [".windsurf", ".windsurfrules"],
    servers: "mcpServers",
  },
};

export function claudeDesktopFile(platform = process.platform, env = process.env): string {
  const within = (...folder: string[]): string => join(...folder, "Claude", "claude_desktop_config.json");
  if (platform === "darwin") return within(homedir(), "Library", "Application Support");
  if (platform !== "win32") return within(usersOwnVariable("XDG_CONFIG_HOME") || join(homedir(), ".config"));
  const usual = within(env.APPDATA ?? join(homedir(), "AppData", "Roaming"));
  const packages = join(env.LOCALAPPDATA ?? join(homedir(), "AppData", "Local"), "Packages");
  const packaged = (existsSync(packages) ? readdirSync(packages) : [])
    .filter((name) => name.startsWith("Claude_"))
    .map((name) => within(packages, name, "LocalCache", "Roaming"));
  // The Store's build sees its own file in place of the usual one, so making one would hide the user's other servers.
  return (
    [...packaged, usual].find(existsSync) ?? packaged.find((file) => existsSync(dirname(file))) ?? packaged[0] ?? usual
  );
}
