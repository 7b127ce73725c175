import assert from "node:assert/strict";
import { readdirSync, symlinkSync } from "node:fs";
import { parse as parseJson } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { type AgentClient, agentSetup } from "../../src/mcp/setup/clients";
import { claudeDesktopFile } from "../../src/mcp/setup/formats";
import { mergeAgentSetup } from "../../src/mcp/setup/merge";
import { tempFolder, Workspace } from "../support/workspace";

const launch = { command: "C:\\Program Files\\node.exe", args: ["cli.js", "mcp"], env: { A: "1" } };
const LEAN = ["--tools", "lean", "--format", "text"];
const merge = (workspace: Workspace, client: AgentClient, portable?: boolean) =>
  mergeAgentSetup(agentSetup(client, workspace.root, launch, portable));

describe("the set-up for agents", () => {
  it("has each client's own shape", () => {
    const workspace = new Workspace();
    const entry = { ...launch, args: [...launch.args, "--root", workspace.root, ...LEAN] };
    const opencode = { type: "local", command: [entry.command, ...entry.args], environment: launch.env };
    for (const [client, file, expected] of [
      ["claude-code", ".mcp.json", { mcpServers: { callweave: entry } }],
      ["cursor", ".cursor/mcp.json", { mcpServers: { callweave: entry } }],
      ["gemini", ".gemini/settings.json", { mcpServers: { callweave: entry } }],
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

  it("keeps the user's options, however they are spelled, and replaces only the program and the root", () => {
    const own = ["--tools", "core", "--allow-folder", "/a b", "--allow-folder=/c"];
    const old = ["old.js", "--store", "/kept", "mcp", "--root=/old", ...own];
    const workspace = new Workspace({
      ".mcp.json": JSON.stringify({ mcpServers: { callweave: { command: "node", args: old } } }),
      "opencode.json": JSON.stringify({ mcp: { callweave: { command: ["node", ...old] } } }),
    });
    const expected = [...launch.args, "--root", workspace.root, "--store", "/kept", ...own];
    assert.deepEqual(
      [merge(workspace, "claude-code"), merge(workspace, "claude-code"), merge(workspace, "opencode")],
      [true, false, true],
    );
    assert.deepEqual(JSON.parse(workspace.read(".mcp.json")).mcpServers.callweave.args, expected);
    assert.deepEqual(JSON.parse(workspace.read("opencode.json")).mcp.callweave.command, [launch.command, ...expected]);
  });

  it("makes an entry portable, and keeps it so until told otherwise", () => {
    const env = { ELECTRON_RUN_AS_NODE: "1", XDG_DATA_HOME: "/data", MINE: "secret" };
    const old = {
      command: "/bin/node",
      args: ["/cli.js", "mcp", "--store", "/s", "--root", "/r", "--tools", "core"],
      env,
    };
    const workspace = new Workspace({ ".cursor/mcp.json": JSON.stringify({ mcpServers: { callweave: old } }) });
    const entry = () => JSON.parse(workspace.read(".cursor/mcp.json")).mcpServers.callweave;
    assert.deepEqual([merge(workspace, "cursor", true), merge(workspace, "cursor")], [true, false]);
    assert.deepEqual(entry(), {
      command: "callweave",
      args: ["mcp", "--root", "${workspaceFolder}", "--tools", "core"],
      env: { MINE: "secret" },
    });
    assert.doesNotMatch(agentSetup("cursor", workspace.root, launch).snippet, /secret/);
    merge(workspace, "cursor", false);
    assert.deepEqual(entry().args, [...launch.args, "--root", workspace.root, "--tools", "core"]);

    assert.deepEqual(agentSetup("codex", workspace.root, launch, true).entry, {
      command: "callweave",
      args: ["mcp", ...LEAN],
      env_vars: ["XDG_DATA_HOME", "XDG_CACHE_HOME"],
    });
    workspace.write({ ".callweave.toml": "", "part/a.py": "" });
    assert.deepEqual(agentSetup("gemini", workspace.path("part"), launch, true).entry.args, [
      "mcp",
      "--root",
      ".",
      ...LEAN,
    ]);
  });

  it("finds the file that the Store's build of Claude Desktop reads", () => {
    const [usual, packaged] = ["Roaming", "Local/Packages/Claude_abc/LocalCache/Roaming"].map(
      (folder) => `${folder}/Claude/claude_desktop_config.json`,
    ) as [string, string];
    const installed = "Local/Packages/Claude_abc/Settings/settings.dat";
    for (const [existing, expected] of [
      [[], usual],
      [[installed], packaged],
      [[installed, usual], usual],
      [[usual, packaged], packaged],
    ] as const) {
      const home = new Workspace(Object.fromEntries(existing.map((file) => [file, "{}"])));
      assert.equal(
        claudeDesktopFile("win32", { APPDATA: home.path("Roaming"), LOCALAPPDATA: home.path("Local") }),
        home.path(expected),
      );
    }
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
