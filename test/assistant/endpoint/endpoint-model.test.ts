import assert from "node:assert/strict";
import type { Workbench } from "../../../src/assistant/chat";
import { budgetFor } from "../../../src/assistant/context";
import { addressOf } from "../../../src/assistant/endpoint/address";
import { endpointModel, type EndpointSettings } from "../../../src/assistant/endpoint/endpoint-model";
import { conclude, explore } from "../../../src/assistant/loop";
import { editorFetch } from "../../../src/extension/chat/editor-fetch";
import { modelServer, type ModelServerOptions, type Turn } from "../servers/model-server";
import { sendJson, serve } from "../servers/serve";

const KEY = "sk-test-key";
const TOOLS = [{ name: "look", description: "Looks.", inputSchema: { type: "object", properties: {} } }];
const workbench = { callTool: async (_name, args) => `saw ${JSON.stringify(args)}` } as Workbench;
const CALLS: Turn = {
  calls: [
    ["look", '{"at":"one thing"}'],
    ["look", '{"at":"another"}'],
  ],
};
const HELLO = { messages: [{ role: "user" as const, text: "Hello" }], tools: [] };

describe("a model behind an endpoint", () => {
  let server: Awaited<ReturnType<typeof modelServer>>;
  afterEach(() => server?.close());

  async function start(
    turns: Turn[],
    path = "/v1",
    settings: Partial<EndpointSettings> = {},
    options?: ModelServerOptions,
  ) {
    server = await modelServer(turns, { key: KEY, ...options });
    return endpointModel({ endpoint: server.url + path, name: "scripted", key: KEY, ...settings });
  }

  /** Two rounds of calls, one of them broken, and then an answer with no tools on offer. */
  async function converse(path: string, settings?: Partial<EndpointSettings>, options?: ModelServerOptions) {
    const model = await start(
      [CALLS, { calls: [["look", "{cut"]] }, { text: "Done, and well." }],
      path,
      settings,
      options,
    );
    const conversation = { system: "Be brief.", task: "Look around.", steps: [] };
    const loop = { model, workbench, budget: budgetFor(undefined, TOOLS), rounds: 2 };
    await explore(conversation, loop);
    const { text, isCutOff } = await conclude(conversation, "Answer.", loop);
    assert.deepEqual([text, isCutOff], ["Done, and well.", false]);
    const last = JSON.stringify(server.requests.at(-1)!.body).replaceAll("\\", "");
    assert.deepEqual(last.match(/saw \{.*?\}|Not run/g), ['saw {"at":"one thing"}', 'saw {"at":"another"}', "Not run"]);
    return server.requests;
  }

  for (const provider of ["plain", "gemini", "deepseek", "groq", "openrouter", "sglang"] as const)
    it(`holds a conversation that ${provider} chat completions accept`, async () => {
      await converse("/v1", {}, { provider });
      assert.deepEqual(server.faults, []);
    });

  it("keeps Azure's query, from a base URL or the whole one", async () => {
    for (const path of ["", "/chat/completions"]) {
      const [first] = await converse(`/openai/deployments/d${path}?api-version=2024-10-21`, {}, { provider: "azure" });
      assert.equal(first!.url.href, `${server.url}/openai/deployments/d/chat/completions?api-version=2024-10-21`);
      server.close();
    }
  });

  it("speaks Anthropic's API, and gives its thinking back signed", async () => {
    await converse("", { api: "anthropic" });
    assert.deepEqual(server.faults, []);
  });

  it("speaks the Responses API, has nothing stored, and gives the reasoning back", async () => {
    const requests = await converse("/v1/responses", { name: "gpt-5.6" });
    assert.deepEqual([server.faults, requests.map(({ body }) => body.store)], [[], [false, false, false]]);
    assert.match(JSON.stringify(requests[1]!.body), /"encrypted_content":"sealed 1"/);
  });

  it("moves to Responses where a model calls no tools over chat, or else turns its reasoning off", async () => {
    const sent = async (settings: object, hasResponses: boolean) => {
      const requests = await converse("/v1", settings, { provider: "gpt-5.6", hasResponses });
      server.close();
      return requests.map(({ url, body }) => body.reasoning_effort ?? url.pathname.split("/").at(-1)).join();
    };
    assert.equal(await sent({}, true), "completions,responses,responses,responses");
    assert.equal(await sent({}, false), "completions,responses,none,none,completions");
    assert.equal(await sent({ api: "chat" }, true), "completions,none,none,completions");
  });

  it("knows the API from the URL", () => {
    for (const [endpoint, api, base] of [
      ["https://api.anthropic.com", "anthropic", "/v1"],
      ["https://api.anthropic.com/v1/", "anthropic", "/v1"],
      ["https://models.test/anthropic", "anthropic", "/anthropic/v1"],
      ["https://models.test/api/messages", "anthropic", "/api"],
      ["https://api.openai.com", "responses", "/v1"],
      ["https://eu.api.openai.com/v1", "responses", "/v1"],
      ["https://api.openai.com/v1/chat/completions", "chat", "/v1"],
      ["http://localhost:11434/v1", "chat", "/v1"],
    ]) {
      const address = addressOf(endpoint!);
      assert.deepEqual([address.api, address.base.pathname], [api, base], endpoint);
    }
    assert.throws(() => addressOf("http://localhost", "claude"), /auto, chat, responses, anthropic/);
  });

  for (const api of ["chat", "responses", "anthropic"])
    it(`over ${api}, sends no key from the environment, names a wrong one, and sees an answer cut off`, async () => {
      const model = await start([{ text: "Half", finish: "length" }], "/v1", { api });
      assert.equal((await model.reply(HELLO)).isCutOff, true);
      const before = process.env;
      process.env = { ...before, OPENAI_API_KEY: KEY, ANTHROPIC_API_KEY: KEY };
      const using = (key?: string) => endpointModel({ endpoint: `${server.url}/v1`, name: "m", api, key }).reply(HELLO);
      await assert
        .rejects(using(), { kind: "key", message: /401.*No key is set/ })
        .finally(() => (process.env = before));
      await assert.rejects(using("wrong"), { kind: "key", message: /provided: \[key\]\. Check the key/ });
    });

  it("says why it waits, and tries again only where that can help", async () => {
    const told: string[] = [];
    const model = await start([{ status: 429 }, { status: 529 }, { text: "Hi" }]);
    assert.equal((await model.reply({ ...HELLO, onWait: (reason) => told.push(reason) })).text, "Hi");
    assert.match(String(told), /answered 429\. Trying again.*answered 529/);
    const event =
      (data: object): Turn =>
      (response) =>
        response.end(`data: ${JSON.stringify(data)}\n\n`);
    for (const [turn, tries, message] of [
      [{ status: 503 }, 4, /answered 503: No\. Try again later/],
      [{ status: 429, headers: { "retry-after": "3600" } }, 1, /Try again later/],
      [{ status: 429, message: "insufficient_quota" }, 1, /credit/],
      [{ status: 308, headers: { location: "/elsewhere" } }, 1, /redirects to \/elsewhere/],
      [
        (response) => sendJson(response, 400, [{ error: { message: "API key not valid" } }]),
        1,
        /not valid\. Check the key/,
      ],
      [(response) => response.end("<html>Sign in</html>"), 1, /no stream of a model's reply\. Check the endpoint/],
      [event({ error: { message: "The provider is down" } }), 1, /failed: The provider is down/],
    ] as [Turn, number, RegExp][]) {
      server.close();
      await assert.rejects((await start([turn])).reply(HELLO), { message });
      assert.equal(server.requests.length, tries, String(message));
    }
  });

  it("keeps what came before a stream stopped short, and stops a model that never ends", async () => {
    const chunk = (content: string) => `data: ${JSON.stringify({ choices: [{ delta: { content } }] })}\n\n`;
    const model = await start([
      (response) => response.end(chunk("Half")),
      (response) => response.write(chunk("x".repeat(70_000))),
    ]);
    const replies = [await model.reply(HELLO), await model.reply(HELLO)];
    assert.deepEqual(
      replies.map(({ text, isCutOff }) => [text.length, isCutOff]),
      [
        [4, true],
        [70_000, true],
      ],
    );
  });

  for (const [face, fetch] of [
    ["on the command line", undefined],
    ["in the editor", editorFetch],
  ] as const)
    it(`stops when it is cancelled, and fails at once when nothing listens, ${face}`, async () => {
      const cancel = new AbortController();
      const model = await start([{ text: "Hi" }, () => cancel.abort()], "/v1", { fetch });
      assert.equal((await model.reply(HELLO)).text, "Hi");
      await assert.rejects(model.reply({ ...HELLO, signal: cancel.signal }), { code: "CANCELLED" });
      const closed = await serve(() => {});
      closed.close();
      const nowhere = endpointModel({ endpoint: closed.url, name: "m", fetch });
      await assert.rejects(nowhere.reply({ ...HELLO, onWait: assert.fail }), /ECONNREFUSED.*Check the endpoint/);
    });

  it("asks Ollama for the context that it has given the model", async () => {
    let models: object[] = [];
    const ollama = await serve(({ url, body }, response) => {
      if (url.pathname === "/api/generate") models = [{ name: `${body.model}:latest`, context_length: 32_768 }];
      sendJson(response, 200, url.pathname === "/api/ps" ? { models } : { done: true });
    });
    const toMock: typeof fetch = (url, init) => fetch(ollama.url + new URL(String(url)).pathname, init);
    const settings = { endpoint: "http://127.0.0.1:11434/v1", name: "coder", fetch: toMock };
    try {
      assert.equal(await endpointModel(settings).contextTokens({}), 32_768);
      assert.equal(await endpointModel({ ...settings, contextTokens: 8000 }).contextTokens({}), 8000);
      assert.equal(await endpointModel({ ...settings, endpoint: ollama.url }).contextTokens({}), undefined);
      assert.equal(ollama.requests.length, 2);
    } finally {
      ollama.close();
    }
  });
});
