import * as vscode from "vscode";
import type { TestEvent, TestFailure } from "../../runners/protocol";
import { positionOf } from "../workspace/cursor";
import type { TestTree } from "./test-tree";

/** Shows a runner's events in a run of the Testing view. */
export class TestReporter {
  readonly finished: string[] = [];
  hasBrokenFile = false;

  constructor(
    private readonly run: vscode.TestRun,
    private readonly tree: TestTree,
  ) {}

  report(event: TestEvent): void {
    const { run, tree } = this;
    if (event.type === "collected") return event.tests.forEach((test) => run.enqueued(tree.add(test)));
    if (event.type === "collectionFailed") {
      this.hasBrokenFile = true;
      return run.errored(tree.add({ id: event.file, file: event.file }), this.messageOf(event.failure));
    }
    const item = tree.get(event.id);
    if (!item) return;
    if (event.type === "started") return run.started(item);
    this.finished.push(event.id);
    if (event.outcome === "passed") run.passed(item, event.durationMs);
    else if (event.outcome === "skipped") run.skipped(item);
    else run.failed(item, event.failure ? this.messageOf(event.failure) : [], event.durationMs);
  }

  private messageOf({ message, details, file, line }: TestFailure): vscode.TestMessage {
    const shown = new vscode.TestMessage(message === details ? message : `${message}\n\n${details}`);
    if (file && line) shown.location = new vscode.Location(this.tree.engine.uriOf(file), positionOf({ line }));
    return shown;
  }
}
