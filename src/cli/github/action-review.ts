/** The action's `review` and `post`. Reading a pull request and writing on it are two steps, with a file between them. */
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync } from "node:fs";
import { join } from "node:path";
import { readSavedReview, type SavedReview } from "../../assistant/github/saved-review";
import { summaryMarkdown } from "../../assistant/markdown";
import { workflowCommand } from "../../export/checks/github";
import { Git } from "../../platform/git";
import { baseArguments, commonArguments, extraArguments, inRunnerTemp, isOn } from "./action-inputs";
import { addSummary, callweave, input, setOutput, type WorkflowEvent } from "./workflow-run";

const FILE_NAME = "review.json";
/** A step's summary holds 1 MiB, and a larger one is dropped whole. */
const MAX_SUMMARY_LENGTH = 250_000;
const MODEL_VARIABLES = {
  CALLWEAVE_MODEL_ENDPOINT: "endpoint",
  CALLWEAVE_MODEL: "model",
  CALLWEAVE_MODEL_API: "api",
  CALLWEAVE_MODEL_CONTEXT: "context",
  CALLWEAVE_MODEL_API_KEY: "model-key",
};

export async function review(event: WorkflowEvent): Promise<number> {
  const { pull_request: pull, issue } = event;
  const number = pull?.number ?? (issue?.pull_request && issue.number);
  const posts = isOn("post");
  // Such a run gets no secret, and a token that only reads.
  const isForks =
    pull && event.name !== "pull_request_target" && pull.head.repo?.full_name !== process.env.GITHUB_REPOSITORY;
  const given = Object.entries(MODEL_VARIABLES).filter(([, name]) => input(name));
  const env = { ...Object.fromEntries(given.map(([variable, name]) => [variable, input(name)])), ...tokenVariable() };
  const args = ["review", ...extraArguments(), ...(isForks ? ["--no-model"] : [])];
  if (!number)
    return (await callweave([...args, ...commonArguments(), ...(await baseArguments(event))], { env })).status;

  const file = join(mkdtempSync(inRunnerTemp("callweave-")), FILE_NAME);
  const { status } = await atCommit(pull?.head.sha, (root) =>
    callweave([...args, ...commonArguments(root), `--pr=${number}`, `--save=${file}`], { env }),
  );
  if (!existsSync(file)) return status;
  const saved = readSavedReview(file);
  setOutput("count", saved.review.findings.length);
  addSummary(summaryMarkdown(saved.review).slice(0, MAX_SUMMARY_LENGTH));
  if (saved.review.modelFailure)
    console.log(workflowCommand("warning", { title: "Callweave" }, saved.review.modelFailure.message));
  if (posts && !isForks) return Math.max(status, await postFile(file));
  annotate(saved);
  setOutput("review-file", file);
  console.log("The review is saved, and not posted. A job with `command: post` posts it.");
  return status;
}

export async function postSaved({ workflow_run: run, pull_request: pull }: WorkflowEvent): Promise<number> {
  const file = inRunnerTemp("callweave-review", FILE_NAME);
  if (existsSync(file)) return postFile(file, run?.head_sha ?? pull?.head.sha);
  console.log("That run saved no review, so nothing was posted.");
  return 0;
}

async function postFile(file: string, head?: string): Promise<number> {
  const args = ["review", `--from=${file}`, "--post", ...(head ? [`--head=${head}`] : [])];
  return (await callweave(args, { env: tokenVariable() })).status;
}

function tokenVariable(): NodeJS.ProcessEnv {
  return input("token") ? { GITHUB_TOKEN: input("token") } : {};
}

function annotate({ prefix, review: { findings } }: SavedReview): void {
  for (const { severity, file, line, endLine, title } of findings) {
    const place = { file: prefix + file, line, endLine, title: "Callweave review" };
    console.log(workflowCommand(severity === "note" ? "notice" : severity, place, title));
  }
}

/** actions/checkout leaves a merge of the pull request, whose lines are not those that take comments. */
async function atCommit<Result>(commit: string | undefined, run: (root: string) => Promise<Result>): Promise<Result> {
  const root = input("root");
  const git = await Git.open(root);
  if (!commit || (await git.findCommit("HEAD")) === commit || !(await git.findCommit(commit))) return run(root);
  const folder = mkdtempSync(inRunnerTemp("callweave-"));
  const worktree = (...args: string[]): unknown =>
    execFileSync("git", ["-c", `core.hooksPath=${join(folder, "no-hooks")}`, "worktree", ...args], {
      cwd: root,
      env: { ...process.env, GIT_LFS_SKIP_SMUDGE: "1" },
      stdio: "pipe",
    });
  worktree("add", "--detach", join(folder, "head"), commit);
  try {
    return await run(join(folder, "head", git.prefix));
  } finally {
    worktree("remove", "--force", join(folder, "head"));
  }
}
