import * as vscode from "vscode";
import { CallweaveError } from "../../model/errors";
import { type ChatModel, disclosure, type FailureKind, type Workbench } from "../../assistant/chat";
import { endpointModel } from "../../assistant/endpoint/endpoint-model";
import { withoutIcons } from "../log";
import type { FolderEngine } from "../workspace/folder-engine";
import { editorFetch } from "./editor-fetch";
import { editorModel } from "./editor-model";

const AGREED = "agreedModels";

/** The settings have machine scope, so a repository cannot choose where its reader's code and key go. */
function setting<T>(name: string): T | undefined {
  return vscode.workspace.getConfiguration("callweave.model").get<T>(name);
}

/** A key is kept for its endpoint, so that another endpoint never gets it. */
function secretName(endpoint: string): string {
  return `modelKey ${endpoint}`;
}

export function workbenchOf(engine: FolderEngine): Workbench {
  return {
    tools: () => engine.ask("modelTools", []),
    callTool: (name, args, signal) => engine.ask("modelTool", [name, args], { signal }),
    linesOf: (file) => engine.ask("linesOf", [file]),
  };
}

/** Finds the model that the user has chosen, and has them agree to what it is sent. */
export class Models {
  constructor(private readonly context: vscode.ExtensionContext) {}

  get rounds(): number | undefined {
    return setting<number>("rounds");
  }

  /** Undefined when there is none, or the user wants none. @param offered the model that the chat view has chosen */
  async choose(use: "review" | "question", offered?: vscode.LanguageModelChat): Promise<ChatModel | undefined> {
    const model = await this.find(offered);
    if (!model) return undefined;
    const [agreed, message] = [this.context.globalState.get<string[]>(AGREED, []), disclosure(model, use)];
    if (agreed.includes(message)) return model;
    const alone = use === "review" ? ["Use the Graph Alone"] : [];
    const choice = await vscode.window.showInformationMessage(
      "Send code to a model?",
      { modal: true, detail: message },
      "Send",
      ...alone,
    );
    if (!choice) throw new CallweaveError("CANCELLED", "Cancelled.");
    if (choice !== "Send") return undefined;
    await this.context.globalState.update(AGREED, [...agreed, message]);
    return model;
  }

  /** Says whether a key was given. */
  async askForKey(): Promise<boolean> {
    const endpoint = setting<string>("endpoint");
    if (!endpoint)
      throw new CallweaveError("ENVIRONMENT", "A key is kept for an endpoint. Set callweave.model.endpoint first.");
    const key = await vscode.window.showInputBox({
      prompt: `The key for ${endpoint}. Leave it empty to forget the key.`,
      password: true,
      ignoreFocusOut: true,
    });
    if (key?.trim()) await this.context.secrets.store(secretName(endpoint), key.trim());
    else if (key !== undefined) await this.context.secrets.delete(secretName(endpoint));
    return Boolean(key?.trim());
  }

  /** The buttons for a message about a model's failure. */
  remedies(kind: FailureKind, again: () => unknown): Record<string, () => unknown> {
    const openSettings = (): unknown =>
      vscode.commands.executeCommand("workbench.action.openSettings", "callweave.model");
    if (kind === "key") return { "Set the Key": async () => (await this.askForKey()) && again() };
    return kind === "server" ? { "Try Again": again } : { "Open Settings": openSettings, "Try Again": again };
  }

  private async find(offered: vscode.LanguageModelChat | undefined): Promise<ChatModel | undefined> {
    const [endpoint, name = ""] = [setting<string>("endpoint"), setting<string>("name")];
    if (endpoint) {
      if (!name) throw new CallweaveError("ENVIRONMENT", "An endpoint needs a model. Set callweave.model.name.");
      const key = (await this.context.secrets.get(secretName(endpoint))) ?? process.env.CALLWEAVE_MODEL_API_KEY?.trim();
      return endpointModel({
        endpoint,
        name,
        key,
        api: setting<string>("api"),
        timeoutSeconds: setting<number>("timeoutSeconds"),
        contextTokens: setting<number>("contextTokens"),
        fetch: editorFetch,
      });
    }
    if (offered) return editorModel(offered);
    // Some editors built on VS Code leave this API out.
    const all = (await vscode.lm?.selectChatModels?.()) ?? [];
    const named =
      all.find((each) => [each.id, each.name, each.family].includes(name)) ?? (all.length === 1 ? all[0] : undefined);
    if (named || all.length === 0) return named && editorModel(named);
    const items = all.map((model) => ({
      label: withoutIcons(model.name),
      description: withoutIcons(model.vendor),
      model,
    }));
    const choice = await vscode.window.showQuickPick([...items, { label: "The graph alone", model: undefined }], {
      placeHolder: "Review with… (callweave.model.name keeps a choice)",
    });
    if (!choice) throw new CallweaveError("CANCELLED", "Cancelled.");
    return choice.model && editorModel(choice.model);
  }
}
