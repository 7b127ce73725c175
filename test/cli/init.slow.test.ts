import assert from "node:assert/strict";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport, type StdioServerParameters } from "@modelcontextprotocol/sdk/client/stdio.js";
import { INSTALL_TIMEOUT_MS, newestPython, PYTEST_ENV } from "../runtime/support";
import { SHOP } from "../support/shop";
import { CLI, tempFolder, Workspace } from "../support/workspace";

const onLinux = process.platform === "linux" ? it : () => {};

/** The SDK's client passes on only a few variables, as agents do. */
async function ask(server: StdioServerParameters, name: string, args: Record<string, unknown>) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ ...server, stderr: "ignore" }));
  return JSON.stringify(
    await client.callTool({ name, arguments: { ...args, format: "json" } }).finally(() => client.close()),
  );
}

function newUser() {
  const home = tempFolder();
  return { HOME: home, USERPROFILE: home, APPDATA: home, XDG_CONFIG_HOME: home, CALLWEAVE_STORE: "" };
}

describe("init --write", function () {
  this.timeout(INSTALL_TIMEOUT_MS);

  it("gives two projects with one folder name an entry each, and says what it did", async () => {
    const [first, second, env] = [new Workspace(), new Workspace(), newUser()];
    const init = async (workspace: Workspace) =>
      (await workspace.cli(["init", "--write", "--client", "claude-desktop", "windsurf"], { env })).stdout;
    const added = [...(await init(first)).matchAll(/^Added callweave-project to (.*)\. Restart/gm)];
    assert.match(added[1]![1]!, /\.codeium.windsurf.mcp_config\.json$/);
    assert.equal((await init(second)).match(/^Added callweave-\w+-project to/gm)!.length, 2);
    assert.equal((await init(second)).match(/is already set up/g)!.length, 2);
    for (const [, file] of added) {
      const entries = Object.values<any>(JSON.parse(readFileSync(file!, "utf8")).mcpServers);
      assert.deepEqual(
        entries.map(({ args }) => args[args.indexOf("--root") + 1]),
        [first.root, second.root],
      );
    }
  });

  onLinux("leads an agent to the traces under XDG_DATA_HOME, or moved out of VS Code's snap", async () => {
    const [workspace, user] = [new Workspace(SHOP), newUser()];
    const hasTraces = async (env: Record<string, string>) => {
      workspace.remove(".mcp.json");
      await workspace.cli(["init", "--write", "--client", "claude-code"], { env: { ...user, ...env } });
      const entry = JSON.parse(workspace.read(".mcp.json")).mcpServers.callweave;
      const answer = await ask({ ...entry, env: { HOME: user.HOME, ...entry.env } }, "find_callers", {
        symbol: "with_tax",
        provenance: "runtime",
      });
      return [/Cart\.total/.test(answer), entry.env?.XDG_DATA_HOME];
    };
    const inSnap = join(user.HOME, "snap/code/7/.local/share");
    const traced = await workspace.cli(["trace", "--python", newestPython()], { env: { ...PYTEST_ENV, ...user } });
    assert.equal(traced.status, 0, traced.stderr);
    assert.deepEqual(await hasTraces({}), [true, workspace.env.XDG_DATA_HOME]);

    cpSync(workspace.env.XDG_DATA_HOME!, inSnap, { recursive: true });
    assert.deepEqual(await hasTraces({ XDG_DATA_HOME: inSnap, XDG_DATA_HOME_VSCODE_SNAP_ORIG: "" }), [true, undefined]);
    assert.deepEqual(
      readdirSync(inSnap, { recursive: true, withFileTypes: true }).filter((each) => each.isFile()),
      [],
    );
  });

  onLinux("writes portable entries that work in another clone, from a subfolder too", async () => {
    const [workspace, user, bin] = [new Workspace(SHOP), newUser(), tempFolder()];
    const clients = ["claude-code", "gemini", "codex", "opencode", "cursor", "vscode"];
    const { stderr } = await workspace.cli(["init", "--write", "--portable", "--client", ...clients], {
      env: { PATH: bin },
    });
    assert.match(stderr, /`callweave`, which is not on this PATH/);
    for (const file of [
      ".mcp.json",
      ".gemini/settings.json",
      ".codex/config.toml",
      "opencode.json",
      ".cursor/mcp.json",
      ".vscode/mcp.json",
    ])
      assert.doesNotMatch(workspace.read(file), /[/\\]/);
    const clone = tempFolder();
    cpSync(workspace.root, clone, { recursive: true });
    writeFileSync(join(bin, "callweave"), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`, { mode: 0o755 });
    const entry = JSON.parse(workspace.read(".mcp.json")).mcpServers.callweave;
    const server = {
      ...entry,
      cwd: join(clone, "shop"),
      env: { HOME: user.HOME, PATH: bin + delimiter + process.env.PATH },
    };
    assert.match(await ask(server, "find_callers", { symbol: "with_tax" }), /shop\/cart\.py::Cart\.total/);
  });
});
