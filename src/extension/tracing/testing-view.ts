import * as vscode from "vscode";
import { getOrCreate } from "../../model/collections";
import { messageOf } from "../../model/errors";
import { describeSuite } from "../../runners/runner-names";
import { log } from "../log";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { signalOf } from "../workspace/progress";
import type { Debugging } from "./debugging";
import { runnersShownByOthers } from "./other-extensions";
import { TracedCoverage } from "./test-coverage";
import { TestReporter } from "./test-reporter";
import { leavesOf, TestTree } from "./test-tree";
import { explainFailure, type RunRequest, traceSuites } from "./traced-run";

const { Run, Debug, Coverage } = vscode.TestRunProfileKind;
/** The exit code of pytest and unittest when they had nothing to run. */
const NO_TESTS = 5;

function isWithin(item: vscode.TestItem | undefined, containers: readonly vscode.TestItem[]): boolean {
  return item !== undefined && (containers.includes(item) || isWithin(item.parent, containers));
}

/** The ids that a request wants of a folder. Undefined is all, as the runners' own configuration finds them. */
function selection(
  { root }: TestTree,
  { include = [root], exclude = [] }: vscode.TestRunRequest,
): string[] | undefined {
  const included = include.filter((item) => isWithin(item, [root]));
  if (exclude.some((item) => isWithin(item, included))) {
    return included.flatMap(leavesOf).flatMap((item) => (isWithin(item, exclude) ? [] : item.id));
  }
  return included.includes(root) ? undefined : included.map((item) => item.id);
}

/** The Run, Debug and Coverage profiles. Each of them traces. */
export class TestingView implements vscode.Disposable {
  readonly controller = vscode.tests.createTestController("callweave", "Callweave");
  readonly profiles: vscode.TestRunProfile[];
  private readonly trees = new Map<FolderEngine, TestTree>();
  private readonly subscription: vscode.Disposable;

  constructor(
    private readonly engines: Engines,
    private readonly debugging: Debugging,
  ) {
    // Beside the Python extension's own profiles, "Run All" would run every test twice.
    const python = vscode.workspace.getConfiguration("python.testing");
    const isDefault = !python.get("pytestEnabled") && !python.get("unittestEnabled");
    const labels = { [Run]: "Run and trace", [Debug]: "Debug and trace", [Coverage]: "Trace with coverage" };
    this.profiles = ([Run, Debug, Coverage] as const).map((kind) => {
      const profile = this.controller.createRunProfile(labels[kind], kind, (request) => this.run(request), isDefault);
      profile.loadDetailedCoverage = (_run, file) => (file as TracedCoverage).details();
      profile.loadDetailedCoverageForTest = (_run, file, test) => (file as TracedCoverage).details(test);
      return profile;
    });
    this.controller.refreshHandler = (token) => this.collect(signalOf(token)).catch(explainFailure);
    this.subscription = engines.afterEachChange((engine) => this.update(engine));
  }

  dispose(): void {
    this.subscription.dispose();
    this.controller.dispose();
  }

  private async update(engine: FolderEngine): Promise<void> {
    if (!this.engines.all.includes(engine)) {
      this.controller.items.delete(String(engine.folder.uri));
      this.trees.delete(engine);
    } else if (engine.state.is === "ready") {
      await this.treeOf(engine).update();
    }
  }

  private treeOf(engine: FolderEngine): TestTree {
    return getOrCreate(this.trees, engine, () => new TestTree(this.controller, engine));
  }

  private get treesWithTests(): TestTree[] {
    return [...this.trees.values()].filter(({ root }) => root.children.size > 0);
  }

  /** Asks the runners themselves, which find what the source alone does not show. */
  private async collect(signal: AbortSignal): Promise<void> {
    for (const { engine } of this.treesWithTests) {
      await traceSuites(
        engine,
        { listsOnly: true, leftOut: runnersShownByOthers(engine.folder) },
        (text) => log.debug(text),
        signal,
      );
    }
  }

  /** Runs and traces these tests, as if the user had picked them in the view. */
  async runTests(engine: FolderEngine, tests: string[], name: string, preserveFocus: boolean): Promise<void> {
    const tree = this.treeOf(engine);
    await tree.update();
    const items = tests.flatMap((id) => tree.get(id) ?? []);
    const profile = this.profiles.find(({ kind }) => kind === Run);
    const request = new vscode.TestRunRequest(items, [], profile, false, preserveFocus);
    await this.run(request, (each) => (each === tree ? tests : []), { name, obeysIgnores: true });
  }

  private async run(
    request: vscode.TestRunRequest,
    testsOf = (tree: TestTree): string[] | undefined => selection(tree, request),
    { name, obeysIgnores }: { name?: string; obeysIgnores?: boolean } = {},
  ): Promise<void> {
    const run = this.controller.createTestRun(request, name);
    for (const tree of this.trees.values()) {
      const tests = testsOf(tree);
      const isEmpty = tests ? tests.length === 0 : tree.root.children.size === 0;
      if (isEmpty || run.token.isCancellationRequested) continue;
      try {
        await this.runFolder(run, request.profile?.kind, tree, { tests, obeysIgnores });
      } catch (error) {
        explainFailure(error);
        const items = tests?.flatMap((id) => tree.get(id) ?? []) ?? [tree.root];
        for (const item of items) run.errored(item, new vscode.TestMessage(messageOf(error)));
      }
    }
    run.end();
  }

  private async runFolder(
    run: vscode.TestRun,
    kind: vscode.TestRunProfileKind | undefined,
    tree: TestTree,
    wanted: Pick<RunRequest, "tests" | "obeysIgnores">,
  ): Promise<void> {
    const reporter = new TestReporter(run, tree);
    const leftOut = wanted.tests ? [] : runnersShownByOthers(tree.engine.folder);
    const request = { ...wanted, leftOut, onEvent: reporter.report.bind(reporter) };
    if (kind === Debug) return this.debugging.debug(tree.engine, request, run);
    const ends = await traceSuites(tree.engine, request, (text) => run.appendOutput(text), signalOf(run.token));
    for (const { suite, exitCode, tests } of run.token.isCancellationRequested ? [] : ends) {
      if (tests > 0 || exitCode === 0 || exitCode === NO_TESTS || reporter.hasBrokenFile) continue;
      const message = `${describeSuite(suite)} could not run (exit code ${exitCode}). See its output.`;
      run.errored(tree.root, new vscode.TestMessage(message));
    }
    if (kind !== Coverage) return;
    for (const file of await tree.engine.ask("coverage", [reporter.finished])) {
      run.addCoverage(new TracedCoverage(tree, file));
    }
  }
}
