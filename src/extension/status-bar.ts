import * as vscode from "vscode";
import { counted } from "../model/wording";
import type { FolderStatus } from "../editor-service/status";
import { log, registerCommand } from "./log";
import type { Engines } from "./workspace/engines";
import type { FolderEngine } from "./workspace/folder-engine";

const WALKTHROUGH = "callweave.callweave#start";

const MENU = [
  { label: "$(search) Search Code", command: "search" },
  { label: "$(layout-sidebar-left) Open the Side Bar", command: "calls.focus" },
  { label: "$(dashboard) Show Dashboard", command: "showDashboard" },
  { label: "$(map) Show Module Map", command: "showModuleMap" },
  { label: "$(beaker) Trace Tests", command: "traceTests" },
  { label: "$(run-all) Run Affected Tests", command: "runAffectedTests" },
  { label: "$(sync) Show Cycles", command: "showCycles" },
  { label: "$(layers) Show Layering Violations", command: "showLayering" },
  { label: "$(lightbulb) Suggest Layers", command: "suggestLayers" },
  { label: "$(plug) Connect an Agent", command: "connectAgent" },
  { label: "$(refresh) Update Index", command: "updateIndex" },
  { label: "$(database) Rebuild Index", command: "rebuildIndex" },
  { label: "$(output) Show Log", command: "showLog" },
  { label: "$(book) Get Started", command: "getStarted" },
];

function describe({ folder, state }: FolderEngine, status: FolderStatus | undefined): string {
  if ("reason" in state) return `${folder.name}: ${state.reason}`;
  if (state.is === "indexing" || !status) return `${folder.name}: indexing`;
  const { files, symbols, incomplete, trace, traceGap } = status;
  return [
    `${folder.name}: ${counted(files, "file")}, ${counted(symbols, "symbol")}`,
    incomplete > 0 && `${counted(incomplete, "file")} skipped or partly parsed; the log lists them`,
    trace
      ? `${counted(trace.tests, "test")} traced, last at ${new Date(trace.tracedAt).toLocaleString()}`
      : "No trace yet",
    traceGap,
    trace?.staleEdges && `${counted(trace.staleEdges, "runtime edge")} stale; trace the tests again`,
  ]
    .filter(Boolean)
    .join("\n");
}

/** The status bar item, its menu, and the commands that look after the index. */
export function registerStatusBar(engines: Engines): vscode.Disposable {
  const statuses = new WeakMap<FolderEngine, FolderStatus>();
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left, -10);
  item.name = "Callweave";
  item.command = "callweave.showMenu";

  function draw(): void {
    const { all } = engines;
    if (all.length === 0) return item.hide();
    const states = new Set(all.map(({ state }) => state.is));
    const isStale = all.some((engine) => statuses.get(engine)?.trace?.staleEdges);
    const isPartial = all.some((engine) => statuses.get(engine)?.traceGap);
    const isBroken = states.has("failed") || states.has("stopped");
    if (isBroken) item.text = `$(warning) Callweave: ${states.has("failed") ? "failed" : "stopped"}`;
    else if (states.has("indexing")) item.text = "$(loading~spin) Callweave: indexing";
    else if (isStale) item.text = "$(history) Callweave: stale trace";
    else item.text = `$(type-hierarchy) Callweave${isPartial ? ": partial trace" : ""}`;
    item.backgroundColor = isBroken ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    item.tooltip = all.map((engine) => describe(engine, statuses.get(engine))).join("\n\n");
    item.show();
  }

  async function readStatus(engine: FolderEngine): Promise<void> {
    if (engine.state.is !== "ready") return;
    const status = await engine.ask("status", []);
    const logged = new Set(statuses.get(engine)?.fileProblems);
    for (const problem of status.fileProblems) if (!logged.has(problem)) log.warn(`${engine.folder.name}: ${problem}`);
    statuses.set(engine, status);
    draw();
  }

  draw();
  return vscode.Disposable.from(
    item,
    engines.onDidChangeState(draw),
    engines.afterEachChange(readStatus),
    registerCommand("showLog", () => log.show()),
    registerCommand("getStarted", () =>
      vscode.commands.executeCommand("workbench.action.openWalkthrough", WALKTHROUGH),
    ),
    registerCommand("updateIndex", () => Promise.all(engines.all.map((engine) => engine.resume()))),
    registerCommand("rebuildIndex", async (uri?: vscode.Uri) => (await engines.choose(uri)).restart({ rebuild: true })),
    registerCommand("showMenu", async () => {
      const choice = await vscode.window.showQuickPick(MENU, { placeHolder: "Callweave" });
      if (choice) await vscode.commands.executeCommand(`callweave.${choice.command}`);
    }),
  );
}
