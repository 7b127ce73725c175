import assert from "node:assert/strict";
import { collectGarbage } from "../../src/platform/v8-flags";
import { endpointModel } from "../../src/assistant/endpoint/endpoint-model";
import { modelServer, type ModelServerOptions, type Turn } from "./servers/model-server";
import { answerWith, changedShop, FINDING } from "./support";

const KEY = "sk-test-key";
const DONE = { text: "I have seen enough." };

describe("a review with a model", () => {
  const { workspace } = changedShop();
  workspace.write({ ".env": "PASSWORD=hunter2" });

  async function run(turns: Turn[], args = ["review", "--json"], where = workspace, options?: ModelServerOptions) {
    const server = await modelServer(turns, options);
    try {
      const env = {
        CALLWEAVE_MODEL_ENDPOINT: `${server.url}/v1`,
        CALLWEAVE_MODEL: "scripted",
        CALLWEAVE_MODEL_API_KEY: KEY,
        OPENAI_ORG_ID: "private",
      };
      const result = await where.cli(args, { env });
      assert.doesNotMatch(result.stdout + result.stderr, new RegExp(KEY));
      assert.deepEqual(server.faults, []);
      return {
        ...result,
        requests: server.requests,
        review: args.includes("--json") ? JSON.parse(result.stdout) : undefined,
      };
    } finally {
      server.close();
    }
  }

  it("explores, waits out a 429, and keeps only sure findings at real lines", async () => {
    const findings = [
      FINDING,
      { ...FINDING, confidence: 6, line: 13 },
      { ...FINDING, line: 900 },
      { ...FINDING, file: ".env", line: 1 },
    ];
    const turns: Turn[] = [
      { status: 429 },
      { calls: [["find_callers", '{"symbol":"with_tax"}']] },
      DONE,
      { text: `Here {it} is:\n\`\`\`json\n${answerWith(...findings)}\n\`\`\`` },
    ];
    const { status, stderr, review, requests } = await run(turns);
    assert.equal(status, 0, stderr);
    assert.match(stderr, /are sent to scripted at http:\/\/127\.0\.0\.1[^]*find_callers/);
    assert.deepEqual(
      review.findings.map(({ title, line, code }: any) => [title, line, code]),
      [[FINDING.title, 12, "    if amount <= 0:"]],
    );
    assert.deepEqual(
      [review.model, review.praise, review.leftOut.map(({ file }: any) => file)],
      ["scripted", ["A small change."], [".env"]],
    );
    assert.deepEqual(review.walkthrough.at(-1), { file: "shop/money.py", summary: "Refuses zero." });
    const { headers, body } = requests.at(-1)!;
    assert.deepEqual(
      [headers.authorization, headers["openai-organization"], body.tools],
      [`Bearer ${KEY}`, undefined, undefined],
    );
    assert.match(body.messages[1].content, /Money is never a float[^]*Cart\.total[^]* 12 \+ {4}if amount <= 0/);
    assert.match(requests.at(-2)!.body.messages[3].content, /shop\/cart\.py::Cart\.total/);
    assert.doesNotMatch(JSON.stringify(requests), /hunter2/);
  });

  it("confines the tools to the indexed files, and to the rounds that are allowed", async () => {
    const calls: [string, string][] = [
      ["get_source", '{"file":".env"}'],
      ["get_source", '{"file":"../store"}'],
      ["index_repo", '{"source":".."}'],
      ["graph_status", '{"repo":".."}'],
      ["hubs", "{cut"],
    ];
    const { requests } = await run([{ calls }, { calls }, { text: answerWith() }], ["review", "--rounds", "2"]);
    assert.equal(requests.length, 3);
    const results = requests[2]!.body.messages[1].content.match(/(?<=answered:\n).*/g);
    assert.deepEqual(
      results.filter((text: string) => !/^\{"ok":false|^Not run/.test(text)),
      [],
    );
    assert.equal(results.length, 10);
  });

  it("asks once more for JSON that was cut off, and no more than once", async () => {
    const cut = { text: answerWith(FINDING).slice(0, -40), finish: "length" };
    const mended = await run([DONE, cut, { text: answerWith(FINDING) }]);
    assert.match(mended.requests[2]!.body.messages.at(-1).content, /cut off/);
    assert.equal(mended.review.findings.length, 1);
    const { requests, review } = await run([DONE, cut]);
    assert.deepEqual([requests.length, review.model, review.findings], [3, undefined, []]);
  });

  it("delivers the graph's findings when the model fails, refuses or falls silent", async () => {
    const broken = changedShop().workspace;
    broken.write({ "shop/money.py": broken.read("shop/money.py").replace("def announce", "def proclaim") });
    for (const [turn, why] of [
      [{ status: 401, message: `Wrong key ${KEY}` }, /Check the key/],
      [{ status: 422 }, /422/],
      ["silence", /silent for 1 s/],
    ] as const) {
      const { status, review, stderr, requests } = await run([turn], ["review", "--json", "--timeout", "1"], broken);
      assert.deepEqual([status, review.findings[0].category, requests.length], [1, "removed_symbol", 1]);
      assert.match(stderr, why);
      assert.match(String(review.warnings), why);
    }
    assert.deepEqual((await run([DONE], ["review", "--no-model"], broken)).requests, []);
  });

  it("splits a large diff, and names what does not fit", async () => {
    const large = changedShop().workspace;
    large.write({ "a.py": "x = 1\n".repeat(20), "b.py": "x = 1\n".repeat(200) });
    const { review, requests } = await run(
      [{ text: answerWith() }],
      ["review", "--json", "--rounds", "0", "--part-size", "300"],
      large,
    );
    assert.deepEqual(
      requests.map(({ body }) => body.messages[1].content.match(/(?<=Diff of ).*/g)),
      [["a.py"], ["shop/money.py"]],
    );
    assert.deepEqual(review.leftOut, [{ file: "b.py", reason: "1 of its 1 hunks did not fit" }]);
  });

  it("fits each request to a context that is stated, or that the server names, and still shows every line", async () => {
    const large = changedShop({ "AGENTS.md": "Money is never a float.\n".repeat(400) }).workspace;
    const lines = Array.from({ length: 250 }, (_, n) => `value_${n} = ${n}`);
    large.write({ "values.py": lines.join("\n") });
    const calls: Turn = { calls: Array(3).fill(["get_source", '{"file":"values.py"}']) };
    const turns = Array(8)
      .fill([calls, { text: answerWith() }])
      .flat();
    for (const [flags, refused] of [
      [["--context", "4096"], 0],
      [[], 1],
    ] as const) {
      const { review, requests } = await run(turns, ["review", "--json", "--rounds", "1", ...flags], large, {
        contextTokens: 4096,
      });
      const sent = requests.slice(refused).map(({ body }) => JSON.stringify(body));
      assert.deepEqual([review.modelFailure, review.leftOut], [undefined, []]);
      assert.deepEqual(
        sent.filter((body) => body.length / 4 > 4096 * 0.75),
        [],
      );
      assert.deepEqual(
        lines.filter((line) => !sent.some((body) => body.includes(`+${line}`))),
        [],
      );
      assert.match(String(review.warnings), /context of 4,096 tokens/);
    }
  });

  it("answers a question, and checks its citations", async () => {
    const turns: Turn[] = [
      { calls: [["explore", '{"query":"tax"}']] },
      { text: "In `shop/money.py:14`, not shop/money.py:99.\u001b[2J" },
    ];
    const { stdout, stderr } = await run(turns, ["ask", "Where is tax added?"]);
    assert.match(stderr, /explore \{"query":"tax"\}/);
    assert.equal(
      stdout,
      `In \`shop/money.py:14\`, not shop/money.py:99 (no such line).\\u001b[2J\n\nCited:\n  ${workspace.path("shop/money.py")}:14\n`,
    );
  });

  it("gives up on silence after one try, before the headers or after, and after a garbage collection too", async () => {
    const timer = setInterval(collectGarbage, 400);
    const giveUp = async (turn: Turn) => {
      const server = await modelServer([turn]);
      const model = endpointModel({ endpoint: server.url, name: "scripted", timeoutSeconds: 2 });
      await assert
        .rejects(model.reply({ messages: [{ role: "user", text: "Hello" }], tools: [] }), { code: "TIMEOUT" })
        .finally(server.close);
      assert.ok(server.requests.length <= 1);
    };
    await Promise.all([giveUp("silence"), giveUp(() => {})]).finally(() => clearInterval(timer));
  });
});
