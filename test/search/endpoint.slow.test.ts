import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { embedProject } from "../../src/search/embeddings/embed-project";
import { embeddingsStatus } from "../../src/search/embeddings/project-embeddings";
import { VectorStore } from "../../src/search/embeddings/vector-store";
import { tempFolder, Workspace } from "../support/workspace";
import { answer, closeServers, namesOf, serve, SHOP } from "./support";

/** Speaks OpenAI's protocol. Its vectors know only that a levy is a tax. */
async function embeddingsServer(statusOf: (request: number) => number = () => 200) {
  const requests: { path?: string; authorization?: string; model: string; input: string[] }[] = [];
  const { url } = await serve(async (request, response) => {
    const body = JSON.parse(await text(request));
    requests.push({ ...body, path: request.url, authorization: request.headers.authorization });
    const status = statusOf(requests.length);
    const data = body.input.map((input: string, index: number) => ({
      index,
      embedding: /levy|added tax/.test(input) ? [3, 0] : [0, 3],
    }));
    response.writeHead(status, { "retry-after": "0" });
    response.end(
      JSON.stringify(status === 200 ? { data: data.reverse() } : { error: `bad ${request.headers.authorization}` }),
    );
  });
  return { endpoint: `${url}/v1`, requests };
}

function storedFiles(folder: string) {
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => /\.(vectors|json)$/.test(path))
    .map((path) => join(folder, path));
}

describe("embeddings from an endpoint", () => {
  let workspace: Workspace;
  beforeEach(() => void (workspace = new Workspace(SHOP)));
  afterEach(async () => {
    closeServers();
    await workspace.close();
  });

  it("embeds and searches, and stores neither the address nor the key", async () => {
    const { endpoint, requests } = await embeddingsServer();
    const env = { CALLWEAVE_EMBED_API_KEY: "made-up-key" };
    const embedded = await workspace.cli(["embed", "--endpoint", endpoint, "--model", "tiny"], { env });
    assert.equal(embedded.stdout, "Embedded 12 symbols with tiny; 0 unchanged.\n", embedded.stderr);
    assert.deepEqual(
      [requests[0]!.path, requests[0]!.model, requests[0]!.authorization],
      ["/v1/embeddings", "tiny", "Bearer made-up-key"],
    );
    assert.match((await workspace.cli(["search", "levy", "--endpoint", endpoint])).stdout, /^0.50 .* add_vat/);
    for (const file of storedFiles(workspace.store))
      assert.doesNotMatch(readFileSync(file, "latin1"), /127\.0\.0\.1|made-up-key/);

    workspace.write({
      ".callweave.toml": `[embeddings]\nendpoint = "${endpoint}"\n`,
      ".env": `CALLWEAVE_EMBED_ENDPOINT=${endpoint}\n`,
    });
    const without = await workspace.cli(["search", "--semantic", "tax"]);
    assert.match(without.stderr, /full text alone.*CALLWEAVE_EMBED_ENDPOINT/);
    assert.match(without.stdout, /add_vat/);
    assert.equal(requests.length, 2);
  });

  it("embeds only what changed, and ranks that by text until it has", async () => {
    const { endpoint, requests } = await embeddingsServer();
    const engine = await workspace.open();
    assert.equal(await embeddingsStatus(engine.project), undefined);
    await embedProject(engine.project, { endpoint, model: "tiny" });
    workspace.rename("web/client.ts", "web/moved.ts");
    workspace.write({ "shop/tax.py": `\n\n${SHOP["shop/tax.py"]}`.replace("round(amount, 2)", "to_cents(amount)") });

    const { data, meta } = await answer(engine, "semantic_search", { query: "cents levy" });
    assert.deepEqual(namesOf(data), ["add_vat", "round_money"]);
    assert.match(meta.warnings[0], /1 of 12 symbols/);
    assert.equal((await embeddingsStatus(engine.project))!.embedded, 11);
    const runs = await Promise.all([embedProject(engine.project), embedProject(engine.project)]);
    assert.deepEqual(
      runs.map(({ embedded }) => embedded),
      [1, 0],
    );
    assert.match(requests.at(-1)!.input.join(), /^round money\n.*to_cents\(amount\)$/);
  });

  it("keeps what it had before a failure, retries a busy server, and goes on from there", async () => {
    workspace.write({ "many.py": Array.from({ length: 60 }, (_, n) => `def f${n}(): pass\n`).join("") });
    const { endpoint } = await embeddingsServer((request) => [200, 401, 429, 503][request - 1] ?? 200);
    const env = {
      CALLWEAVE_EMBED_ENDPOINT: endpoint,
      CALLWEAVE_EMBED_MODEL: "tiny",
      CALLWEAVE_EMBED_API_KEY: "made-up-key",
    };
    const failed = await workspace.cli(["embed"], { env });
    assert.equal(failed.status, 2);
    assert.match(failed.stderr, /answered 401/);
    assert.doesNotMatch(failed.stderr, /made-up-key/);
    assert.equal((await workspace.cli(["embed"], { env })).stdout, "Embedded 40 symbols with tiny; 32 unchanged.\n");
  });

  it("needs --rebuild for another model, and keeps the old vectors if the new one fails", async () => {
    const { endpoint } = await embeddingsServer((request) => (request === 2 ? 404 : 200));
    const { project } = await workspace.open();
    await embedProject(project, { endpoint, model: "tiny" });
    await assert.rejects(embedProject(project, { model: "other" }), /made by tiny, not other.*--rebuild/);
    await assert.rejects(embedProject(project, { model: "other", rebuild: true }), /answered 404/);
    assert.equal((await embeddingsStatus(project))!.embedded, 12);
    assert.deepEqual(await embedProject(project, { model: "other", rebuild: true }), {
      model: "other",
      symbols: 12,
      embedded: 12,
    });
  });

  it("embeds again what a damaged file held", async () => {
    const { endpoint } = await embeddingsServer();
    await embedProject((await workspace.open()).project, { endpoint, model: "tiny" });
    const segment = storedFiles(workspace.store).find((file) => file.endsWith(".vectors"))!;
    writeFileSync(segment, readFileSync(segment).subarray(0, -3));
    assert.equal((await embedProject((await workspace.open()).project, { endpoint })).embedded, 12);
  });

  it("merges its files, and another reader follows", () => {
    const folder = tempFolder();
    const [writer, reader] = [new VectorStore(folder), new VectorStore(folder)];
    const keys = Array.from({ length: 20 }, (_, n) => String(n).padStart(32, "0"));
    writer.restart({ source: "endpoint", id: "tiny", fingerprint: "", dimensions: 1 });
    keys.forEach((key, n) => writer.append([[key, Float32Array.of(n)]]));
    reader.catchUp();
    assert.equal(reader.vectors.size, 20);
    writer.compact(new Set(keys.slice(0, 2)));
    reader.catchUp();
    assert.deepEqual(
      [...reader.vectors.values()].map(([value]) => value),
      [18, 19, 0, 1],
    );
    assert.equal(storedFiles(folder).length, 2);
  });
});
