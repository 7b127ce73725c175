import { createOpenAI } from "@ai-sdk/openai";
import type { MakeClient } from "./client";

export const makeClient: MakeClient = (name, connection) => createOpenAI(connection).responses(name);
