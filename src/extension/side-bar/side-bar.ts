import * as vscode from "vscode";
import { DEFAULT_WINDOW_DAYS } from "../../history/windows";
import type { SourcePlace } from "../../model/views";
import type { Listing } from "../../editor-service/side-bar/rows";
import { describeUnsaved, onDidChangeUnsaved } from "../changes/unsaved-edits";
import { registerCommand } from "../log";
import { chooseSymbol, type SymbolArgument } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { CursorSubject } from "./cursor-subject";
import { type ListingSource, ListingView } from "./listing-view";

const UNTRUSTED: Listing = { rows: [], emptyBecause: "untrusted" };

function hotspotDays({ folder }: FolderEngine): number {
  const days = vscode.workspace.getConfiguration("callweave", folder).get<number>("hotspots.windowDays")!;
  return days >= 1 ? Math.floor(days) : DEFAULT_WINDOW_DAYS;
}

async function changesListing(engine: FolderEngine, signal: AbortSignal): Promise<Listing> {
  const listing = await engine.ask("changesListing", [engine.base], { signal });
  const message = describeUnsaved(engine);
  if (!message || listing.emptyBecause === "noGit") return listing;
  return { ...listing, message, emptyBecause: undefined };
}

/** Callweave's side bar. With several folders it shows the one that was last edited. */
export class SideBar implements vscode.Disposable {
  readonly views: Record<"calls" | "changes" | "entryPoints" | "checks" | "hotspots", ListingView>;
  private readonly subscriptions: vscode.Disposable;

  constructor(engines: Engines) {
    const subject = new CursorSubject(engines);
    const view = (name: string, load: ListingSource["load"], engine = () => engines.lastEdited): ListingView =>
      new ListingView(`callweave.${name}`, { load, engine, isOneOfMany: () => engines.all.length > 1 });
    // Like the editor's own git support, these wait until the folder is trusted.
    const withGit = (name: string, load: ListingSource["load"]): ListingView =>
      view(name, async (engine, signal) => (vscode.workspace.isTrusted ? load(engine, signal) : UNTRUSTED));

    const { calls, changes, hotspots } = (this.views = {
      calls: view(
        "calls",
        async (engine, signal) => {
          const symbol = (await subject.symbolIn(engine, signal)) ?? "";
          if (typeof symbol === "string") return engine.ask("callsListing", [symbol], { signal });
          return {
            rows: [],
            summary: symbol.unsaved,
            message: "It is not in the graph yet. Save the file to see its calls.",
          };
        },
        () => subject.pinnedEngine ?? engines.lastEdited,
      ),
      changes: withGit("changes", changesListing),
      entryPoints: view("entryPoints", (engine, signal) => engine.ask("entryPointsListing", [], { signal })),
      checks: view("checks", (engine, signal) => engine.ask("checksListing", [], { signal })),
      hotspots: withGit("hotspots", (engine, signal) =>
        engine.ask("hotspotsListing", [hotspotDays(engine)], { signal }),
      ),
    });
    const refreshAll = (): void => Object.values(this.views).forEach((each) => each.refresh());
    const isShown = (engine: FolderEngine): boolean => engine === engines.lastEdited || engine === subject.pinnedEngine;
    let shownFolder = engines.lastEdited;

    this.subscriptions = vscode.Disposable.from(
      ...Object.values(this.views),
      engines.onDidChangeState(refreshAll),
      engines.onDidChangeGraph((engine) => isShown(engine) && refreshAll()),
      engines.onDidUpdate((engine) => isShown(engine) && changes.refresh()),
      onDidChangeUnsaved(() => changes.refresh()),
      vscode.workspace.onDidGrantWorkspaceTrust(refreshAll),
      vscode.workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration("callweave.hotspots") && hotspots.refresh(),
      ),
      vscode.window.onDidChangeTextEditorSelection(
        ({ textEditor }) => textEditor === vscode.window.activeTextEditor && !subject.pinnedEngine && calls.refresh(),
      ),
      vscode.window.onDidChangeActiveTextEditor(() => {
        if (shownFolder === engines.lastEdited) return calls.refresh();
        shownFolder = engines.lastEdited;
        refreshAll();
      }),
      registerCommand("openRow", async (folder: vscode.Uri, place: SourcePlace) =>
        subject.visit(await engines.choose(folder), place),
      ),
      registerCommand("pinCalls", () => {
        subject.pin();
        calls.refresh();
      }),
      registerCommand("unpinCalls", () => {
        subject.unpin();
        calls.refresh();
      }),
      registerCommand("showCallsInSideBar", async (argument?: SymbolArgument) => {
        subject.pin(await chooseSymbol(engines, argument));
        await vscode.commands.executeCommand("callweave.calls.focus");
        calls.refresh();
      }),
    );
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
