/** Fitting a conversation to a model's context. Its tokenizer is not known, so tokens are estimated, on the high side. */
import { CallweaveError } from "../model/errors";
import { formatNumber } from "../model/wording";
import { type ChatModel, ModelFailure, type ToolDescription, type Waiting } from "./chat";

const LEAST_CONTEXT_TOKENS = 2000;
const MOST_REPLY_TOKENS = 16_000;
const MOST_REFITS = 2;
/** What a chat template wraps a message or a tool in. */
export const FRAME_TOKENS = 16;
/** In order of use, for a context that cannot spare room for all. */
const FIRST_TOOLS = ["explore", "get_source", "find_callers"];

/** A piece of a word, a digit, two signs, a line's end, a run of spaces, or a character outside ASCII. */
const PIECE = / ?[A-Z]?[a-z]{1,6}| ?[A-Z]{1,2}| ?[!-/:-@[-`{-~]{1,2}| {1,12}|[^]/gu;

function weightOf(piece: string): number {
  return piece < "\x80" ? 1 : Buffer.byteLength(piece) - 1;
}

export function tokensIn(text: string): number {
  let tokens = 0;
  for (const [piece] of text.matchAll(PIECE)) tokens += weightOf(piece);
  return tokens;
}

/** The text, or as much of its start as fits with `mark` after it. */
export function cutToTokens(text: string, tokens: number, mark = "… (cut)"): string {
  if (tokens === Infinity || tokensIn(text) <= tokens) return text;
  let left = tokens - tokensIn(mark);
  for (const { 0: piece, index } of text.matchAll(PIECE))
    if ((left -= weightOf(piece)) < 0) return index === 0 ? "" : text.slice(0, index) + mark;
  return text;
}

export interface Budget {
  /** Infinite where the context is not known. */
  promptTokens: number;
  replyTokens?: number;
  /** Those that there is room for. */
  tools: ToolDescription[];
  toolTokens: number;
}

function tokensOfTools(tools: readonly ToolDescription[]): number {
  return tools.reduce((sum, tool) => sum + tokensIn(JSON.stringify(tool)) + 2 * FRAME_TOKENS, 0);
}

export function budgetFor(context: number | undefined, all: ToolDescription[]): Budget {
  if (context === undefined) return { promptTokens: Infinity, tools: all, toolTokens: 0 };
  if (context < LEAST_CONTEXT_TOKENS) {
    const [has, needs] = [context, LEAST_CONTEXT_TOKENS].map(formatNumber);
    throw new CallweaveError("ENVIRONMENT", `A context of ${has} tokens is too small. It takes at least ${needs}.`);
  }
  const replyTokens = Math.min(Math.floor(context / 4), MOST_REPLY_TOKENS);
  const promptTokens = context - replyTokens;
  const first = FIRST_TOOLS.flatMap((name) => all.filter((tool) => tool.name === name));
  const tools = [all, first, first.slice(0, 1)].find((each) => tokensOfTools(each) <= promptTokens / 3) ?? [];
  return { promptTokens, replyTokens, tools, toolTokens: tokensOfTools(tools) };
}

/** Runs a conversation within the model's context, and again within a smaller one if the server finds it too long. */
export async function withinContext<Result>(
  model: ChatModel,
  waiting: Waiting,
  run: (context: number | undefined) => Promise<Result>,
): Promise<Result> {
  let context = await model.contextTokens(waiting);
  for (let refits = 0; ; refits++) {
    try {
      return await run(context);
    } catch (error) {
      if (!(error instanceof ModelFailure) || error.kind !== "context" || refits === MOST_REFITS) throw error;
      const { contextTokens: stated = Infinity } = error;
      // Where the size was right, it was the estimate that fell short.
      context = stated < (context ?? Infinity) ? stated : context && Math.floor(context * 0.7);
      if (context === undefined) throw error;
      waiting.onWait?.(`The prompt was too long for ${model.name}. Fitting it to ${formatNumber(context)} tokens.`);
    }
  }
}
