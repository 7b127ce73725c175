import * as vscode from "vscode";
import { lineageOf } from "../../runners/test-ids";
import type { CollectedTest } from "../../runners/protocol";
import { withoutIcons } from "../log";
import type { FolderEngine } from "../workspace/folder-engine";
import { runnersShownByOthers } from "./other-extensions";

/** Past the end of any line that a person wrote. */
const END_OF_LINE = 10_000;
/** A large suite, or one large file of it, must not hold the extension host. */
const LONGEST_TURN_MS = 5;

export function leavesOf(item: vscode.TestItem): vscode.TestItem[] {
  return item.children.size === 0 ? [item] : [...item.children].flatMap(([, child]) => leavesOf(child));
}

/** One folder's part of the Testing view. An item's id is that of its test, or of the file or group. */
export class TestTree {
  readonly root: vscode.TestItem;
  private readonly items = new Map<string, vscode.TestItem>();
  private readonly digests = new Map<string, number>();
  private updating: Promise<unknown> = Promise.resolve();
  private turnEndsAt = 0;

  constructor(
    private readonly controller: vscode.TestController,
    readonly engine: FolderEngine,
  ) {
    const { uri, name } = engine.folder;
    this.root = controller.createTestItem(String(uri), withoutIcons(name), uri);
  }

  get(id: string): vscode.TestItem | undefined {
    return this.items.get(id);
  }

  /** Adds the test, and what contains it, unless they are there. */
  add(test: CollectedTest): vscode.TestItem {
    let parent = this.root;
    for (const id of lineageOf(test.id)) {
      let item = this.items.get(id);
      if (!item) {
        const label = parent === this.root ? id : id.slice(parent.id.length).replace(/^::/, "");
        item = this.controller.createTestItem(id, withoutIcons(label), this.engine.uriOf(test.file));
        this.items.set(id, item);
        parent.children.add(item);
      }
      parent = item;
    }
    if (!this.controller.items.get(this.root.id)) this.controller.items.add(this.root);
    return parent;
  }

  /** Matches the graph, touching only the files whose tests changed. Nothing is run. */
  update(): Promise<void> {
    // One at a time, or an earlier one that is still under way would put back what a later one removed.
    const update = this.updating.then(() => this.matchGraph());
    this.updating = update.catch(() => undefined);
    return update;
  }

  private async matchGraph(): Promise<void> {
    const files = await this.engine.ask("testFiles", [this.digests, runnersShownByOthers(this.engine.folder)]);
    const present = new Set(files.map(({ file }) => file));
    for (const [file, item] of [...this.root.children]) {
      if (present.has(file)) continue;
      this.prune(item, new Set());
      this.digests.delete(file);
    }
    for (const { file, digest, content } of files) {
      if (!content) continue;
      for (const id of content.tests) {
        await this.takeTurns();
        this.add({ id, file });
      }
      this.prune(this.items.get(file)!, new Set(content.tests.flatMap(lineageOf)));
      for (const [id, { startLine, endLine }] of content.spans) {
        await this.takeTurns();
        const item = this.items.get(id);
        if (item) item.range = new vscode.Range(startLine - 1, 0, endLine - 1, END_OF_LINE);
      }
      this.digests.set(file, digest);
    }
    if (this.root.children.size === 0) this.controller.items.delete(this.root.id);
  }

  private async takeTurns(): Promise<void> {
    if (performance.now() < this.turnEndsAt) return;
    await new Promise(setImmediate);
    this.turnEndsAt = performance.now() + LONGEST_TURN_MS;
  }

  private prune(item: vscode.TestItem, kept: Set<string>): void {
    for (const [, child] of [...item.children]) this.prune(child, kept);
    if (kept.has(item.id)) return;
    this.items.delete(item.id);
    item.parent?.children.delete(item.id);
  }
}
