import * as vscode from "vscode";
import type { SourcePlace } from "../../../webview/view-model";
import type { BaselineEntry } from "../../architecture/checks/baseline";
import { literalGlob } from "../../config/globs";
import { keepInsertion } from "../../config/keep-edit";
import type { Problem } from "../../editor-service/problems";
import { registerCommand, tell } from "../log";
import { showViewCommand } from "../views/graph-views";
import { positionOf } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";

/** The editor cuts a range off at the end of its line. */
const END_OF_LINE = 100_000;

/** Remembers its problem, because the editor hands the same object back when it asks for quick fixes. */
class ProblemDiagnostic extends vscode.Diagnostic {
  readonly #problem: Problem;

  constructor(engine: FolderEngine, problem: Problem) {
    const { place, message, severity, rule, related, dead } = problem;
    const range = new vscode.Range(
      positionOf(place),
      positionOf({ ...place, line: dead?.endLine ?? place.line, column: END_OF_LINE }),
    );
    // A hint is faded without a squiggle under all of its lines.
    super(
      range,
      message,
      vscode.DiagnosticSeverity[dead?.endLine ? "Hint" : severity === "error" ? "Error" : "Warning"],
    );
    if (dead?.endLine) this.tags = [vscode.DiagnosticTag.Unnecessary];
    const locate = (at: SourcePlace): vscode.Location => new vscode.Location(engine.uriOf(at.file), positionOf(at));
    this.#problem = problem;
    this.source = "Callweave";
    this.code = rule;
    this.relatedInformation = related.map((other) => ({ location: locate(other), message: other.message }));
  }

  quickFixes(engine: FolderEngine): vscode.CodeAction[] {
    const { view, baselineEntry, dead } = this.#problem;
    const commands = view ? [showViewCommand("Show in graph", engine, view)] : [];
    if (dead) {
      const args = [engine.uriOf(dead.configFile), dead.id];
      commands.push({ title: "Keep it", command: "callweave.keepDeadCode", arguments: args });
    }
    if (baselineEntry) {
      const args = [engine.folder.uri, baselineEntry];
      commands.push({ title: "Add to baseline", command: "callweave.addToBaseline", arguments: args });
    }
    const kind = vscode.CodeActionKind.QuickFix;
    return commands.map((command) => ({ title: command.title, kind, command, diagnostics: [this] }));
  }
}

async function keep(configuration: vscode.Uri, id: string): Promise<void> {
  const document = await vscode.workspace.openTextDocument(configuration);
  const insertion = keepInsertion(document.getText(), id.includes("::") ? id : literalGlob(id));
  if (!insertion)
    return tell(
      "Warning",
      `Add "${id}" to checks.dead_code.keep in ${vscode.workspace.asRelativePath(configuration)}.`,
    );
  const edit = new vscode.WorkspaceEdit();
  edit.insert(configuration, document.positionAt(insertion.offset), insertion.text);
  await vscode.workspace.applyEdit(edit);
  await document.save();
}

/** Shows what `callweave check` would report, and the configuration's own errors, in the Problems panel. */
export function registerProblems(engines: Engines): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection("callweave");
  const shown = new WeakMap<FolderEngine, { files: string[]; checking?: AbortController }>();

  async function check(engine: FolderEngine): Promise<void> {
    const entry = shown.get(engine) ?? { files: [] };
    shown.set(engine, entry);
    entry.checking?.abort();
    const { signal } = (entry.checking = new AbortController());
    const problems = engine.state.is === "ready" ? await engine.ask("problems", [], { signal }) : [];
    if (signal.aborted) return;
    // An entry without diagnostics clears its file, and later entries for the file add up.
    collection.set([
      ...[...new Set([...entry.files, ...problems.map(({ place }) => place.file)])].map(
        (file): [vscode.Uri, undefined] => [engine.uriOf(file), undefined],
      ),
      ...problems.map((problem): [vscode.Uri, vscode.Diagnostic[]] => [
        engine.uriOf(problem.place.file),
        [new ProblemDiagnostic(engine, problem)],
      ]),
    ]);
    entry.files = problems.map(({ place }) => place.file);
  }

  const quickFixes: vscode.CodeActionProvider = {
    provideCodeActions({ uri }, _range, { diagnostics }) {
      const engine = engines.holding(uri);
      return (
        engine && diagnostics.flatMap((each) => (each instanceof ProblemDiagnostic ? each.quickFixes(engine) : []))
      );
    },
  };

  return vscode.Disposable.from(
    collection,
    engines.afterEachChange(check),
    vscode.languages.registerCodeActionsProvider({ scheme: "file" }, quickFixes, {
      providedCodeActionKinds: [vscode.CodeActionKind.QuickFix],
    }),
    registerCommand("keepDeadCode", keep),
    registerCommand("addToBaseline", async (folder: vscode.Uri, entry: BaselineEntry) => {
      const engine = await engines.choose(folder);
      const file = await engine.ask("addToBaseline", [entry]);
      await engine.update([file]);
      tell("Information", `Added to ${file}. Commit it so that callweave check accepts this too.`);
    }),
  );
}
