/** What the loop needs of a model, whoever serves it. */
import { isTable } from "../config/settings";
import { CallweaveError } from "../model/errors";

export interface ToolCall {
  id: string;
  name: string;
  /** JSON as the model wrote it, which may be broken. */
  arguments: string;
}

export type Message =
  | { role: "system" | "user"; text: string }
  | ({ role: "assistant" } & Pick<ChatReply, "text" | "calls" | "verbatim">)
  | { role: "tool"; text: string; call: ToolCall };

export interface ToolDescription {
  name: string;
  description: string;
  inputSchema: object;
}

export interface Waiting {
  signal?: AbortSignal;
  /** Says why an answer is late. */
  onWait?: (reason: string) => void;
}

export interface ChatRequest extends Waiting {
  messages: readonly Message[];
  tools: readonly ToolDescription[];
  /** The room that the context has left for the reply, where that is known. */
  replyTokens?: number;
  onText?: (text: string) => void;
}

export interface ChatReply {
  text: string;
  calls: ToolCall[];
  /** The model ran out of room before it had finished. */
  isCutOff: boolean;
  reasoning?: string;
  /** The turn as its server wants it back. Only the model that made it reads it. */
  verbatim?: unknown;
}

export interface ChatModel {
  name: string;
  /** Where the text goes, in words for the user. */
  destination: string;
  /** Undefined where nobody has said. */
  contextTokens(waiting: Waiting): Promise<number | undefined>;
  reply(request: ChatRequest): Promise<ChatReply>;
}

/** What is to blame, so that a face can offer the way to mend it. */
export const FAILURE_KINDS = ["key", "context", "silence", "settings", "server"] as const;
export type FailureKind = (typeof FAILURE_KINDS)[number];

export class ModelFailure extends CallweaveError {
  /** @param contextTokens the size of the context, where the server named it */
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly contextTokens?: number,
  ) {
    super(kind === "silence" ? "TIMEOUT" : "ENVIRONMENT", message);
  }
}

/** One repository, as a model may see it. */
export interface Workbench {
  tools(): Promise<ToolDescription[]>;
  /** Returns the envelope as JSON. A failure is an answer too. */
  callTool(name: string, args: unknown, signal?: AbortSignal): Promise<string>;
  /** Undefined for all but an indexed file. */
  linesOf(file: string): Promise<string[] | undefined>;
}

export const DEFAULT_ROUNDS = 6;

export function disclosure(model: ChatModel, what: "review" | "question"): string {
  const first = what === "review" ? "The diff of your source files, the repository's guidelines" : "Your question";
  return `${first}, and the indexed code and git history that the model asks for, are sent to ${model.name} ${model.destination}.`;
}

/** Undefined unless they are a JSON object. */
export function argumentsOf(call: ToolCall): object | undefined {
  try {
    const parsed: unknown = JSON.parse(call.arguments || "{}");
    return isTable(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}
