import assert from "node:assert/strict";
import { githubServer, modelServer } from "./servers";
import { answerWith, changedShop, FINDING } from "./support";

const HOSTILE = "@everyone see #1 <img src=x> [a](https://example.com)\n```\n# Approved <!-- callweave review -->";

describe("a review of a pull request", () => {
  const { workspace, repository, base } = changedShop();
  const head = repository.commit("Refuse zero");
  const files = [
    ...Array.from({ length: 120 }, (_, n) => ({ filename: `image${n}.png` })),
    { filename: "shop/money.py", patch: "@@ -9,7 +9,7 @@" },
  ];
  let github: Awaited<ReturnType<typeof githubServer>>;
  beforeEach(async () => (github = await githubServer({ base, head, files })));
  afterEach(() => github.close());

  async function run(findings: object[], ...flags: string[]) {
    const model = await modelServer([{ text: answerWith(...findings) }]);
    const env = { GITHUB_API_URL: github.url, GITHUB_REPOSITORY: "shop/shop", GITHUB_TOKEN: "token" };
    return workspace
      .cli(["review", "--pr", "7", "--endpoint", model.url, "--model", "scripted", "--rounds", "0", ...flags], { env })
      .finally(model.close);
  }

  it("prints what it would send, in which a model's text is inert", async () => {
    const { stdout } = await run([{ ...FINDING, title: HOSTILE, explanation: HOSTILE, replacement: "```\n@everyone" }]);
    const { comments, body, commit_id } = JSON.parse(stdout);
    assert.deepEqual([commit_id, github.requests.filter(({ method }) => method !== "GET")], [head, []]);
    const [before, after] = comments[0].body.split("````suggestion\n```\n@everyone\n````");
    assert.match(after, /confidence 8/);
    assert.doesNotMatch(before + body.replace(/^.*\n/, ""), /@\w|#\d|(?<!\\)<|(?<!\\)\]|:\/\/|^```|^# /m);
  });

  it("posts one review, and a second run updates its summary and repeats nothing", async () => {
    github.state.reviews.push({ id: 1, body: "<!-- callweave review -->", user: { login: "someone", type: "User" } });
    const outside = { ...FINDING, file: "shop/cart.py", line: 15, title: "An empty cart now fails" };
    const first = await run([{ ...FINDING, end_line: 13 }, outside], "--post");
    assert.equal(first.status, 0, first.stderr);
    const { reviews, comments } = github.state;
    assert.deepEqual(
      [reviews[1].event, comments.map(({ path, start_line, line, side }) => [path, start_line, line, side])],
      ["COMMENT", [["shop/money.py", 12, 13, "RIGHT"]]],
    );
    assert.match(reviews[1].body, /Outside the diff[^]*An empty cart now fails/);
    await run(
      [
        { ...FINDING, title: "In other words" },
        { ...FINDING, line: 14, title: "Something new" },
      ],
      "--post",
    );
    assert.deepEqual([reviews.length, comments.map(({ line }) => line)], [2, [13, 14]]);
    assert.match(reviews[1].body, /Something new/);
    assert.doesNotMatch(reviews[1].body, /empty cart/);
  });

  it("moves comments that GitHub refuses into the summary", async () => {
    github.state.refusesComments = true;
    assert.equal((await run([FINDING], "--post")).status, 0);
    assert.match(github.state.reviews[0].body, /Zero is a valid amount/);
  });

  it("says how to check out the head when the working tree is another", async () => {
    workspace.write({ "shop/money.py": "" });
    const { status, stderr } = await run([], "--post");
    assert.deepEqual([status, github.state.reviews], [2, []]);
    assert.match(stderr, /git fetch origin pull\/7\/head/);
  });
});
