/** A bundle of its own, so that only a request to a model pays for parsing these libraries. */
import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { LanguageModelV3 } from "@ai-sdk/provider";
import type { ModelApi } from "./address";

/** The URL and the key are always given, or a client would take its maker's, or those in the environment. */
export interface Connection {
  baseURL: string;
  apiKey: string;
  headers: Record<string, string>;
  fetch: typeof fetch;
}

export function languageModel(api: ModelApi, name: string, connection: Connection): LanguageModelV3 {
  if (api === "anthropic") return createAnthropic(connection).messages(name);
  if (api === "responses") return createOpenAI(connection).responses(name);
  // It files a thought signature under the provider's name, and sends back only those filed under Google's.
  return createOpenAICompatible({ ...connection, name: "google" }).chatModel(name);
}
