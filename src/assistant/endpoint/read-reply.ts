import type {
  JSONObject,
  LanguageModelV3Message,
  LanguageModelV3ReasoningPart,
  LanguageModelV3StreamPart,
  LanguageModelV3TextPart,
  LanguageModelV3ToolCallPart,
  SharedV3ProviderMetadata,
} from "@ai-sdk/provider";
import { argumentsOf, type ChatReply, type ToolCall } from "../chat";
import type { ModelApi } from "./address";

/** In characters. A model that repeats itself without end is stopped here. */
const MAX_REPLY_LENGTH = 60_000;
const MAX_REASONING_LENGTH = 400_000;

type Prose = LanguageModelV3TextPart | LanguageModelV3ReasoningPart;

export interface ReplyListener {
  /** The server has sent something. */
  onSign(): void;
  onText(text: string): void;
}

/** Gathers a streamed reply, with the signatures and reasoning that its server wants back in the next request. */
export async function readReply(
  stream: ReadableStream<LanguageModelV3StreamPart>,
  api: ModelApi,
  { onSign, onText }: ReplyListener,
): Promise<ChatReply> {
  const content: (Prose | LanguageModelV3ToolCallPart)[] = [];
  const open = new Map<string, Prose>();
  const calls: ToolCall[] = [];
  const chatReasoning: ChatReasoning = {};
  let [text, reasoning, argumentsLength, isCutOff] = ["", "", 0, true];

  function extend(type: Prose["type"], id: string, more: string, metadata?: SharedV3ProviderMetadata): void {
    const key = `${type} ${id}`;
    if (!open.has(key)) content.push(open.set(key, { type, text: "" }).get(key)!);
    const prose = open.get(key)!;
    prose.text += more;
    for (const [provider, fields] of Object.entries(metadata ?? {}))
      (prose.providerOptions ??= {})[provider] = { ...prose.providerOptions[provider], ...fields };
  }

  for await (const part of stream) {
    onSign();
    if (part.type === "text-delta") {
      extend("text", part.id, part.delta, part.providerMetadata);
      text += part.delta;
      onText(part.delta);
    } else if (part.type === "reasoning-delta") {
      extend("reasoning", part.id, part.delta, part.providerMetadata);
      reasoning += part.delta;
    } else if (part.type === "text-start" || part.type === "text-end") {
      extend("text", part.id, "", part.providerMetadata);
    } else if (part.type === "reasoning-start" || part.type === "reasoning-end") {
      extend("reasoning", part.id, "", part.providerMetadata);
    } else if (part.type === "tool-call") {
      const { toolCallId, toolName, providerMetadata: providerOptions } = part;
      calls.push({ id: toolCallId, name: toolName, arguments: part.input });
      // Servers refuse a conversation that holds broken JSON.
      const input = argumentsOf(calls.at(-1)!) ?? {};
      content.push({ type: "tool-call", toolCallId, toolName, input, providerOptions });
    } else if (part.type === "tool-input-delta") argumentsLength += part.delta.length;
    else if (part.type === "raw" && api === "chat") noteReasoning(chatReasoning, part.rawValue);
    else if (part.type === "finish") isCutOff = ["length", "error"].includes(part.finishReason.unified);
    // What came before a stream stopped short is still of use.
    else if (part.type === "error" && !(isUnfinished(part.error) && content.length + argumentsLength > 0))
      throw part.error;
    if (text.length + argumentsLength > MAX_REPLY_LENGTH || reasoning.length > MAX_REASONING_LENGTH) break;
  }
  const verbatim: LanguageModelV3Message = {
    role: "assistant",
    content: content.filter((part) =>
      part.type === "text" ? part.text.trim() !== "" : part.type === "tool-call" || api !== "chat",
    ),
    providerOptions: { openaiCompatible: chatReasoning },
  };
  return { text, calls, isCutOff, reasoning, verbatim };
}

export function isUnfinished(error: unknown): boolean {
  return error instanceof Error && /without a finish reason/.test(error.message);
}

type ChatReasoning = { reasoning_content?: string; reasoning_details?: JSONObject[] };

/**
 * The library would send all reasoning back as `reasoning_content`. DeepSeek demands that field, even when it is empty,
 * OpenRouter wants its `reasoning_details`, and Groq refuses both. So each server gets the field that it sent.
 */
function noteReasoning(all: ChatReasoning, chunk: unknown): void {
  const delta = (chunk as { choices?: { delta?: ChatReasoning }[] } | undefined)?.choices?.[0]?.delta;
  if (typeof delta?.reasoning_content === "string")
    all.reasoning_content = (all.reasoning_content ?? "") + delta.reasoning_content;
  for (const piece of Array.isArray(delta?.reasoning_details) ? delta.reasoning_details : []) {
    const last = (all.reasoning_details ??= []).at(-1);
    if (piece.type === "reasoning.text" && last?.type === piece.type && last.index === piece.index)
      Object.assign(last, piece, { text: `${last.text ?? ""}${piece.text ?? ""}` });
    else all.reasoning_details.push(piece);
  }
}
