import { type Command, Option } from "commander";
import { CallweaveError } from "../model/errors";
import { shortened } from "../model/wording";
import { type ChatModel, DEFAULT_ROUNDS, disclosure, type ToolCall } from "../assistant/chat";
import { MODEL_APIS } from "../assistant/endpoint/address";
import { wholeNumber } from "./options";
import { notice, oneLine, styled } from "./output";

export interface ModelOptions {
  endpoint?: string;
  /** False after --no-model. */
  model?: string | boolean;
  api?: string;
  context?: number;
  rounds: number;
  timeout?: number;
}

export const HOW_TO_CHOOSE_A_MODEL =
  "Give --endpoint and --model, or set CALLWEAVE_MODEL_ENDPOINT and CALLWEAVE_MODEL.";

export function withModelOptions(command: Command): Command {
  return command
    .addOption(
      new Option("--endpoint <url>", "the URL of a model's API; its key is read from CALLWEAVE_MODEL_API_KEY").env(
        "CALLWEAVE_MODEL_ENDPOINT",
      ),
    )
    .addOption(new Option("--model <name>", "the model, as the endpoint names it").env("CALLWEAVE_MODEL"))
    .addOption(
      new Option("--api <name>", `what the endpoint speaks: ${MODEL_APIS.join(", ")} (default: by its URL)`).env(
        "CALLWEAVE_MODEL_API",
      ),
    )
    .addOption(
      new Option("--context <tokens>", "the size of the model's context, which the prompt is fitted to")
        .env("CALLWEAVE_MODEL_CONTEXT")
        // A workflow sets a variable that nobody has defined to nothing.
        .argParser((text) => (text === "" ? 0 : wholeNumber(text))),
    )
    .option("--rounds <n>", "how often the model may call tools", wholeNumber, DEFAULT_ROUNDS)
    .option("--timeout <seconds>", "how long the endpoint may stay silent (default: 120)", wholeNumber);
}

/** Tells the user what is sent where. Undefined when no model was chosen. */
export async function chosenModel(
  { endpoint, model, api, context, timeout }: ModelOptions,
  use: "review" | "question",
): Promise<ChatModel | undefined> {
  const name = typeof model === "string" ? model : "";
  if (model === false || (!endpoint && !name)) return undefined;
  if (!endpoint || !name)
    throw new CallweaveError("INVALID_ARGUMENT", `A model needs both an endpoint and a name. ${HOW_TO_CHOOSE_A_MODEL}`);
  const { endpointModel } = await import("../assistant/endpoint/endpoint-model");
  const chosen = endpointModel({
    endpoint,
    name,
    api,
    contextTokens: context,
    key: process.env.CALLWEAVE_MODEL_API_KEY?.trim(),
    timeoutSeconds: timeout || undefined,
  });
  notice(disclosure(chosen, use));
  return chosen;
}

export function showToolCall(call: ToolCall): void {
  notice(styled("dim", oneLine(shortened(`${call.name} ${call.arguments}`, 160))));
}
