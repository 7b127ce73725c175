import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, symlinkSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { basename, dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { TestRepository } from "../support/git";
import { Workspace } from "../support/workspace";
import { connect, disconnectAll } from "./connect";

describe("other repositories", () => {
  const origin = new TestRepository();
  const gitServer = createServer((socket) => {
    const daemon = spawn("git", [
      "daemon",
      "--inetd",
      "--export-all",
      "--log-destination=none",
      `--base-path=${dirname(origin.root)}`,
      origin.root,
    ]);
    socket.on("error", () => daemon.kill());
    daemon.stdin.on("error", () => {});
    socket.pipe(daemon.stdin);
    daemon.stdout.pipe(socket);
  });
  const urlOf = (name: string) => `git://127.0.0.1:${(gitServer.address() as AddressInfo).port}/${name}`;

  before(async () => {
    origin.commit("Start", { "lib.py": "def remote(): pass\n" });
    await once(gitServer.listen(0, "127.0.0.1"), "listening");
  });
  afterEach(disconnectAll);
  after(() => gitServer.close());

  it("are cloned from a URL, asked about by repo, and fetched anew", async () => {
    const { ask } = await connect(new Workspace({ "own.py": "def local(): pass\n" }));
    const source = urlOf(basename(origin.root));
    const { repo } = (await ask("index_repo", { source })).data;
    const found = async (query: string, more = {}) => (await ask("find_symbol", { query, ...more })).data.length;
    assert.deepEqual([await found("remote", { repo }), await found("remote"), await found("local")], [1, 0, 1]);
    origin.commit("More", { "more.py": "def newer(): pass\n" });
    assert.equal((await ask("index_repo", { source })).data.repo, repo);
    assert.equal(await found("newer", { repo }), 1);
    for (const [wrong, code] of [
      [urlOf("missing"), "SOURCE_NOT_FOUND"],
      ["missing", "SOURCE_NOT_FOUND"],
      ["own.py", "INVALID_SOURCE"],
    ]) {
      assert.equal((await ask("index_repo", { source: wrong })).error.code, code, wrong);
    }
    assert.equal((await ask("hubs", { repo: "missing" })).error.code, "GRAPH_NOT_FOUND");
  });

  it("outside the workspace need a flag, however they are spelled", async () => {
    const workspace = new Workspace();
    symlinkSync(origin.root, workspace.path("link"), "junction");
    const { ask } = await connect(workspace);
    for (const source of [origin.root, "link", pathToFileURL(origin.root).href]) {
      assert.equal((await ask("index_repo", { source })).error.code, "PERMISSION_DENIED", source);
    }
    assert.equal((await ask("graph_status", { repo: origin.root })).error.code, "PERMISSION_DENIED");
    const allowed = await connect(workspace, ["--allow-folder", origin.root]);
    assert.equal((await allowed.ask("index_repo", { source: origin.root })).data.repo, origin.root);
  });

  it("of the workspace go by their folder's name", async () => {
    const workspace = new Workspace();
    const { ask } = await connect(workspace, ["--workspace-root", origin.root]);
    assert.equal((await ask("graph_status", { repo: basename(origin.root) })).data.root, origin.root);
    assert.equal((await ask("graph_status")).data.root, workspace.root);
  });

  it("are listed and removed on the command line, which never deletes a project", async () => {
    const workspace = new Workspace({ "own.py": "" });
    const cli = (...args: string[]) => workspace.cli(args, { env: { CALLWEAVE_STORE: "" } });
    const url = urlOf(basename(origin.root));
    assert.deepEqual([(await cli("index", url)).status, (await cli("index")).status], [0, 0]);
    const listed = JSON.parse((await cli("repos", "list", "--json")).stdout);
    assert.deepEqual(
      listed.map((each: any) => [each.url, each.cache_bytes > 0]),
      [
        [url, true],
        [undefined, true],
      ],
    );
    await cli("repos", "remove", url);
    await cli("repos", "remove", ".");
    assert.deepEqual([existsSync(listed[0].root), existsSync(workspace.path("own.py"))], [false, true]);
    assert.equal((await cli("repos", "list", "--json")).stdout, "[]\n");
  });
});
