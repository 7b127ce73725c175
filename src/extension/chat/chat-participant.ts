import * as vscode from "vscode";
import { messageOf } from "../../model/errors";
import { shortened } from "../../model/wording";
import { assetPath } from "../../platform/assets";
import { ask, type EarlierTurn } from "../../assistant/ask";
import { ModelFailure } from "../../assistant/chat";
import { inert } from "../../assistant/markdown";
import { isCancellation } from "../log";
import type { Engines } from "../workspace/engines";
import { signalOf } from "../workspace/progress";
import { requireTrust } from "../workspace/trust";
import { type Models, workbenchOf } from "./models";

const TURNS_KEPT = 8;

/** Answers `@callweave`. */
export function chatHandler(engines: Engines, models: Models): vscode.ChatRequestHandler {
  return async ({ prompt, model: offered }, { history }, stream, token) => {
    try {
      requireTrust("A question sends this folder's code to a model");
      const engine = await engines.choose();
      const model = (await models.choose("question", offered))!;
      await engine.update();
      await ask(prompt, {
        ...{ model, workbench: workbenchOf(engine), rounds: models.rounds, signal: signalOf(token) },
        history: history.slice(-TURNS_KEPT).map(earlierMessage),
        onTool: (call) => stream.progress(inert(shortened(`${call.name} ${call.arguments}`, 120))),
        onWait: (reason) => stream.progress(inert(reason)),
        onPiece({ text, citation }) {
          // Links and images of the model's own could carry code off in their addresses.
          if (!citation?.exists)
            return stream.markdown(
              text.replaceAll("](", "]\u200b(").replaceAll("]:", "]\u200b:") + (citation ? " (no such line)" : ""),
            );
          stream.anchor(
            new vscode.Location(engine.uriOf(citation.file), new vscode.Position(citation.line - 1, 0)),
            text.replaceAll("`", ""),
          );
        },
      });
      return {};
    } catch (error) {
      if (error instanceof ModelFailure && error.kind === "key")
        stream.button({ title: "Set the Key", command: "callweave.setModelKey" });
      return isCancellation(error) ? {} : { errorDetails: { message: inert(messageOf(error)) } };
    }
  };
}

export function registerChatParticipant(handler: vscode.ChatRequestHandler): vscode.Disposable {
  // Some editors built on VS Code leave this API out.
  if (typeof vscode.chat?.createChatParticipant !== "function") return vscode.Disposable.from();
  const participant = vscode.chat.createChatParticipant("callweave.chat", handler);
  participant.iconPath = vscode.Uri.file(assetPath("media", "icon.png"));
  return participant;
}

function earlierMessage(turn: vscode.ChatRequestTurn | vscode.ChatResponseTurn): EarlierTurn {
  if ("prompt" in turn) return { role: "user", text: turn.prompt };
  const parts = turn.response.map((part) =>
    part instanceof vscode.ChatResponseMarkdownPart
      ? part.value.value
      : part instanceof vscode.ChatResponseAnchorPart
        ? part.title
        : "",
  );
  return { role: "assistant", text: parts.join("") };
}
