import { resolve } from "node:path";
import * as vscode from "vscode";
import { CallweaveError } from "../../model/errors";
import { asSent, failureEnvelope } from "../../tools/envelope";
import type { Envelope } from "../../tools/tool";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { signalOf } from "../workspace/progress";
import { FETCHES_TAG, TOOL_PREFIX } from "./tool-names";

type Input = Record<string, unknown>;

interface DeclaredTool {
  name: string;
  displayName: string;
  tags: string[];
}

async function callTool(
  engines: Engines,
  { name: prefixed, tags }: DeclaredTool,
  { repo, ...args }: Input,
  signal: AbortSignal,
): Promise<Envelope> {
  const name = prefixed.slice(TOOL_PREFIX.length);
  const { all } = engines;
  if (!all[0]) throw new CallweaveError("GRAPH_NOT_FOUND", "No folder is open in the editor.");
  const isNamed = ({ folder, root }: FolderEngine): boolean => folder.name === repo || root === resolve(String(repo));
  const engine = repo ? all.find(isNamed) : (engines.current ?? all[0]);
  if (!engine || tags.includes(FETCHES_TAG)) return all[0].ask("toolElsewhere", [name, { repo, ...args }], { signal });
  const envelope = await engine.ask("tool", [name, args], { signal });
  if (envelope.ok && !repo && all.length > 1) {
    const others = all.filter((other) => other !== engine).map(({ folder }) => folder.name);
    const warning = `This is for ${engine.folder.name}. Pass repo for ${others.join(" or ")}.`;
    envelope.meta.warnings.push(warning);
    envelope.text &&= `${envelope.text}\n! ${warning}`;
  }
  return envelope;
}

function languageModelTool(engines: Engines, tool: DeclaredTool): vscode.LanguageModelTool<Input> {
  return {
    prepareInvocation: () => ({
      invocationMessage: tool.displayName,
      confirmationMessages: tool.tags.includes(FETCHES_TAG)
        ? { title: tool.displayName, message: "This may download something and store it on this machine." }
        : undefined,
    }),
    async invoke({ input }, token) {
      const startedAt = performance.now();
      const envelope = await callTool(engines, tool, input, signalOf(token)).catch((error: unknown) =>
        failureEnvelope(error, startedAt),
      );
      return new vscode.LanguageModelToolResult([new vscode.LanguageModelTextPart(asSent(envelope))]);
    },
  };
}

/** The names come from the manifest, so the catalogue itself stays out of the extension host. */
export function registerLanguageModelTools(engines: Engines, context: vscode.ExtensionContext): vscode.Disposable {
  // Some editors built on VS Code leave this API out.
  if (typeof vscode.lm?.registerTool !== "function") return vscode.Disposable.from();
  const declared = context.extension.packageJSON.contributes.languageModelTools as DeclaredTool[];
  return vscode.Disposable.from(
    ...declared.map((tool) => vscode.lm.registerTool(tool.name, languageModelTool(engines, tool))),
  );
}
