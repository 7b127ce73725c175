import assert from "node:assert/strict";
import * as vscode from "vscode";
import { eventually } from "../support/eventually";
import { diagnosticsOf, extension, folder, read, uriOf, useScratchFiles } from "../support/in-editor";

const MONEY = "shop/shop/money.py";
const CONFIG = "shop/.callweave.toml";

function onlyDiagnostic(path: string): Promise<vscode.Diagnostic> {
  return eventually(() => {
    assert.equal(diagnosticsOf(path).length, 1);
    return diagnosticsOf(path)[0]!;
  });
}

describe("problems", () => {
  const write = useScratchFiles();
  before(extension);

  it("show a violation with its other end, until a quick fix adds it to the baseline", async () => {
    write("shop/.callweave-baseline.json", undefined);
    write(MONEY, `${read(MONEY)}from shop.views import checkout\n`);
    const { range, severity, relatedInformation } = await onlyDiagnostic(MONEY);
    assert.deepEqual([range.start.line + 1, severity], [8, vscode.DiagnosticSeverity.Error]);
    assert.equal(relatedInformation?.[0]?.location.uri.path, uriOf("shop/shop/views.py").path);

    const { uri } = await vscode.workspace.openTextDocument(uriOf(MONEY));
    const fixes = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      "vscode.executeCodeActionProvider",
      uri,
      range,
      "quickfix",
    );
    const { command } = fixes.find(({ title }) => title === "Add to baseline")!;
    await vscode.commands.executeCommand(command!.command, ...command!.arguments!);
    await eventually(() => assert.deepEqual(diagnosticsOf(MONEY), []));

    assert.match(read("shop/.callweave-baseline.json"), /shop\/views\.py/);
    write("shop/.callweave-baseline.json", undefined);
    await onlyDiagnostic(MONEY);
  });

  it("fade dead code, until a quick fix keeps it", async () => {
    const old = "shop/shop/_old.py";
    write(CONFIG, "[checks.dead_code]\n");
    write(old, "def old():\n    return 1\n");
    const { range, tags } = await onlyDiagnostic(old);
    assert.deepEqual([range.end.line + 1, tags], [2, [vscode.DiagnosticTag.Unnecessary]]);
    const { uri } = await vscode.workspace.openTextDocument(uriOf(old));
    const fixes = await vscode.commands.executeCommand<vscode.CodeAction[]>(
      "vscode.executeCodeActionProvider",
      uri,
      range,
      "quickfix",
    );
    const { command } = fixes.find(({ title }) => title === "Keep it")!;
    await vscode.commands.executeCommand(command!.command, ...command!.arguments!);
    await eventually(() => assert.deepEqual(diagnosticsOf(old), []));
    assert.match(read(CONFIG), /keep = \["shop\/_old\.py"\]/);
  });

  it("show a wrong value of the configuration on its line", async () => {
    write(CONFIG, "[checks.complexity]\nenabled = true\nmax = 'many'\n");
    const { range, message } = await onlyDiagnostic(CONFIG);
    assert.equal(range.start.line + 1, 3);
    assert.match(message, /checks\.complexity\.max/);
  });

  it("show the findings of the other checks", async () => {
    write(CONFIG, '[checks.cycles]\nseverity = "warning"\n');
    const { severity, code } = await onlyDiagnostic("shop/shop/orders.py");
    assert.deepEqual([severity, code], [vscode.DiagnosticSeverity.Warning, "cycles"]);
  });
});

describe("Suggest Layers", () => {
  const write = useScratchFiles();

  async function suggest(): Promise<vscode.TextDocument> {
    // The editor's copy of a file follows the disk after a while.
    const configuration = await vscode.workspace.openTextDocument(uriOf(CONFIG));
    await eventually(() => assert.equal(configuration.getText(), read(CONFIG)));
    await vscode.commands.executeCommand("callweave.suggestLayers", folder("shop").uri);
    return vscode.window.activeTextEditor!.document;
  }

  it("adds an unsaved draft to a configuration that has no layers", async () => {
    write(CONFIG, '[project]\nname = "shop"\n');
    const document = await suggest();
    assert.match(document.getText(), /name = "shop"\n[^]*\[checks\.layering\][^]*patterns/);
    assert.deepEqual([document.uri.path, document.isDirty], [uriOf(CONFIG).path, true]);
  });

  it("leaves layers that are there alone, and opens the draft by itself", async () => {
    const document = await suggest();
    assert.equal(document.isUntitled, true);
    assert.match(document.getText(), /\[checks\.layering\]/);
  });
});
