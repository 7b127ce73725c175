import * as vscode from "vscode";
import { messageOf } from "../../model/errors";
import type { Hit, SearchAnswer } from "../../editor-service/search";
import { isCancellation, registerCommand, showFailure, withoutIcons } from "../log";
import { symbolArgument } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { Preview } from "./preview";

const TYPING_PAUSE_MS = 100;
const CALLERS_BUTTON = { iconPath: new vscode.ThemeIcon("call-incoming"), tooltip: "Show Callers" };

interface Item extends vscode.QuickPickItem {
  hit?: Hit;
  command?: string;
}

function notice(icon: string, text: string, more: Partial<Item> = {}): Item {
  return { label: `$(${icon}) ${withoutIcons(text)}`, alwaysShow: true, ...more };
}

function itemsOf({ sections, embeddingsNote }: SearchAnswer): Item[] {
  const items = sections.flatMap(({ title, hits }): Item[] => [
    { label: title, kind: vscode.QuickPickItemKind.Separator },
    ...hits.map((hit) =>
      notice(hit.icon, hit.label, { description: withoutIcons(hit.description), buttons: [CALLERS_BUTTON], hit }),
    ),
  ]);
  if (items.length === 0) items.push(notice("info", "Nothing matches. Try fewer words, or a part of a name."));
  if (embeddingsNote) {
    const more = { description: withoutIcons(embeddingsNote), command: "callweave.buildEmbeddings" };
    items.push({ label: "", kind: vscode.QuickPickItemKind.Separator }, notice("sparkle", "Build Embeddings...", more));
  }
  return items;
}

function selectedText(): string {
  const editor = vscode.window.activeTextEditor;
  return editor?.selection.isSingleLine ? editor.document.getText(editor.selection) : "";
}

class SearchBox {
  private readonly box = vscode.window.createQuickPick<Item>();
  private readonly preview: Preview;
  private timer: NodeJS.Timeout | undefined;
  private latest = new AbortController();
  private chosen: Hit | undefined;
  /** Enter was pressed while the rows were still those of an earlier query. */
  private acceptsNextAnswer = false;

  constructor(private readonly engine: FolderEngine) {
    const { box } = this;
    this.preview = new Preview(engine);
    box.placeholder = `Search ${engine.folder.name} by name, text or meaning`;
    box.matchOnDescription = true;
    // Not in the typings yet. Without it the editor sorts the rows by label, and drops the sections.
    Object.assign(box, { sortByLabel: false });
    box.onDidChangeValue(() => this.askSoon());
    box.onDidChangeActive(([item]) => item?.hit && this.preview.show(item.hit.place));
    box.onDidAccept(() => {
      const [chosen] = box.activeItems;
      // Any row but the first was chosen on purpose.
      const isFirst = !chosen || chosen === box.items.find(({ kind }) => kind !== vscode.QuickPickItemKind.Separator);
      if (box.busy && isFirst) this.acceptsNextAnswer = true;
      else this.accept(chosen);
    });
    box.onDidTriggerItemButton(({ item }) => {
      this.accept(item);
      void vscode.commands.executeCommand("callweave.showCallers", symbolArgument(engine, item.hit!.symbol));
    });
  }

  /** Resolves when the box has closed and the editor shows the outcome. */
  async run(query: string): Promise<void> {
    const hidden = new Promise((resolve) => this.box.onDidHide(resolve));
    this.box.value = query;
    this.box.show();
    this.askSoon();
    await hidden;
    clearTimeout(this.timer);
    this.latest.abort();
    this.box.dispose();
    await this.preview.end(this.chosen?.place);
  }

  private accept(item: Item | undefined): void {
    if (!item?.hit && !item?.command) return;
    this.chosen = item.hit;
    this.box.hide();
    if (item.command) vscode.commands.executeCommand(item.command, this.engine.folder.uri).then(undefined, showFailure);
  }

  private askSoon(): void {
    clearTimeout(this.timer);
    this.latest.abort();
    const { signal } = (this.latest = new AbortController());
    this.box.busy = true;
    this.timer = setTimeout(() => void this.ask(signal), TYPING_PAUSE_MS);
  }

  private async ask(signal: AbortSignal): Promise<void> {
    const { box } = this;
    const query = box.value.trim();
    const items = await this.engine.ask("search", [query], { signal }).then(
      (answer) => (query === "" ? [] : itemsOf(answer)),
      (error: unknown) => (isCancellation(error) ? [] : [notice("error", messageOf(error))]),
    );
    if (signal.aborted) return;
    [box.items, box.busy] = [items, false];
    if (this.acceptsNextAnswer) this.accept(items.find(({ hit }) => hit));
    this.acceptsNextAnswer = false;
  }
}

/** One box for names, text and meaning. The editor behind it shows the row that is active. */
export function registerSearchBox(engines: Engines): vscode.Disposable {
  return registerCommand("search", async (query?: unknown) =>
    new SearchBox(await engines.choose()).run(typeof query === "string" ? query : selectedText()),
  );
}
