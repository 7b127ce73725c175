import { type Command, Option } from "commander";
import { CallweaveError } from "../model/errors";
import { shortened } from "../model/wording";
import { type ChatModel, DEFAULT_ROUNDS, disclosure, type ToolCall } from "../assistant/chat";
import { wholeNumber } from "./options";
import { notice, oneLine, styled } from "./output";

export interface ModelOptions {
  endpoint?: string;
  /** False after --no-model. */
  model?: string | boolean;
  rounds: number;
  timeout?: number;
}

export const HOW_TO_CHOOSE_A_MODEL =
  "Give --endpoint and --model, or set CALLWEAVE_MODEL_ENDPOINT and CALLWEAVE_MODEL.";

export function withModelOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--endpoint <url>", "an OpenAI-compatible URL; its key is read from CALLWEAVE_MODEL_API_KEY").env(
        "CALLWEAVE_MODEL_ENDPOINT",
      ),
    )
    .addOption(new Option("--model <name>", "the model, as the endpoint names it").env("CALLWEAVE_MODEL"))
    .option("--rounds <n>", "how often the model may call tools", wholeNumber, DEFAULT_ROUNDS)
    .option("--timeout <seconds>", "how long the endpoint may stay silent (default: 120)", wholeNumber);
}

/** Tells the user what is sent where. Undefined when no model was chosen. */
export async function chosenModel(
  { endpoint, model, timeout }: ModelOptions,
  use: "review" | "question",
): Promise<ChatModel | undefined> {
  const name = typeof model === "string" ? model : "";
  if (model === false || (!endpoint && !name)) return undefined;
  if (!endpoint || !name)
    throw new CallweaveError("INVALID_ARGUMENT", `A model needs both an endpoint and a name. ${HOW_TO_CHOOSE_A_MODEL}`);
  const { endpointModel } = await import("../assistant/endpoint-model");
  const chosen = endpointModel({
    endpoint,
    name,
    key: process.env.CALLWEAVE_MODEL_API_KEY?.trim(),
    timeoutSeconds: timeout || undefined,
  });
  notice(disclosure(chosen, use));
  return chosen;
}

export function showToolCall(call: ToolCall): void {
  notice(styled("dim", oneLine(shortened(`${call.name} ${call.arguments}`, 160))));
}
