import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { githubServer } from "../../assistant/servers/github-server";
import { modelServer } from "../../assistant/servers/model-server";
import { answerWith, changedShop, FINDING } from "../../assistant/support";
import { SHOP } from "../../support/shop";
import { tempFolder } from "../../support/workspace";
import { type JobResult, readYaml, runWorkflow, type Site, type Trigger } from "./runner";

describe("the action and the documented workflows", () => {
  const [REVIEW, FORKS] = [readYaml("docs", "review-workflow.yml"), readYaml("docs", "review-forks-workflow.yml")];
  const ran = join(tempFolder(), "ran");
  const { workspace, repository, base } = changedShop({
    ".callweave.toml": "[checks.complexity]\nenabled = true\nmax = 1\n",
  });
  const head = repository.commit("Rename", {
    "shop/money.py": workspace.read("shop/money.py").replace("def announce", "def proclaim"),
    "conftest.py": `open(${JSON.stringify(ran)}, "w")\n`,
    "package.json": JSON.stringify({ scripts: { prepare: `touch ${ran}` } }),
  });
  const merge = repository.commit("Merge", { "shop/money.py": `# From the base.\n${workspace.read("shop/money.py")}` });
  repository.git("update-ref", "refs/pull/7/head", head);
  repository.git("update-ref", "refs/pull/7/merge", merge);
  repository.git("update-ref", "refs/heads/trunk", base);

  const pullRequest = (from: string): Trigger => ({
    name: "pull_request",
    ref: "refs/pull/7/merge",
    event: {
      number: 7,
      pull_request: { number: 7, base: { sha: base }, head: { sha: head, repo: { full_name: from } } },
    },
  });
  const completed = (from: string, head_sha = head): Trigger => ({
    name: "workflow_run",
    ref: "trunk",
    event: { workflow_run: { id: 1, event: "pull_request", head_sha, head_repository: { full_name: from } } },
  });
  const comment = (author_association: string): Trigger => ({
    name: "issue_comment",
    ref: "trunk",
    event: { issue: { number: 7, pull_request: {} }, comment: { body: "/review", author_association } },
  });
  const results = (jobs: Record<string, JobResult>) =>
    Object.values(jobs)
      .map(({ result }) => result)
      .join();

  let github: Awaited<ReturnType<typeof githubServer>>;
  let model: Awaited<ReturnType<typeof modelServer>>;
  let site: Site;
  beforeEach(async () => {
    github = await githubServer({
      base,
      head,
      files: Object.keys(SHOP).map((filename) => ({ filename, patch: "@@ -1,99 +1,99 @@" })),
    });
    model = await modelServer([{ text: answerWith({ ...FINDING, explanation: "::error::forged" }) }], {
      key: "secret",
    });
    site = {
      ...{ api: github.url, origin: workspace.root, artifacts: tempFolder(), cache: tempFolder() },
      vars: { CALLWEAVE_MODEL_ENDPOINT: model.url, CALLWEAVE_MODEL: "scripted" },
      secrets: { CALLWEAVE_MODEL_API_KEY: "secret" },
    };
  });
  afterEach(() => {
    [github, model].forEach(({ close }) => close());
    assert.deepEqual([github.state.faults, model.faults, existsSync(ran)], [[], [], false]);
  });

  async function run(workflow: object, trigger: Trigger) {
    const jobs = await runWorkflow(workflow, trigger, site);
    assert.deepEqual(
      Object.values(jobs).filter(({ canWrite, hasCode }) => canWrite && hasCode),
      [],
    );
    return jobs;
  }

  async function runAlone(inputs: object, trigger = pullRequest("shop/shop"), depth = 0) {
    const steps = [
      { uses: "actions/checkout@v7", with: { "fetch-depth": depth } },
      { id: "it", uses: "OWNER/callweave@COMMIT", with: inputs },
    ];
    const workflow = {
      on: { [trigger.name]: null },
      permissions: { "pull-requests": "write" },
      jobs: { job: { steps } },
    };
    const { job } = await runWorkflow(workflow, trigger, site);
    return { ...job!, outputs: job!.steps.it!.outputs };
  }

  it("reviews a fork's pull request with the graph, and adds the model when a maintainer asks", async () => {
    const { reviews, comments } = github.state;
    const jobs = await run(REVIEW, pullRequest("stranger/shop"));
    assert.deepEqual([results(jobs), github.writes(), model.requests], ["skipped,failure,skipped", [], []]);
    assert.match(jobs.review!.log, /^::error file=shop\/.*announce/m);
    assert.match(jobs.review!.summary, /proven to break/);
    assert.equal(results(await run(FORKS, completed("other/shop", base))), "failure");
    assert.equal(results(await run(FORKS, completed("stranger/shop"))), "success");
    const byGraph = comments.length;
    assert.ok(reviews.length === 1 && byGraph > 0);

    assert.equal(results(await run(REVIEW, comment("CONTRIBUTOR"))), "skipped,skipped,skipped");
    const asked = await run(REVIEW, comment("MEMBER"));
    assert.deepEqual([results(asked), reviews.length, comments.length], ["skipped,failure,success", 1, byGraph + 1]);
    assert.match(asked.review!.log, /::error::forged/);
    assert.doesNotMatch(asked.review!.log.replace(/^::stop-commands::(.+)$[^]*?^::\1::$/gm, ""), /forged/);
  });

  it("stores on a push, and posts a branch's review from the one workflow", async () => {
    assert.equal(results(await run(REVIEW, { name: "push", ref: "trunk", event: {} })), "success,skipped,skipped");
    assert.match(String(readdirSync(site.cache, { recursive: true })), /history/);
    assert.equal(results(await run(REVIEW, pullRequest("shop/shop"))), "skipped,failure,success");
    assert.equal(results(await run(FORKS, completed("shop/shop"))), "skipped");
    assert.match(github.state.reviews[0].body, /Reviewed by the graph and scripted/);
  });

  it("reviews the head, and not the merge that is checked out", async () => {
    const { log } = await runAlone({
      command: "review",
      endpoint: model.url,
      model: "scripted",
      "model-key": "secret",
    });
    assert.match(log, /Posted the review/);
    assert.deepEqual(
      [github.state.reviews[0].commit_id, JSON.stringify(model.requests).includes("From the base")],
      [head, false],
    );
  });

  it("checks, with annotations and SARIF", async () => {
    const { result, log, workspace, outputs } = await runAlone({ command: "check", "sarif-file": "found.sarif" });
    const { results } = JSON.parse(readFileSync(join(workspace, "found.sarif"), "utf8")).runs[0];
    const annotations = log.match(/^::\w+ file=.*title=Callweave complexity/gm)!;
    assert.deepEqual([result, annotations.length, Number(outputs.count)], ["failure", results.length, results.length]);
  });

  it("lists the affected tests, and says what it lacks or will not do", async () => {
    const { result, outputs, summary } = await runAlone({ command: "affected" });
    assert.deepEqual([result, outputs.tests!.split("\n").length], ["success", Number(outputs.count)]);
    assert.match(outputs.tests!, /^tests/);
    assert.ok(summary.includes(outputs.tests!));
    assert.match((await runAlone({ command: "affected" }, undefined, 1)).log, /^::error.*fetch-depth: 0/m);
    assert.match(
      (await runAlone({ command: "affected", "run-tests": true }, comment("OWNER"))).log,
      /refused on issue_comment/,
    );
  });
});
