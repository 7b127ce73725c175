import { createAnthropic } from "@ai-sdk/anthropic";
import type { MakeClient } from "./client";

export const makeClient: MakeClient = (name, connection) => createAnthropic(connection).messages(name);
