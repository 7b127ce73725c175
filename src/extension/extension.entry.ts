import * as vscode from "vscode";
import { registerConnectAgent } from "./agents/connect-agent";
import { registerLanguageModelTools } from "./agents/language-model-tools";
import { registerMcpServer } from "./agents/mcp-server";
import { ToolSource } from "./agents/tool-source";
import { registerAffectedTests } from "./changes/affected-tests";
import { registerChooseBase } from "./changes/choose-base";
import { registerDashboard } from "./dashboard/dashboard-panel";
import { registerLenses } from "./lenses/lens-provider";
import { log } from "./log";
import { registerHierarchies } from "./navigation/hierarchies";
import { registerHover } from "./navigation/hover";
import { registerStringDefinitions } from "./navigation/string-definitions";
import { registerUsages } from "./navigation/usages";
import { registerProblems } from "./problems/problems";
import { registerSuggestLayers } from "./problems/suggest-layers";
import { chatHandler, registerChatParticipant } from "./chat/chat-participant";
import { Models } from "./chat/models";
import { registerReview } from "./changes/review-commands";
import { registerBuildEmbeddings } from "./quick-pick/build-embeddings";
import { registerSearchBox } from "./quick-pick/search-box";
import { SideBar } from "./side-bar/side-bar";
import { registerStatusBar } from "./status-bar";
import { registerCutOffRuns } from "./tracing/cut-off-runs";
import { Debugging } from "./tracing/debugging";
import { TestingView } from "./tracing/testing-view";
import { registerTraceTasks } from "./tracing/trace-tasks";
import { registerGraphViews } from "./views/graph-views";
import { Engines } from "./workspace/engines";
import { CLAIMED_EXTENSIONS, SOURCE_EXTENSIONS } from "./workspace/languages";

/** For Callweave's own tests. It is no public API. */
export interface Internals {
  engines: Engines;
  testing: TestingView;
  sideBar: SideBar;
  toolSource: ToolSource;
}

let engines: Engines | undefined;

/** Only registers things. The engines start afterwards, each in a process of its own. */
export function activate(context: vscode.ExtensionContext): Internals {
  const startedAt = performance.now();
  const global = context.globalStorageUri.fsPath;
  engines = new Engines({ workspace: context.storageUri?.fsPath ?? global, global }, context.workspaceState);
  const debugging = new Debugging(engines);
  const testing = new TestingView(engines, debugging);
  const sideBar = new SideBar(engines);
  const toolSource = new ToolSource();
  const models = new Models(context);
  context.subscriptions.push(
    log,
    debugging,
    testing,
    sideBar,
    registerStatusBar(engines),
    registerLenses(engines),
    registerHover(engines),
    registerStringDefinitions(engines),
    registerHierarchies(engines),
    registerUsages(engines),
    registerSearchBox(engines),
    registerBuildEmbeddings(engines),
    registerChooseBase(engines),
    registerAffectedTests(engines, testing),
    registerGraphViews(engines),
    registerDashboard(engines),
    registerReview(engines, models),
    registerChatParticipant(chatHandler(engines, models)),
    registerProblems(engines),
    registerSuggestLayers(engines),
    registerTraceTasks(engines),
    registerCutOffRuns(engines),
    toolSource,
    registerMcpServer(engines, context, toolSource),
    registerLanguageModelTools(engines, context),
    registerConnectAgent(engines, context),
  );
  void vscode.commands.executeCommand("setContext", "callweave.extensions", [
    ...SOURCE_EXTENSIONS,
    ...CLAIMED_EXTENSIONS,
  ]);
  log.info(`Activated in ${(performance.now() - startedAt).toFixed(1)} ms`);
  return { engines, testing, sideBar, toolSource };
}

export async function deactivate(): Promise<void> {
  await engines?.close();
}
