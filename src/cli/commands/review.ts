import { type Command, Option } from "commander";
import { CallweaveError } from "../../model/errors";
import type { Review } from "../../assistant/review";
import { EXIT_FAILED } from "../exit";
import type { GitHubOptions } from "../github/pull-request-review";
import {
  chosenModel,
  HOW_TO_CHOOSE_A_MODEL,
  type ModelOptions,
  showToolCall,
  withModelOptions,
} from "../model-options";
import { wholeNumber } from "../options";
import { notice, printJson, warn } from "../output";
import { showProgress } from "../progress";
import { withEngine } from "../with-engine";

interface ReviewOptions extends ModelOptions, GitHubOptions {
  base?: string;
  json?: boolean;
  partSize?: number;
  pr?: number;
  save?: string;
  from?: string;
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
    .option("--post", "with --pr or --from, post the review, using GITHUB_TOKEN")
    .addOption(new Option("--save <file>", "with --pr, write the review to a file for --from").conflicts("post"))
    .addOption(
      new Option("--from <file>", "take a saved review, and read no code").conflicts(["pr", "base", "save", "json"]),
    )
    .option("--head <commit>", "with --from, refuse a review of any other commit")
    .action(run);
}

async function run(options: ReviewOptions, command: Command): Promise<void> {
  const { pr, from, post, save, head } = options;
  if (from !== undefined) return (await import("../github/pull-request-review")).deliverSaved(from, options);
  if (head !== undefined) throw new CallweaveError("INVALID_ARGUMENT", "--head needs --from.");
  if ((post || save !== undefined) && pr === undefined)
    throw new CallweaveError(
      "INVALID_ARGUMENT",
      `--${post ? "post" : "save"} needs --pr, with the pull request's number.`,
    );
  const model = await chosenModel(options, "review");
  if (!model && options.model !== false)
    notice(`No model is chosen, so the graph reviews alone. ${HOW_TO_CHOOSE_A_MODEL}`);
  const [{ gatherMaterial }, { review }, { workbenchOf }] = await Promise.all([
    import("../../assistant/material"),
    import("../../assistant/review"),
    import("../../assistant/workbench"),
  ]);
  await withEngine(command, async ({ project }) => {
    async function reviewAgainst(base: string | undefined): Promise<Review> {
      const result = await review(await gatherMaterial(project, { base, onProgress: showProgress }), {
        ...{
          model,
          workbench: workbenchOf(project),
          rounds: options.rounds,
          partLength: options.partSize || undefined,
        },
        ...{ onTool: showToolCall, onWait: notice },
      });
      if (result.modelFailure) warn(result.modelFailure.message);
      if (result.breaks > 0) process.exitCode = EXIT_FAILED;
      return result;
    }
    if (pr === undefined) await show(await reviewAgainst(options.base), options);
    else await reviewPullRequest(project.root, pr, reviewAgainst, options);
  });
}

async function show(review: Review, { json }: ReviewOptions): Promise<void> {
  if (json) printJson(review);
  else (await import("../review-report")).printReview(review);
}

async function reviewPullRequest(
  root: string,
  number: number,
  reviewAgainst: (base: string) => Promise<Review>,
  options: ReviewOptions,
): Promise<void> {
  const { checkedOut, deliver, movedOn, openPullRequest } = await import("../github/pull-request-review");
  const pull = openPullRequest(number, options);
  const { base, head, prefix } = await checkedOut(root, number, pull);
  const reviewed = { head, prefix, review: await reviewAgainst(base) };
  if (options.save !== undefined) {
    await show(reviewed.review, options);
    return (await import("../../assistant/github/saved-review")).saveReview(options.save, {
      pull: number,
      ...reviewed,
    });
  }
  try {
    if (!(await deliver(reviewed, pull, options))) throw new CallweaveError("ENVIRONMENT", movedOn(reviewed));
  } catch (error) {
    // GitHub's failure must not cost the findings.
    await show(reviewed.review, options);
    throw error;
  }
}
