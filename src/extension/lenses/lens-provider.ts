import * as vscode from "vscode";
import { describeTestCount } from "../../graph/test-wording";
import { describeUnsure } from "../../model/unsure";
import { counted, formatNumber } from "../../model/wording";
import type { Lens } from "../../editor-service/lenses";
import { logFailure, registerCommand, tell, withoutIcons } from "../log";
import { goToUnsure } from "../navigation/unsure-places";
import { chooseSymbol, goToCode, positionOf, type SymbolArgument, symbolArgument } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import { SOURCE_FILES } from "../workspace/languages";
import { cellAt } from "../workspace/notebooks";

/** A zero is left out, since a browser or a test may well make a request that no source spells. */
function routeParts({ titles, clients, tests }: NonNullable<Lens["routes"]>, isTraced: boolean): string[] {
  const title = withoutIcons(titles[0]!) + (titles.length > 1 ? ` and ${titles.length - 1} more` : "");
  return [
    title,
    ...(clients > 0 ? [counted(clients, "client")] : []),
    ...(tests > 0 && !isTraced ? [counted(tests, "test")] : []),
  ];
}

function commandsOf(
  { staticCallers, routes, unsure, runtime }: Lens,
  shown: string[],
  target: SymbolArgument,
): vscode.Command[] {
  const parts = !shown.includes("static")
    ? []
    : [
        ...(routes ? routeParts(routes, runtime !== undefined) : []),
        ...(routes?.onlyCalledSo ? [] : [counted(staticCallers, "static caller")]),
      ];
  const stale = runtime?.stale && shown.includes("runtime");
  // At run time a handler's caller is whatever passed the request on, which tells nothing.
  const isServed = routes?.onlyCalledSo && parts.length > 0 && !stale;
  if (runtime && shown.includes("runtime") && !isServed && !(runtime.unknown && runtime.callers === 0)) {
    const calls = runtime.calls > 0 ? `, ${counted(runtime.calls, "call")}` : "";
    parts.push(
      `${runtime.unknown ? "at least " : ""}${counted(runtime.callers, "runtime caller")}${calls}${stale ? " (stale)" : ""}`,
    );
  }
  const tooltip = stale ? "Show callers. The code changed after these calls were traced." : "Show callers";
  const commands = parts.length > 0 ? [{ title: parts.join(" · "), tooltip, command: "callweave.showCallers" }] : [];
  if (unsure && commands.length > 0)
    commands.push({
      title: `${formatNumber(unsure)} unsure`,
      tooltip: describeUnsure(unsure),
      command: "callweave.goToUnsure",
    });
  if (runtime && shown.includes("tests")) {
    const { tests: count, unknown } = runtime;
    const tooltip = count > 0 ? "Go to a test that ran this" : "Tests that were not traced may run this";
    const command = count > 0 || unknown ? "callweave.goToTests" : "";
    commands.push({ title: describeTestCount({ count, unknown }), tooltip, command });
  }
  return commands.map((command) => ({ ...command, arguments: [target] }));
}

export function registerLenses(engines: Engines): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();

  async function provideCodeLenses(document: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const settings = vscode.workspace.getConfiguration("callweave.lenses", document);
    const located = engines.locate(document.uri);
    // The editor shows no provider's lenses until all have answered, so this must not wait for the first index.
    if (located?.engine.state.is !== "ready" || !settings.get("enabled")) return [];
    const { engine, file } = located;
    try {
      return (await engine.ask("lenses", [file, document.getText(), cellAt(document.uri)?.index])).flatMap((lens) => {
        const range = new vscode.Range(positionOf(lens), positionOf(lens));
        const commands = commandsOf(lens, settings.get("show", []), symbolArgument(engine, lens.symbol));
        return commands.map((command) => new vscode.CodeLens(range, command));
      });
    } catch (error) {
      logFailure(error);
      return [];
    }
  }

  return vscode.Disposable.from(
    changed,
    vscode.languages.registerCodeLensProvider(SOURCE_FILES, {
      provideCodeLenses,
      onDidChangeCodeLenses: changed.event,
    }),
    engines.onDidChangeGraph(() => changed.fire()),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("callweave") && changed.fire()),
    registerCommand("goToUnsure", async (argument?: SymbolArgument) => {
      const { engine, symbol } = await chooseSymbol(engines, argument);
      await goToUnsure(engine, await engine.ask("unsureFor", [symbol]));
    }),
    registerCommand("goToTests", async (argument?: SymbolArgument) => {
      const { engine, symbol } = await chooseSymbol(engines, argument);
      const tests = await engine.ask("testsFor", [symbol]);
      if (tests.length > 0) return goToCode(engine, tests);
      const { traceGap = "" } = await engine.ask("status", []);
      tell("Information", `No trace has seen a test run ${symbol}. ${traceGap}`.trim(), {
        "Trace Tests": () => vscode.commands.executeCommand("callweave.traceTests", engine.folder.uri),
      });
    }),
  );
}
