import * as vscode from "vscode";
import { registerCommand, withoutIcons } from "../log";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { requireTrust } from "../workspace/trust";

export async function askForRevision(engine: FolderEngine): Promise<string | undefined> {
  const branches = await engine.ask("branches", []);
  const items = [
    { label: "$(git-commit) The last commit", description: "only what is not committed yet", revision: "HEAD" },
    ...branches.map(({ name, subject }) => ({
      label: `$(git-branch) ${withoutIcons(name)}`,
      description: withoutIcons(subject),
      revision: name,
    })),
    { label: "$(edit) A tag or a commit...", revision: undefined, alwaysShow: true },
  ];
  const placeHolder = `Compare with where this branch left another. Now: ${engine.base ?? "the last commit"}`;
  const choice = await vscode.window.showQuickPick(items, { placeHolder });
  if (!choice) return undefined;
  return (
    choice.revision ??
    (await vscode.window.showInputBox({ prompt: "A tag, a commit id, or a revision such as HEAD~3" }))?.trim()
  );
}

/** Sets what "my changes" are compared with. */
export function registerChooseBase(engines: Engines): vscode.Disposable {
  return registerCommand("chooseBase", async (uri?: vscode.Uri, given?: unknown) => {
    requireTrust("Comparing runs git in this folder");
    const engine = await engines.choose(uri);
    const revision = typeof given === "string" ? given : await askForRevision(engine);
    if (!revision) return;
    if (revision !== "HEAD") await engine.ask("checkRevision", [revision]);
    await engine.chooseBase(revision);
  });
}
