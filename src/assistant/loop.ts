import { throwIfCancelled } from "../model/errors";
import { shortened } from "../model/wording";
import {
  argumentsOf,
  type ChatModel,
  type ChatReply,
  DEFAULT_ROUNDS,
  type Message,
  type ToolCall,
  type Waiting,
  type Workbench,
} from "./chat";
import { type Budget, cutToTokens, FRAME_TOKENS, tokensIn } from "./context";

/** Together they bound what one round adds to the conversation. */
const MAX_CALLS_A_ROUND = 8;
const MAX_RESULT_LENGTH = 12_000;
/** With less room than this, another round could tell the model nothing. */
const LEAST_RESULT_TOKENS = 150;
const CUT = "… (cut; ask for less)";

export interface LoopOptions extends Waiting {
  model: ChatModel;
  workbench: Workbench;
  budget: Budget;
  /** How often the model may call tools. */
  rounds?: number;
  onText?: (text: string) => void;
  onTool?: (call: ToolCall) => void;
}

export interface Conversation {
  system: string;
  task: string;
  /** The model's turns, and the tools' answers. It only grows: a signed turn is refused once what led to it changes. */
  steps: Message[];
}

/** Lets the model call tools, adding to `steps`. Undefined when the rounds or the room ended before it had answered. */
export async function explore(conversation: Conversation, options: LoopOptions): Promise<ChatReply | undefined> {
  const { model, budget, rounds = DEFAULT_ROUNDS, signal, onText, onWait } = options;
  const { system, task, steps } = conversation;
  const { tools, replyTokens } = budget;
  let room = budget.promptTokens - budget.toolTokens - sizeOf(system) - sizeOf(task);
  for (let round = 0; round < rounds && tools.length > 0 && room >= 0; round++) {
    throwIfCancelled(signal);
    const messages: Message[] = [{ role: "system", text: system }, { role: "user", text: task }, ...steps];
    const reply = await model.reply({ messages, tools, replyTokens, signal, onText, onWait });
    const { text, calls, reasoning = "", verbatim } = reply;
    steps.push({ role: "assistant", text, calls, verbatim });
    if (calls.length === 0) return reply;
    room -= sizeOf(text + reasoning) + calls.reduce((sum, call) => sum + sizeOf(JSON.stringify(call)), 0);
    for (const [place, call] of calls.entries()) {
      const share = room / (calls.length - place) - FRAME_TOKENS;
      const result = cutToTokens(await answer(call, place, options), Math.max(share, LEAST_RESULT_TOKENS), CUT);
      steps.push({ role: "tool", call, text: result });
      room -= sizeOf(result);
    }
  }
  return undefined;
}

/**
 * Asks for an answer in words, with no tools. The steps are retold inside one message, because Bedrock refuses calls in
 * a request that offers no tools, and Mistral a user's message straight after a tool's.
 */
export function conclude(
  { system, task, steps }: Conversation,
  instruction: string,
  { model, budget, signal, onText, onWait }: LoopOptions,
): Promise<ChatReply> {
  throwIfCancelled(signal);
  const notes = steps.flatMap((step) => {
    if (step.role === "tool") return `${step.call.name} ${step.call.arguments} answered:\n${step.text}`;
    return step.text.trim() ? `You wrote:\n${step.text}` : [];
  });
  const room = budget.promptTokens - sizeOf(system) - sizeOf(task) - sizeOf(instruction);
  const retold = notes.length > 0 ? cutToTokens(`## Your work so far\n${notes.join("\n\n")}`, room) : "";
  const messages: Message[] = [
    { role: "system", text: system },
    { role: "user", text: [task, retold, instruction].filter(Boolean).join("\n\n") },
  ];
  return model.reply({ messages, tools: [], replyTokens: budget.replyTokens, signal, onText, onWait });
}

/** The tokens that a task may take, leaving room for the tools' answers and for the instruction that ends it. */
export function roomForTask(system: string, instruction: string, { budget, rounds }: LoopOptions): number {
  const explores = rounds !== 0 && budget.tools.length > 0;
  const room = budget.promptTokens - sizeOf(system) - Math.max(sizeOf(instruction), explores ? budget.toolTokens : 0);
  return Math.floor(room * (explores ? 0.7 : 1)) - FRAME_TOKENS;
}

function sizeOf(message: string): number {
  return tokensIn(message) + FRAME_TOKENS;
}

async function answer(call: ToolCall, place: number, { workbench, signal, onTool }: LoopOptions): Promise<string> {
  const args = argumentsOf(call);
  if (place >= MAX_CALLS_A_ROUND) return `Not run: a round has at most ${MAX_CALLS_A_ROUND} calls.`;
  if (!args) return "Not run: the arguments are no JSON object.";
  onTool?.(call);
  const result = await workbench.callTool(call.name, args, signal);
  return result.length > MAX_RESULT_LENGTH ? `${shortened(result, MAX_RESULT_LENGTH)} (cut; ask for less)` : result;
}
