/** A request as the client library takes it. */
import type { LanguageModelV3CallOptions, LanguageModelV3Message } from "@ai-sdk/provider";
import type { ChatRequest, Message } from "../chat";
import type { ModelApi } from "./address";

export interface Dialect {
  api: ModelApi;
  /** Set once a server has said that the model cannot both reason and call tools over chat completions. */
  reasoning?: "on" | "off";
}

export function callOptions({ api, reasoning }: Dialect, request: ChatRequest): LanguageModelV3CallOptions {
  const { messages, tools, replyTokens } = request;
  const declared = tools.map(({ name, description, inputSchema }) => ({
    ...{ type: "function" as const, name, description, inputSchema },
    // Unless told otherwise, the Responses API makes every optional argument a required one.
    ...(api === "responses" && { strict: false }),
  }));
  return {
    prompt: messages.map(promptMessage),
    ...(declared.length > 0 && { tools: declared }),
    // Anthropic demands a limit and counts it against the context. The others disagree on what to call one.
    ...(api === "anthropic" && { maxOutputTokens: replyTokens }),
    providerOptions: {
      // OpenAI would otherwise keep the conversation, with the code in it.
      openai: { store: false, ...(reasoning === "on" && { forceReasoning: true }) },
      anthropic: { toolStreaming: false },
      openaiCompatible: reasoning === "off" && declared.length > 0 ? { reasoningEffort: "none" } : {},
    },
    includeRawChunks: true,
  };
}

function promptMessage(message: Message): LanguageModelV3Message {
  switch (message.role) {
    case "system":
      return { role: "system", content: message.text };
    case "user":
      return { role: "user", content: [{ type: "text", text: message.text }] };
    case "assistant":
      return message.verbatim as LanguageModelV3Message;
    case "tool": {
      const { call, text: value } = message;
      const output = { type: "text" as const, value };
      return { role: "tool", content: [{ type: "tool-result", toolCallId: call.id, toolName: call.name, output }] };
    }
  }
}
