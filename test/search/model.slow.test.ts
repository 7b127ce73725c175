import assert from "node:assert/strict";
import { createReadStream, existsSync, readdirSync, statSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { toolFolder } from "../../scripts/python-tools.mjs";
import { embedProject } from "../../src/search/embeddings/embed-project";
import { DEFAULT_MODEL } from "../../src/search/embeddings/model-choice";
import { downloadModel, locateModel } from "../../src/search/embeddings/model-files";
import { tempFolder, Workspace } from "../support/workspace";
import { answer, closeServers, namesOf, serve, SHOP } from "./support";

const NO_PROXY = { HTTP_PROXY: "", http_proxy: "", HTTPS_PROXY: "", https_proxy: "", NO_PROXY: "", no_proxy: "" };

describe("embeddings from the real model", function () {
  this.timeout(180_000);
  const usersModels = process.env.CALLWEAVE_MODELS;
  let modelFolder: string;
  let workspace: Workspace;
  before(async function () {
    this.timeout(600_000);
    process.env.CALLWEAVE_MODELS = toolFolder("models");
    await downloadModel(DEFAULT_MODEL.id);
    modelFolder = locateModel(DEFAULT_MODEL).folder;
  });
  after(() => {
    if (usersModels === undefined) delete process.env.CALLWEAVE_MODELS;
    else process.env.CALLWEAVE_MODELS = usersModels;
  });
  beforeEach(() => void (workspace = new Workspace(SHOP)));
  afterEach(async () => {
    closeServers();
    await workspace.close();
  });

  /** A mirror of the hub that redirects, as the real one does. It breaks off the first download of the weights. */
  async function mirror() {
    const paths: string[] = [];
    const server = await serve((request, response) => {
      const path = /^\/hub\/Xenova\/all-MiniLM-L6-v2\/resolve\/main\/(.+)/.exec(request.url!)?.[1];
      if (path) return void response.writeHead(302, { location: `/files/${path}` }).end();
      const file = join(modelFolder, request.url!.replace("/files/", ""));
      if (!existsSync(file)) return void response.writeHead(404).end();
      paths.push(file);
      response.writeHead(200, { "content-length": statSync(file).size });
      if (paths.filter((path) => path.endsWith(".onnx")).length === 1 && file.endsWith(".onnx"))
        response.write("part", () => response.destroy());
      else createReadStream(file).pipe(response);
    });
    return { ...server, paths };
  }

  it("finds code by meaning where no word is shared, after a cancelled run", async () => {
    const filler = Array.from({ length: 100 }, (_, index) => `def test_${index}(): assert ${index}`);
    workspace.write({ "tests/test_filler.py": filler.join("\n") });
    const engine = await workspace.open();
    const query = "shopping basket";
    assert.deepEqual((await answer(engine, "semantic_search", { query: "basket" })).data, []);

    const cancelling = new AbortController();
    let finished = 0;
    const onProgress = ({ phase, done }: any) => phase === "Embedding" && (finished = done) > 0 && cancelling.abort();
    await assert.rejects(embedProject(engine.project, { signal: cancelling.signal, onProgress }), {
      code: "CANCELLED",
    });
    const next = await workspace.open();
    assert.deepEqual(await embedProject(next.project), {
      model: DEFAULT_MODEL.id,
      symbols: 112,
      embedded: 112 - finished,
    });

    const { data, meta } = await answer(engine, "semantic_search", { query });
    assert.deepEqual([meta.ranking, meta.warnings], ["both", []]);
    assert.match(namesOf(data)[0]!, /^Cart/);
    assert.equal(
      namesOf((await answer(engine, "semantic_search", { query: "exponential backoff" })).data)[0],
      "retryHTTPRequest",
    );
    assert.equal((await answer(engine, "graph_status")).data.embeddings.embedded, 112);
  });

  it("downloads once, only when asked, from HF_ENDPOINT through the proxy, and leaves no broken file", async () => {
    const hub = await mirror();
    const proxy = await serve();
    const tunnels = new Set<string | undefined>();
    proxy.server.on("connect", (request, client) => {
      tunnels.add(request.url);
      const upstream = connect(hub.port, "127.0.0.1", () => client.write("HTTP/1.1 200 OK\r\n\r\n"));
      client
        .on("error", () => upstream.destroy())
        .pipe(upstream)
        .on("error", () => client.destroy())
        .pipe(client);
    });
    const models = tempFolder();
    const env = { ...NO_PROXY, CALLWEAVE_MODELS: models, HF_ENDPOINT: `${hub.url}/hub/`, http_proxy: proxy.url };

    await workspace.cli(["search", "--semantic", "tax"], { env });
    assert.deepEqual(hub.paths, []);
    const broken = await workspace.cli(["embed"], { env });
    assert.equal(broken.status, 2);
    assert.match(broken.stderr, /^error: Could not download .*model_quantized\.onnx/);
    assert.deepEqual(
      readdirSync(models, { recursive: true }).filter((path) => /\.(onnx|tmp)$/.test(String(path))),
      [],
    );

    assert.match((await workspace.cli(["embed"], { env })).stdout, /^Embedded 12 symbols/);
    assert.deepEqual([...tunnels], [`127.0.0.1:${hub.port}`]);
    const downloads = hub.paths.length;
    assert.match((await workspace.cli(["embed"], { env })).stdout, /^Embedded 0 symbols/);
    assert.equal(hub.paths.length, downloads);
    const unknown = await workspace.cli(["embed", "--rebuild", "--model", "nobody/nothing"], { env });
    assert.match(unknown.stderr, /has no ONNX sentence model nobody\/nothing/);
  });

  it("reads a model from a folder, and says what is wrong with one", async () => {
    assert.match((await workspace.cli(["embed", "--model", modelFolder])).stdout, /^Embedded 12 symbols/);
    assert.match((await workspace.cli(["search", "--semantic", "exponential backoff"])).stdout, /^.*retryHTTPRequest/);

    const { project } = await workspace.open();
    workspace.write({ "bad/tokenizer.json": "{}", "bad/model.onnx": "no model" });
    const embedWith = (model: string) => embedProject(project, { model: workspace.path(model), rebuild: true });
    await assert.rejects(embedWith("bad"), /Could not run the model/);
    await assert.rejects(embedWith("shop"), /must hold tokenizer.json/);
    await assert.rejects(embedWith("absent"), /does not exist/);
  });
});
