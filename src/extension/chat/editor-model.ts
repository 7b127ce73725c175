import * as vscode from "vscode";
import { throwIfCancelled } from "../../model/errors";
import { argumentsOf, type ChatModel, type ChatReply, type ChatRequest, type Message } from "../../assistant/chat";

/** A model of VS Code's language model API. */
export function editorModel(model: vscode.LanguageModelChat): ChatModel {
  async function reply({ messages, tools, signal, onText }: ChatRequest): Promise<ChatReply> {
    const cancellation = new vscode.CancellationTokenSource();
    const cancel = (): void => cancellation.cancel();
    signal?.addEventListener("abort", cancel);
    const answer: ChatReply = { text: "", calls: [], isCutOff: false };
    try {
      const options = {
        tools: [...tools],
        justification: "Callweave reviews your changes and answers your questions with it.",
      };
      const response = await model.sendRequest(messages.map(editorMessage), options, cancellation.token);
      for await (const part of response.stream) {
        if (part instanceof vscode.LanguageModelToolCallPart)
          answer.calls.push({ id: part.callId, name: part.name, arguments: JSON.stringify(part.input) });
        if (!(part instanceof vscode.LanguageModelTextPart)) continue;
        answer.text += part.value;
        onText?.(part.value);
      }
    } finally {
      signal?.removeEventListener("abort", cancel);
      cancellation.dispose();
      throwIfCancelled(signal);
    }
    return answer;
  }
  return {
    name: model.name,
    destination: `through ${model.vendor}`,
    contextTokens: async () => model.maxInputTokens || undefined,
    reply,
  };
}

/** The API has no role for a system's message. */
function editorMessage(message: Message): vscode.LanguageModelChatMessage {
  const { User, Assistant } = vscode.LanguageModelChatMessage;
  const text = message.text ? [new vscode.LanguageModelTextPart(message.text)] : [];
  if (message.role === "tool") return User([new vscode.LanguageModelToolResultPart(message.call.id, text)]);
  if (message.role !== "assistant") return User(text);
  return Assistant([
    ...text,
    ...message.calls.map((call) => new vscode.LanguageModelToolCallPart(call.id, call.name, argumentsOf(call) ?? {})),
  ]);
}
