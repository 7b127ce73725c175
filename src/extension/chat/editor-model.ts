import * as vscode from "vscode";
import { throwIfCancelled } from "../../model/errors";
import type { ChatModel, ChatReply, ChatRequest, Message } from "../../assistant/chat";
import { argumentsOf } from "../../assistant/loop";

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
      // Some providers refuse the results of tools in a request that offers none.
      const response = await model.sendRequest(
        messages.map(tools.length > 0 ? editorMessage : plainMessage),
        options,
        cancellation.token,
      );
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
  return { name: model.name, destination: `through ${model.vendor}`, reply };
}

/** The API has no role for a system's message. */
function editorMessage(message: Message): vscode.LanguageModelChatMessage {
  const { User, Assistant } = vscode.LanguageModelChatMessage;
  const text = message.text ? [new vscode.LanguageModelTextPart(message.text)] : [];
  if (message.role === "tool") return User([new vscode.LanguageModelToolResultPart(message.callId, text)]);
  if (message.role !== "assistant") return User(text);
  return Assistant([
    ...text,
    ...message.calls.map((call) => new vscode.LanguageModelToolCallPart(call.id, call.name, argumentsOf(call) ?? {})),
  ]);
}

function plainMessage(message: Message): vscode.LanguageModelChatMessage {
  if (message.role !== "assistant")
    return vscode.LanguageModelChatMessage.User(
      message.role === "tool" ? `The tool answered: ${message.text}` : message.text,
    );
  return vscode.LanguageModelChatMessage.Assistant(
    [message.text, ...message.calls.map((call) => `I call ${call.name} with ${call.arguments}.`)].join("\n").trim(),
  );
}
