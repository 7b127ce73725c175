/** What the loop needs of a model, whoever serves it. */
export interface ToolCall {
  id: string;
  name: string;
  /** JSON as the model wrote it, which may be broken. */
  arguments: string;
}

export type Message =
  | { role: "system" | "user"; text: string }
  | { role: "assistant"; text: string; calls: ToolCall[] }
  | { role: "tool"; text: string; callId: string };

export interface ToolDescription {
  name: string;
  description: string;
  inputSchema: object;
}

export interface ChatRequest {
  messages: readonly Message[];
  tools: readonly ToolDescription[];
  signal?: AbortSignal;
  onText?: (text: string) => void;
}

export interface ChatReply {
  text: string;
  calls: ToolCall[];
  /** The model ran out of room before it had finished. */
  isCutOff: boolean;
}

export interface ChatModel {
  name: string;
  /** Where the text goes, in words for the user. */
  destination: string;
  reply(request: ChatRequest): Promise<ChatReply>;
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
