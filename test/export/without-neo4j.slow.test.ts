import assert from "node:assert/strict";
import { once } from "node:events";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { SHOP } from "../support/shop";
import { Workspace } from "../support/workspace";

describe("without a working Neo4j", () => {
  const workspace = new Workspace(SHOP);
  const tool = async (name: string, args: object, uri: string) =>
    JSON.parse((await workspace.cli(["tool", name, JSON.stringify(args)], { env: { NEO4J_URI: uri } })).stdout);

  async function withServer(greet: (socket: Socket) => void, use: (uri: string) => Promise<void>) {
    const server = createServer((socket) => greet(socket.on("error", () => undefined).resume())).listen(0, "127.0.0.1");
    await once(server, "listening");
    await use(`bolt://127.0.0.1:${(server.address() as AddressInfo).port}`).finally(() => server.close());
  }

  it("lists no run_cypher, and says what to set", async () => {
    const env = { NEO4J_URI: "" };
    assert.doesNotMatch((await workspace.cli(["tool"], { env })).stdout, /run_cypher/);
    assert.equal((await tool("describe_schema", {}, "")).data.neo4j, undefined);
    const { status, stderr } = await workspace.cli(["push"], { env });
    assert.deepEqual([status, /Set NEO4J_URI/.test(stderr)], [2, true]);
  });

  it("reports a server that hangs up, and the local tools work", () =>
    withServer(
      (socket) => socket.destroy(),
      async (uri) => {
        const { error } = await tool("run_cypher", { query: "RETURN 1" }, uri);
        assert.deepEqual(
          [error.code, error.message.startsWith(`Neo4j at ${uri} cannot be reached`)],
          ["ENVIRONMENT", true],
        );
        assert.equal((await tool("describe_schema", {}, uri)).data.neo4j.examples.length, 6);
        assert.deepEqual((await tool("run_sql", { query: "SELECT count(*) FROM files" }, uri)).data.rows, [[5]]);
        const withLogin = await tool("run_cypher", { query: "RETURN 1" }, uri.replace("//", "//me:secret@"));
        assert.equal(withLogin.error.message, "NEO4J_URI must not hold a login. Use NEO4J_USER and NEO4J_PASSWORD.");
      },
    ));

  it("gives up on a server that says nothing", () =>
    withServer(
      () => undefined,
      async (uri) => {
        const { status, stderr } = await workspace.cli(["push"], { env: { NEO4J_URI: uri } });
        assert.deepEqual([status, /cannot be reached \(timed out\)/.test(stderr)], [2, true], stderr);
      },
    ));
});
