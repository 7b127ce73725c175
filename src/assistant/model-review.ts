/** Has a model review a change, part by part. Its failure loses nothing that it has already said. */
import { messageOf, throwIfCancelled } from "../model/errors";
import { formatNumber } from "../model/wording";
import { type FailureKind, ModelFailure } from "./chat";
import { budgetFor, withinContext } from "./context";
import { conclude, type Conversation, explore, type LoopOptions, roomForTask } from "./loop";
import type { FileDiff, LeftOut, ReviewMaterial } from "./material";
import { type ModelAnswer, readAnswer } from "./model-answer";
import { describeChange, REVIEWER, writeAgain, WRITE_FINDINGS } from "./prompts";
import { DEFAULT_PART_LENGTH, splitDiffs } from "./split-diffs";

/** Of the room for a task, what the diff gets. The rest is for the guidelines and what the graph knows. */
const DIFF_SHARE = 0.7;

export type ModelReviewOptions = Omit<LoopOptions, "budget" | "onText"> & { partLength?: number };

export interface ModelReview {
  answers: ModelAnswer[];
  leftOut: LeftOut[];
  warnings: string[];
  failure?: { message: string; kind: FailureKind };
}

export async function reviewWithModel(material: ReviewMaterial, options: ModelReviewOptions): Promise<ModelReview> {
  const { model, workbench, partLength = DEFAULT_PART_LENGTH, signal } = options;
  const result: ModelReview = { answers: [], leftOut: [], warnings: [] };
  if (material.diffs.length === 0) return result;
  let waiting: FileDiff[] = material.diffs;
  let unfit: LeftOut[] = [];
  let fittedTo: number | undefined;
  const reviewed = new Set<string>();
  try {
    const tools = await workbench.tools();
    await withinContext(model, options, async (context) => {
      const loop = { ...options, budget: budgetFor(context, tools) };
      const room = roomForTask(REVIEWER, writeAgain("x ".repeat(60)), loop);
      const unseen = material.diffs
        .map(({ file, hunks }) => ({ file, hunks: hunks.filter((hunk) => !reviewed.has(`${file}\n${hunk}`)) }))
        .filter(({ hunks }) => hunks.length > 0);
      const { parts, leftOut } = splitDiffs(unseen, partLength, room * DIFF_SHARE);
      [unfit, fittedTo] = [
        leftOut,
        leftOut.length > 0 || loop.budget.tools.length < tools.length ? context : undefined,
      ];
      for (const [place, part] of parts.entries()) {
        waiting = parts.slice(place).flat();
        const { text: task, isCut } = describeChange(part, material, room);
        if (isCut) fittedTo = context;
        const answer = await reviewPart({ system: REVIEWER, task, steps: [] }, loop);
        for (const { file, hunks } of part) hunks.forEach((hunk) => reviewed.add(`${file}\n${hunk}`));
        if (answer.faults.length > 0) result.warnings.push(`The model's answer was faulty twice: ${answer.faults[0]}.`);
        if (answer.faults.length === 0 || answer.findings.length > 0) result.answers.push(answer);
        else result.leftOut.push(...eachFile(part, "the model's answer could not be read"));
      }
    });
  } catch (error) {
    throwIfCancelled(signal);
    const message = `The model failed: ${messageOf(error)}`;
    result.failure = { message, kind: error instanceof ModelFailure ? error.kind : "server" };
    result.warnings.push(message);
    result.leftOut.push(...eachFile(waiting, "the model failed"));
  }
  if (fittedTo)
    result.warnings.push(
      `The model's context of ${formatNumber(fittedTo)} tokens had room for only part of the tools, the guidelines or the diff.`,
    );
  return { ...result, leftOut: [...unfit, ...result.leftOut], warnings: [...new Set(result.warnings)] };
}

function eachFile(diffs: readonly FileDiff[], reason: string): LeftOut[] {
  return [...new Set(diffs.map(({ file }) => file))].map((file) => ({ file, reason }));
}

async function reviewPart(conversation: Conversation, options: LoopOptions): Promise<ModelAnswer> {
  await explore(conversation, options);
  const reply = await conclude(conversation, WRITE_FINDINGS, options);
  const first = readAnswer(reply.text);
  if (first.faults.length === 0) return first;
  conversation.steps.push({ role: "assistant", text: reply.text, calls: [] });
  const fault = reply.isCutOff ? "it was cut off, so be briefer" : first.faults.slice(0, 3).join("; ");
  const second = readAnswer((await conclude(conversation, writeAgain(fault), options)).text);
  return second.faults.length > 0 && first.findings.length > second.findings.length ? first : second;
}
