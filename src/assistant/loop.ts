import { throwIfCancelled } from "../model/errors";
import { type ChatModel, type ChatReply, DEFAULT_ROUNDS, type Message, type ToolCall, type Workbench } from "./chat";

/** Together they bound what one round adds to the conversation. */
const MAX_CALLS_A_ROUND = 8;
const MAX_RESULT_LENGTH = 12_000;

export interface LoopOptions {
  model: ChatModel;
  workbench: Workbench;
  /** How often the model may call tools. */
  rounds?: number;
  signal?: AbortSignal;
  onText?: (text: string) => void;
  onTool?: (call: ToolCall) => void;
}

/** Lets the model call tools, adding all that is said to `messages`. Undefined when it still wanted more at the end. */
export async function explore(messages: Message[], options: LoopOptions): Promise<ChatReply | undefined> {
  const { model, workbench, rounds = DEFAULT_ROUNDS, signal, onText } = options;
  const tools = await workbench.tools();
  for (let round = 0; round < rounds; round++) {
    throwIfCancelled(signal);
    const reply = await model.reply({ messages, tools, signal, onText });
    // Some servers refuse a conversation that holds broken JSON or an empty turn.
    const calls = reply.calls.map((call) => (argumentsOf(call) ? call : { ...call, arguments: "{}" }));
    messages.push({ role: "assistant", text: reply.text || (calls.length > 0 ? "" : "…"), calls });
    if (calls.length === 0) return reply;
    for (const [place, call] of reply.calls.entries())
      messages.push({ role: "tool", callId: call.id, text: await answer(call, place, options) });
  }
  return undefined;
}

/** Asks for an answer in words, with no tools. */
export async function conclude(
  messages: Message[],
  instruction: string,
  { model, signal, onText }: LoopOptions,
): Promise<ChatReply> {
  throwIfCancelled(signal);
  messages.push({ role: "user", text: instruction });
  const reply = await model.reply({ messages, tools: [], signal, onText });
  messages.push({ role: "assistant", text: reply.text || "…", calls: [] });
  return reply;
}

export function argumentsOf(call: ToolCall): object | undefined {
  try {
    const parsed: unknown = JSON.parse(call.arguments || "{}");
    return typeof parsed === "object" && parsed !== null ? parsed : undefined;
  } catch {
    return undefined;
  }
}

async function answer(call: ToolCall, place: number, { workbench, signal, onTool }: LoopOptions): Promise<string> {
  const args = argumentsOf(call);
  if (place >= MAX_CALLS_A_ROUND) return `Not run: a round has at most ${MAX_CALLS_A_ROUND} calls.`;
  if (!args) return "Not run: the arguments are no JSON object.";
  onTool?.(call);
  const result = await workbench.callTool(call.name, args, signal);
  return result.length > MAX_RESULT_LENGTH ? `${result.slice(0, MAX_RESULT_LENGTH)}… (cut; ask for less)` : result;
}
