import * as vscode from "vscode";
import { messageOf } from "../../model/errors";
import { counted, describeProgress, formatNumber } from "../../model/wording";
import type { EmbedSummary } from "../../search/embeddings/embed-project";
import { isCancellation, plain, registerCommand, tell } from "../log";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { signalOf } from "../workspace/progress";

function setting(name: "model" | "endpoint"): string | undefined {
  const usual = process.env[`CALLWEAVE_EMBED_${name.toUpperCase()}`];
  return vscode.workspace.getConfiguration("callweave.embeddings").get<string>(name) || usual || undefined;
}

/** Nothing is downloaded or sent before the user has read what. */
async function agrees({ folder }: FolderEngine): Promise<boolean> {
  const [model, endpoint] = [setting("model"), setting("endpoint")];
  const what = endpoint
    ? `The start of each function and class, and later your searches, will be sent to ${endpoint}.`
    : `${model ?? "The model all-MiniLM-L6-v2 (23 MB)"} is downloaded from Hugging Face, unless it is on this machine already. It runs here, and your code is sent nowhere.`;
  const detail = plain(`${what} You can cancel at any time, and go on later.`);
  const question = plain(`Build embeddings, to search ${folder.name} by meaning?`);
  return (await vscode.window.showInformationMessage(question, { modal: true, detail }, "Build")) !== undefined;
}

function embedWithProgress(engine: FolderEngine, rebuild: boolean): Thenable<EmbedSummary> {
  const title = plain(`Callweave: embeddings of ${engine.folder.name}`);
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  return vscode.window.withProgress(options, (bar, token) => {
    let shownPercent = 0;
    return engine.ask("embed", [{ model: setting("model"), rebuild }], {
      signal: signalOf(token),
      onProgress(progress) {
        const { phase, done = 0, total } = progress;
        // The bar cannot go back, so the download that comes first is shown in words alone.
        const percent = phase === "Embedding" && total ? (100 * done) / total : shownPercent;
        bar.report({ message: describeProgress(progress), increment: percent - shownPercent || undefined });
        shownPercent = percent;
      },
    });
  });
}

async function build(engine: FolderEngine, rebuild: boolean): Promise<void> {
  try {
    const { symbols, embedded } = await embedWithProgress(engine, rebuild);
    tell("Information", `Embedded ${counted(embedded, "symbol")}; ${formatNumber(symbols - embedded)} unchanged.`, {
      Search: () => vscode.commands.executeCommand("callweave.search"),
    });
  } catch (error) {
    if (isCancellation(error)) {
      return tell("Information", "Embedding was stopped. What was done is kept.", {
        "Go On": () => build(engine, false),
      });
    }
    const [cause, advice] = messageOf(error).split(" Run `callweave embed --rebuild`");
    if (advice === undefined) throw error;
    tell("Warning", cause!, { "Replace Them": async () => (await agrees(engine)) && build(engine, true) });
  }
}

/** Search by meaning is off until this is run. Later runs embed only what changed. */
export function registerBuildEmbeddings(engines: Engines): vscode.Disposable {
  return registerCommand("buildEmbeddings", async (uri?: vscode.Uri) => {
    const engine = await engines.choose(uri);
    if ((await engine.ask("embeddings", [])) || (await agrees(engine))) await build(engine, false);
  });
}
