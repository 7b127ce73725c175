import { type Command, Option } from "commander";
import type { Project } from "../../graph/project";
import { CallweaveError } from "../../model/errors";
import { counted } from "../../model/wording";
import type { PullRequest } from "../../assistant/github/pull-request";
import type { Review } from "../../assistant/review";
import { EXIT_FAILED } from "../exit";
import {
  chosenModel,
  HOW_TO_CHOOSE_A_MODEL,
  type ModelOptions,
  showToolCall,
  withModelOptions,
} from "../model-options";
import { wholeNumber } from "../options";
import { notice, printJson } from "../output";
import { showProgress } from "../progress";
import { withEngine } from "../with-engine";

interface ReviewOptions extends ModelOptions {
  base?: string;
  json?: boolean;
  partSize?: number;
  pr?: number;
  repo?: string;
  post?: boolean;
}

interface Target {
  pull: PullRequest;
  base: string;
  head: string;
  prefix: string;
}

export function addReviewCommand(program: Command): void {
  const command = program
    .command("review")
    .summary("review a change, with the graph and if you wish a model")
    .description("Reviews the working tree's changes, or a pull request. Exits with 1 if the graph proves a break.")
    .addOption(new Option("--base <revision>", "what to compare with (default: HEAD)").conflicts("pr"));
  withModelOptions(command)
    .option("--no-model", "use the graph alone, and send nothing to a model")
    .option("--part-size <characters>", "how much of the diff the model gets at once (default: 40000)", wholeNumber)
    .option("--json", "print the review as JSON")
    .option(
      "--pr <number>",
      "review this pull request, whose head is checked out, and print what would be posted",
      wholeNumber,
    )
    .addOption(new Option("--repo <owner/name>", "with --pr, its repository on GitHub").env("GITHUB_REPOSITORY"))
    .option("--post", "with --pr, post the review, using GITHUB_TOKEN")
    .action(run);
}

async function run(options: ReviewOptions, command: Command): Promise<void> {
  if (options.post && options.pr === undefined)
    throw new CallweaveError("INVALID_ARGUMENT", "--post needs --pr, with the pull request's number.");
  const model = await chosenModel(options, "review");
  if (!model && options.model !== false)
    notice(`No model is chosen, so the graph reviews alone. ${HOW_TO_CHOOSE_A_MODEL}`);
  const [{ gatherMaterial }, { review }, { workbenchOf }] = await Promise.all([
    import("../../assistant/material"),
    import("../../assistant/review"),
    import("../../assistant/workbench"),
  ]);
  await withEngine(command, async ({ project }) => {
    const target = options.pr === undefined ? undefined : await targetOf(project, options.pr, options);
    const material = await gatherMaterial(project, { base: target?.base ?? options.base, onProgress: showProgress });
    const { rounds, partSize } = options;
    const result = await review(material, {
      model,
      workbench: workbenchOf(project),
      rounds,
      partLength: partSize || undefined,
      onTool: showToolCall,
    });
    if (result.breaks > 0) process.exitCode = EXIT_FAILED;
    if (target) await deliver(result, target, options.post === true);
    else if (options.json) printJson(result);
    else (await import("../review-report")).printReview(result);
  });
}

async function targetOf({ root }: Project, number: number, { repo, post }: ReviewOptions): Promise<Target> {
  const token = (process.env.GITHUB_TOKEN || process.env.GH_TOKEN)?.trim();
  if (!repo) throw new CallweaveError("INVALID_ARGUMENT", "--pr needs --repo OWNER/NAME, or GITHUB_REPOSITORY.");
  if (post && !token)
    throw new CallweaveError("ENVIRONMENT", "--post needs a token in GITHUB_TOKEN that may write pull requests.");
  const [{ Git }, { PullRequest }] = await Promise.all([
    import("../../platform/git"),
    import("../../assistant/github/pull-request"),
  ]);
  const [git, pull] = [
    await Git.open(root),
    new PullRequest(repo, number, token, process.env.GITHUB_API_URL || undefined),
  ];
  const { base, head } = await pull.commits();
  if (
    (await git.findCommit("HEAD")) !== head ||
    (await git.text("diff", { options: ["--name-only"], revisions: ["HEAD"] })) !== ""
  ) {
    const fix = `git fetch origin pull/${number}/head && git checkout FETCH_HEAD`;
    throw new CallweaveError(
      "ENVIRONMENT",
      `The working tree is not the pull request's head, ${head.slice(0, 12)}. In a clean checkout, run: ${fix}`,
    );
  }
  if (!(await git.findCommit(base)))
    throw new CallweaveError(
      "ENVIRONMENT",
      `The base, ${base.slice(0, 12)}, is not in this clone. Fetch it with its history; in a workflow, set fetch-depth: 0.`,
    );
  return { pull, base, head, prefix: git.prefix };
}

async function deliver(review: Review, { pull, head, prefix }: Target, posts: boolean): Promise<void> {
  const { planPosting, post } = await import("../../assistant/github/post-review");
  const plan = await planPosting(review, pull, head, prefix);
  if (!posts) return (printJson(plan.posting), notice("Nothing was posted. Add --post to send this."));
  const placed = await post(plan, pull);
  notice(
    `${plan.posting.updates === undefined ? "Posted" : "Updated"} the review, with ${counted(placed, "new inline comment")}.`,
  );
}
