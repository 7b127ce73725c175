import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { safeText } from "../../src/cli/output";
import { SHOP } from "../support/shop";
import { CLI, Workspace } from "../support/workspace";

describe("the command line", () => {
  const workspace = new Workspace(SHOP);
  const stdoutOf = async (...args: string[]) => {
    const { status, stdout, stderr } = await workspace.cli(args);
    assert.equal(status, 0, stderr);
    return stdout;
  };

  it("can be run as a program", () => assert.match(readFileSync(CLI, "utf8"), /^#!\/usr\/bin\/env node\n/));

  it("lists each command under a heading of its own kind", async () => {
    assert.doesNotMatch((await new Workspace().cli(["--help"])).stdout, /^Commands:/m);
  });

  it("indexes without writing into the project, and prints an overview", async () => {
    const before = readdirSync(workspace.root, { recursive: true });
    assert.match(await stdoutOf("index"), /^shop .*\n {2}Files +5 \(python 5\)/);
    assert.deepEqual(readdirSync(workspace.root, { recursive: true }), before);
  });

  it("answers in readable lines", async () => {
    assert.match(await stdoutOf("find", "gift"), /^class +shop\/cart\.py::GiftCart +shop\/cart\.py:23\n$/);
    assert.match(
      await stdoutOf("callers", "rounded"),
      /: 1 caller\n {2}shop\/money\.py::with_tax +shop\/money\.py:14 +static\n$/,
    );
    assert.match(await stdoutOf("path", "Cart.total", "rounded"), /Cart\.total\n.*→ .*with_tax.*\n.*→ .*rounded/);
    assert.match(
      await stdoutOf("impact", "rounded", "--depth", "1"),
      /1 dependent[^]*with_tax +depth 1 +calls rounded/,
    );
    assert.match(await stdoutOf("related", "shop/money.py"), /^shop\/cart\.py +imported by 1, called by 2\n$/);
  });

  it("prints the same envelope with --json as the tool does, from any folder of the project", async () => {
    const json = await workspace.cli(["callees", "checkout", "--json"], { cwd: workspace.path("tests") });
    const tool = await workspace.cli(["tool", "find_callees", "-"], { input: '{"symbol": "checkout"}' });
    assert.equal(JSON.parse(json.stdout).meta.count, 4);
    assert.deepEqual(JSON.parse(json.stdout).data, JSON.parse(tool.stdout).data);
  });

  it("exits with 1 for a failed lookup and with 2 for wrong usage", async () => {
    const ambiguous = await workspace.cli(["callers", "total"]);
    assert.deepEqual([ambiguous.status, ambiguous.stdout], [1, ""]);
    assert.match(ambiguous.stderr, /names 2 symbols[^]*GiftCart\.total/);
    for (const args of [["nonsense"], ["callers"], ["callers", "a", "--depth", "x"], ["stats", "--root", "nowhere"]]) {
      assert.equal((await workspace.cli(args)).status, 2, args.join(" "));
    }
    const { status, stdout } = await workspace.cli(["tool", "hubs", "{"]);
    assert.deepEqual([status, JSON.parse(stdout).error.code], [2, "INVALID_ARGUMENT"]);
  });

  it("lists what an update would do without doing it", async () => {
    const other = new Workspace({ "a.py": "", "b.py": "" });
    await other.cli(["index"]);
    other.write({ "a.py": "x = 1", "c.py": "" });
    other.remove("b.py");
    const listed = "added    c.py\nchanged  a.py\ndeleted  b.py\n";
    assert.equal((await other.cli(["update", "--dry-run"])).stdout, listed);
    assert.equal((await other.cli(["update"])).stdout, listed);
    assert.equal((await other.cli(["update"])).stdout, "");
  });

  it("ends quietly when the reader has gone", async () => {
    const child = spawn(process.execPath, [CLI, "export", "--format", "edges"], {
      cwd: workspace.root,
      env: workspace.env,
    });
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, "close")]);
    assert.deepEqual([status, stderr], [0, ""]);
  });

  it("keeps a repository's text from driving the terminal", async () => {
    const odd = new Workspace({ "a.py": "", ".callweave.toml": 'project.name = "a\\u001b[2J\\u202e\\nb"' });
    assert.match((await odd.cli(["stats"])).stdout, /^a\\u001b\[2J\\u202e\\u000ab /);
    assert.equal(JSON.parse(safeText(JSON.stringify("\u009b\u202e"))), "\u009b\u202e");
  });

  it("watches until it is interrupted", async () => {
    const watched = new Workspace({ "a.py": "" });
    const child = spawn(process.execPath, [CLI, "watch", "--debounce-ms", "20"], {
      cwd: watched.root,
      env: watched.env,
    });
    try {
      await once(createInterface(child.stderr), "line");
      watched.write({ "b.py": "def f(): pass" });
      assert.match((await once(createInterface(child.stdout), "line"))[0], /1 file added, 0 changed/);
    } finally {
      child.kill("SIGINT");
    }
    const [status] = await once(child, "close");
    assert.equal(status, process.platform === "win32" ? null : 0);
  });

  it("prints an agent's set-up, and writes it only on request", async () => {
    const fresh = new Workspace({ ".cursor/rules": "" });
    assert.match((await fresh.cli(["init"])).stdout, /For Cursor, add this to .*mcp\.json\n\{\n {2}"mcpServers"/);
    assert.equal(existsSync(fresh.path(".cursor/mcp.json")), false);
    await fresh.cli(["init", "--client", "cursor", "--write"]);
    const { args } = JSON.parse(fresh.read(".cursor/mcp.json")).mcpServers.callweave;
    assert.deepEqual(args, [
      CLI,
      "mcp",
      "--store",
      fresh.store,
      "--root",
      fresh.root,
      "--tools",
      "lean",
      "--format",
      "text",
    ]);
  });
});
