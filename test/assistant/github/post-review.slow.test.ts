import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SHOP } from "../../support/shop";
import { tempFolder } from "../../support/workspace";
import { githubServer, TOKENS } from "../servers/github-server";
import { modelServer } from "../servers/model-server";
import { sendJson } from "../servers/serve";
import { answerWith, changedShop, FINDING } from "../support";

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
  afterEach(() => (github.close(), assert.deepEqual(github.state.faults, [])));

  const cli = (args: string[], env = {}, cwd?: string) =>
    workspace.cli(["review", ...args], {
      env: { GITHUB_API_URL: github.url, GITHUB_REPOSITORY: "shop/shop", GITHUB_TOKEN: TOKENS.write, ...env },
      cwd,
    });

  async function run(findings: object[], flags = ["--post"], env = {}) {
    const model = await modelServer([{ text: answerWith(...findings) }]);
    return cli(["--pr", "7", "--endpoint", model.url, "--model", "scripted", "--rounds", "0", ...flags], env).finally(
      model.close,
    );
  }

  it("prints what it would send, in which a model's text is inert", async () => {
    const { stdout } = await run(
      [{ ...FINDING, title: HOSTILE, explanation: HOSTILE, replacement: "```\n@everyone" }],
      [],
    );
    const { comments, body, commit_id } = JSON.parse(stdout);
    assert.deepEqual([commit_id, github.writes()], [head, []]);
    const [before, after] = comments[0].body.split("````suggestion\n```\n@everyone\n````");
    assert.match(after, /confidence 8/);
    assert.doesNotMatch(before + body.replace(/^.*\n/, ""), /@\w|#\d|(?<!\\)<|(?<!\\)\]|:\/\/|^```|^# /m);
  });

  it("posts one review, and later runs update its comments and repeat none", async () => {
    const { reviews, comments } = github.state;
    reviews.push({ id: 1, body: "<!-- callweave review -->", user: { login: "someone", type: "User" } });
    const outside = { ...FINDING, file: "shop/cart.py", line: 15, title: "An empty cart now fails" };
    const first = await run([{ ...FINDING, end_line: 13 }, { ...FINDING, line: 11, title: "Soon mended" }, outside]);
    assert.match(first.stderr, /Posted the review, with 2 new inline comments\. http.*pull\/7#/);
    assert.deepEqual(
      [reviews[1].state, comments.map(({ start_line, line }) => [start_line, line]), github.writes().length],
      [
        "COMMENTED",
        [
          [null, 11],
          [12, 13],
        ],
        1,
      ],
    );
    assert.match(reviews[1].body, /Outside the diff[^]*An empty cart now fails/);

    const later = [
      { ...FINDING, title: "In other words" },
      { ...FINDING, line: 14, title: "Something new" },
    ];
    assert.match((await run(later)).stderr, /Updated the review, with 1 new inline comment and 2 updated/);
    assert.deepEqual([reviews.length, comments.map(({ line }) => line)], [2, [11, 13, 14]]);
    assert.match(comments[0].body, /^\*\*Not found again[^]*Soon mended/);
    assert.match(comments[1].body, /In other words/);
    // The one is gone, and the other would replace two lines with the text for one.
    assert.doesNotMatch(comments[0].body + comments[1].body, /```suggestion/);
    assert.doesNotMatch(reviews[1].body, /empty cart/);

    const before = structuredClone(comments);
    await run(later);
    await cli(["--pr", "7", "--post", "--no-model"]);
    assert.deepEqual([reviews.length, comments], [2, before]);
  });

  it("takes back a finding of the graph that a push has mended", async () => {
    const shop = changedShop();
    const money = SHOP["shop/money.py"];
    const push = async (text: string) => {
      const head = shop.repository.commit("Change", { "shop/money.py": text });
      github.state.pull = {
        base: shop.base,
        head,
        files: Object.keys(SHOP).map((filename) => ({ filename, patch: "@@ -1,99 +1,99 @@" })),
      };
      const env = { GITHUB_API_URL: github.url, GITHUB_TOKEN: TOKENS.person };
      return (await shop.workspace.cli(["review", "--pr", "7", "--repo", "shop/shop", "--post"], { env })).status;
    };
    assert.equal(await push(money.replace("def announce", "def proclaim")), 1);
    const count = github.state.comments.length;
    assert.equal(await push(`${money}\n`), 0);
    assert.ok(count > 0);
    assert.deepEqual(
      github.state.comments.map(({ body }) => body.startsWith("**Not found again")),
      Array(count).fill(true),
    );
  });

  it("moves only the comment that GitHub refuses into the summary", async () => {
    github.state.intercept = ({ method }) => {
      if (method === "POST")
        github.state.pull = { base, head, files: [{ filename: "shop/money.py", patch: "@@ -13,3 +13,3 @@" }] };
    };
    assert.equal((await run([FINDING, { ...FINDING, line: 14, explanation: "Placed." }])).status, 0);
    assert.deepEqual(
      github.state.comments.map(({ line }) => line),
      [14],
    );
    assert.match(github.state.reviews[0].body, /Zero is a valid amount/);
  });

  it("follows a renamed repository, and waits out a rate limit", async () => {
    github.state.intercept = ({ method }, response) => {
      if (method !== "POST") return false;
      github.state.intercept = () => false;
      sendJson(response, 429, { message: "You have exceeded a secondary rate limit." }, { "retry-after": "1" });
      return true;
    };
    assert.match((await run([FINDING], ["--post", "--repo", "shop/old"])).stderr, /Waiting 1 s[^]*Posted the review/);
    assert.deepEqual([github.state.reviews.length, github.state.comments.length], [1, 1]);
  });

  it("claims no success without GitHub's word, and keeps the findings", async () => {
    for (const [status, body, headers, why] of [
      [301, {}, { location: "/moved" }, /redirects to \/moved/],
      [307, {}, { location: github.url.replace("127.0.0.1", "localhost") }, /redirects to http:\/\/localhost/],
      [200, {}, {}, /did not confirm/],
      [502, { message: "Bad Gateway" }, {}, /502.*may have been posted/],
    ] as const) {
      github.requests.length = 0;
      github.state.intercept = ({ method }, response) =>
        method === "POST" && (sendJson(response, status, body, headers), true);
      const result = await run([FINDING]);
      assert.deepEqual([result.status, github.writes().length], [2, 1]);
      assert.match(result.stderr, why);
      assert.doesNotMatch(result.stderr, /Posted/);
      assert.match(result.stdout, /A free item is refused/);
    }
  });

  it("is saved by a token that only reads, and posted where no code is checked out", async () => {
    const [file, reader] = [join(tempFolder(), "review.json"), { GITHUB_TOKEN: TOKENS.read }];
    assert.match((await run([FINDING], ["--post"], reader)).stderr, /403.*--save and --from/);
    assert.equal((await run([FINDING], ["--save", file], reader)).status, 0);
    const postSaved = (commit = head) => cli(["--from", file, "--post", "--head", commit], {}, tempFolder());
    assert.match((await postSaved(base)).stderr, /Nothing was posted.*no review of/);
    github.state.pull = { base, head: base, files };
    assert.match((await postSaved()).stderr, /Nothing was posted.*not the pull request's head/);
    assert.deepEqual(github.state.reviews, []);
    github.state.pull = { base, head, files };
    assert.match((await postSaved()).stderr, /Posted the review, with 1 new/);
    writeFileSync(file, readFileSync(file, "utf8").replace('"warning"', '"@everyone"'));
    assert.match((await postSaved()).stderr, /findings\.0\.severity is not as expected/);
  });

  it("says how to check out the head when the working tree is another", async () => {
    workspace.write({ "shop/money.py": "" });
    const { status, stderr } = await run([]);
    assert.deepEqual([status, github.state.reviews], [2, []]);
    assert.match(stderr, /git fetch origin pull\/7\/head/);
  });
});
