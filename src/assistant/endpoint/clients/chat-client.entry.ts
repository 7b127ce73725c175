import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { MakeClient } from "./client";

/** The library files a thought signature under the provider's name, and sends back only those filed under Google's. */
export const makeClient: MakeClient = (name, connection) =>
  createOpenAICompatible({ ...connection, name: "google" }).chatModel(name);
