import assert from "node:assert/strict";
import { parse } from "node:path";
import { Session } from "../../src/mcp/session";
import { CORE_TOOLS } from "../../src/mcp/tool-list";
import { CATALOGUE } from "../../src/tools/catalogue";
import { SHOP } from "../support/shop";
import { Workspace } from "../support/workspace";
import { connect, disconnectAll } from "./connect";

describe("the MCP server", () => {
  afterEach(disconnectAll);

  it("lists the catalogue in under 30,000 characters, with annotations", async () => {
    const listed = await (await connect(new Workspace())).client.listTools();
    assert.deepEqual(
      listed.tools.map((tool) => tool.name),
      CATALOGUE.map((tool) => tool.name),
    );
    assert.ok(JSON.stringify(listed).length < 30_000, `${JSON.stringify(listed).length} characters`);
    const reaching = listed.tools.filter(
      ({ annotations }) => !annotations?.readOnlyHint || annotations.openWorldHint !== false,
    );
    assert.deepEqual(
      reaching.map((tool) => tool.name),
      ["index_repo"],
    );
    assert.ok(listed.tools.every((tool) => tool.inputSchema.properties?.repo));
    assert.match(listed.tools.find((tool) => tool.name === "runtime_only_calls")!.description!, /dynamic dispatch/i);
  });

  it("lists eight tools with --tools core", async () => {
    const { tools } = await (await connect(new Workspace(), ["--tools", "core"])).client.listTools();
    assert.deepEqual([tools.length, tools.map((tool) => tool.name).sort()], [8, CORE_TOOLS.toSorted()]);
  });

  it("lists a lean set in under 6,000 characters, answers in text, and reaches the other tools", async () => {
    const { client } = await connect(new Workspace(SHOP), ["--tools", "lean", "--format", "text"]);
    const size = JSON.stringify(await client.listTools()).length + client.getInstructions()!.length;
    assert.ok(size < 6000, `${size} characters`);
    const call = async (name: string, args: any) => (await client.callTool({ name, arguments: args })) as any;
    const callers = await call("find_callers", { symbol: "rounded", tests: "exclude" });
    assert.deepEqual(
      [callers.content[0].text, callers.structuredContent],
      ["1 caller\nshop/money.py:14 with_tax", undefined],
    );
    assert.equal((await call("find_callers", { symbol: "rounded", format: "json" })).structuredContent.ok, true);
    assert.match((await call("more_tools", {})).content[0].text, /^find_symbol\(query, kind\?/m);
    const found = await call("more_tools", { name: "find_symbol", arguments: '{"query":"tax","path":"shop/m*"}' });
    assert.match(found.content[0].text, /^shop\/money\.py/);
    const failed = await call("get_source", { symbol: "nothing" });
    assert.deepEqual([failed.isError, failed.content[0].text.split(":")[0]], [true, "SYMBOL_NOT_FOUND"]);
  });

  it("sends each envelope as structure and as text, and marks a failure", async () => {
    const { client } = await connect(new Workspace(SHOP));
    for (const [symbol, isError] of [
      ["rounded", false],
      ["nothing", true],
    ] as const) {
      const result: any = await client.callTool({ name: "find_callers", arguments: { symbol } });
      assert.deepEqual([result.isError, result.structuredContent.ok], [isError, !isError]);
      assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    }
  });

  it("never answers from source that has changed", async () => {
    const workspace = new Workspace();
    const { ask } = await connect(workspace);
    for (const name of ["first", "other", "third"]) {
      workspace.write({ "a.py": `def ${name}(): pass` });
      assert.equal((await ask("find_symbol", { query: name })).data[0].id, `a.py::${name}`);
    }
  });

  it("reports progress to an early question, and carries on after one is cancelled", async () => {
    const { client } = await connect(new Workspace(SHOP));
    const cancel = new AbortController();
    const cancelled = client.callTool({ name: "graph_status" }, undefined, { signal: cancel.signal });
    const messages: unknown[] = [];
    const answered = client.callTool({ name: "graph_status" }, undefined, {
      onprogress: ({ message }) => messages.push(message),
    });
    cancel.abort();
    await assert.rejects(cancelled);
    assert.equal(((await answered).structuredContent as any).data.files, 5);
    assert.equal(typeof messages[0], "string");
  });

  it("says that the graph is partial to a question that cannot wait, and goes on indexing", async () => {
    const { root, store } = new Workspace(SHOP);
    const session = new Session({ root, store }, false);
    await assert.rejects(session.engine({}, 0), { code: "TIMEOUT", message: /partial.*still being indexed/ });
    assert.equal((await session.engine()).project.graph.files().length, 5);
    await session.close();
  });

  it("does not index the top of the disk, but takes the client's roots", async () => {
    const workspace = new Workspace(SHOP);
    const cwd = parse(workspace.root).root;
    assert.equal((await (await connect(workspace, [], { cwd })).ask("graph_status")).error.code, "GRAPH_NOT_FOUND");
    const { ask } = await connect(workspace, [], { cwd, roots: [workspace.root] });
    assert.equal((await ask("graph_status")).data.root, workspace.root);
  });

  it("refuses a newer protocol's opening at once, writes only JSON-RPC, and exits when stdin closes", async () => {
    const requests = [
      { id: 1, method: "server/discover" },
      {
        id: 2,
        method: "initialize",
        params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "1" } },
      },
      { method: "notifications/initialized" },
      { id: 3, method: "tools/call", params: { name: "no_such_tool" } },
    ];
    const input = requests.map((request) => `${JSON.stringify({ jsonrpc: "2.0", ...request })}\n`).join("");
    const { status, stdout } = await new Workspace(SHOP).cli(["mcp"], { input });
    const replies = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .sort((a, b) => a.id - b.id);
    assert.deepEqual(
      [status, replies[0].error.code, replies[1].result.serverInfo.name, replies[2].result.isError],
      [0, -32601, "callweave", true],
    );
  });
});
