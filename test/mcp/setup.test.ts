import assert from "node:assert/strict";
import { readdirSync, symlinkSync } from "node:fs";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { type AgentClient, agentSetup } from "../../src/mcp/setup/clients";
import { mergeAgentSetup } from "../../src/mcp/setup/merge";
import { tempFolder, Workspace } from "../support/workspace";

const launch = { command: "C:\\Program Files\\node.exe", args: ["cli.js", "mcp"], env: { A: "1" } };
const merge = (workspace: Workspace, client: AgentClient) =>
  mergeAgentSetup(agentSetup(client, workspace.root, launch));

describe("the set-up for agents", () => {
  it("has each client's own shape", () => {
    const workspace = new Workspace();
    const entry = { ...launch, args: [...launch.args, "--root", workspace.root] };
    const opencode = { type: "local", command: [entry.command, ...entry.args], environment: launch.env };
    for (const [client, file, expected] of [
      ["claude-code", ".mcp.json", { mcpServers: { callweave: entry } }],
      ["cursor", ".cursor/mcp.json", { mcpServers: { callweave: entry } }],
      ["vscode", ".vscode/mcp.json", { servers: { callweave: { type: "stdio", ...entry } } }],
      ["opencode", "opencode.json", { mcp: { callweave: opencode } }],
      ["codex", ".codex/config.toml", { mcp_servers: { callweave: entry } }],
    ] as const) {
      assert.deepEqual([merge(workspace, client), merge(workspace, client)], [true, false]);
      assert.deepEqual(structuredClone((client === "codex" ? parseToml : JSON.parse)(workspace.read(file))), expected);
    }
    const desktop = agentSetup("claude-desktop", workspace.root, launch);
    assert.match(desktop.file, /Claude.claude_desktop_config\.json$/);
    assert.deepEqual(JSON.parse(desktop.snippet), { mcpServers: { "callweave-project": entry } });
  });

  it("keeps the rest of a JSON file: comments, line ends, other servers and the user's own keys", () => {
    const other = '\uFEFF{\r\n\t// Mine.\r\n\t"servers": {\r\n\t\t"other": { "url":  "x" },\r\n';
    const workspace = new Workspace({
      ".vscode/mcp.json": `${other}\t\t"callweave": {"command": "old", "env": {"B": "2"}},\r\n\t}\r\n}`,
    });
    merge(workspace, "vscode");
    const text = workspace.read(".vscode/mcp.json");
    assert.ok(text.startsWith(other) && !/[^\r]\n/.test(text), text);
    const { command, env } = parseJson(text.slice(1)).servers.callweave;
    assert.deepEqual([command, { ...env }], [launch.command, { A: "1", B: "2" }]);
  });

  it("keeps the rest of a TOML file", () => {
    const old =
      '[mcp_servers.callweave]\ncommand = "old"\nstartup_timeout_sec = 30\n[mcp_servers.callweave.env]\nB = "2"\n';
    const rest = '# Mine.\n[mcp_servers.callweave2]\ncommand = "x"\n';
    const workspace = new Workspace({ ".codex/config.toml": `model = "m"\n${old}${rest}` });
    merge(workspace, "codex");
    const text = workspace.read(".codex/config.toml");
    assert.ok(text.startsWith(`model = "m"\n${rest}`), text);
    const { command, startup_timeout_sec, env } = (parseToml(text) as any).mcp_servers.callweave;
    assert.deepEqual([command, startup_timeout_sec, { ...env }], [launch.command, 30, { A: "1", B: "2" }]);
  });

  it("leaves alone a file that it does not understand", () => {
    for (const [client, file, text] of [
      ["claude-code", ".mcp.json", '{"mcpServers": {'],
      ["claude-code", ".mcp.json", '{"mcpServers": []}'],
      ["codex", ".codex/config.toml", "model = "],
      ["codex", ".codex/config.toml", 'mcp_servers = { callweave = { command = "old" } }'],
    ] as const) {
      const workspace = new Workspace({ [file]: text });
      assert.throws(() => merge(workspace, client), { code: "INVALID_CONFIG", message: /left as it is/ });
      assert.equal(workspace.read(file), text);
    }
  });

  it("does not write through a link that leaves the project", () => {
    const [workspace, outside] = [new Workspace(), tempFolder()];
    symlinkSync(outside, workspace.path(".cursor"), "junction");
    assert.throws(() => merge(workspace, "cursor"), /leads out of the project/);
    assert.deepEqual(readdirSync(outside), []);
  });
});
