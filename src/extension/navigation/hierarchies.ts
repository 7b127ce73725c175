import * as vscode from "vscode";
import type { SymbolKind } from "../../model/graph";
import type { Direction } from "../../editor-service/calls";
import type { HierarchyEntry } from "../../editor-service/hierarchies";
import { cursorAt, positionOf, unsavedTexts } from "../workspace/cursor";
import type { Engines } from "../workspace/engines";
import type { FolderEngine } from "../workspace/folder-engine";
import { filesEndingIn, SOURCE_EXTENSIONS, SOURCE_FILES } from "../workspace/languages";

/** The editor's own Call Hierarchy has the compiler's types for these, and no trace can add to it. */
const SERVED_BY_THE_EDITOR = /^\.[cm]?[jt]sx?$/i;

const KINDS: Record<SymbolKind, vscode.SymbolKind> = {
  route: vscode.SymbolKind.Event,
  module: vscode.SymbolKind.File,
  class: vscode.SymbolKind.Class,
  function: vscode.SymbolKind.Function,
  method: vscode.SymbolKind.Method,
  variable: vscode.SymbolKind.Variable,
  field: vscode.SymbolKind.Field,
};

/** The editor hands the same object back when it asks for more. */
type Item = vscode.CallHierarchyItem & vscode.TypeHierarchyItem & { engine: FolderEngine; entry: HierarchyEntry };

function itemOf(engine: FolderEngine, entry: HierarchyEntry): Item {
  const { kind, label: name, detail, file, line, endLine } = entry;
  const start = positionOf(entry);
  const selectionRange = new vscode.Range(start, start.translate(0, kind === "module" ? 0 : entry.name.length));
  const range = new vscode.Range(line - 1, 0, endLine, 0);
  return { kind: KINDS[kind], name, detail, uri: engine.uriOf(file), range, selectionRange, engine, entry };
}

async function callsOf(
  { engine, entry }: Item,
  direction: Direction,
): Promise<{ item: Item; fromRanges: vscode.Range[] }[]> {
  const others = await engine.ask("hierarchyCalls", [entry.id, direction, unsavedTexts(engine)]);
  return others.map((other) => {
    const { length } = (direction === "callers" ? entry : other).name;
    const fromRanges = other.sites.map(
      (site) =>
        new vscode.Range(positionOf(site), positionOf(site).translate(0, site.column === undefined ? 0 : length)),
    );
    return { item: itemOf(engine, other), fromRanges };
  });
}

async function relativesOf({ engine, entry }: Item, side: "parents" | "children"): Promise<Item[]> {
  const others = await engine.ask("hierarchyTypes", [entry.id, side, unsavedTexts(engine)]);
  return others.map((other) => itemOf(engine, other));
}

/**
 * The editor asks one provider alone: the one that was registered last. Registering at activation lets language servers,
 * which start later, take over. In Python, Callweave registers again once it has a trace, as it then knows more.
 */
export function registerHierarchies(engines: Engines): vscode.Disposable {
  async function rootsAt(
    of: "calls" | "types",
    document: vscode.TextDocument,
    position: vscode.Position,
  ): Promise<Item[] | undefined> {
    const { engine, file } = engines.locate(document.uri) ?? {};
    if (!engine || !file) return undefined;
    const roots = await engine.ask("hierarchyRoots", [of, cursorAt(file, document, position), unsavedTexts(engine)]);
    return roots.length > 0 ? roots.map((root) => itemOf(engine, root)) : undefined;
  }

  const calls: vscode.CallHierarchyProvider = {
    prepareCallHierarchy: (document, position) => rootsAt("calls", document, position),
    provideCallHierarchyIncomingCalls: async (callee: Item) =>
      (await callsOf(callee, "callers")).map(({ item, fromRanges }) => ({ from: item, fromRanges })),
    provideCallHierarchyOutgoingCalls: async (caller: Item) =>
      (await callsOf(caller, "callees")).map(({ item, fromRanges }) => ({ to: item, fromRanges })),
  };
  const types: vscode.TypeHierarchyProvider = {
    prepareTypeHierarchy: (document, position) => rootsAt("types", document, position),
    provideTypeHierarchySupertypes: (item: Item) => relativesOf(item, "parents"),
    provideTypeHierarchySubtypes: (item: Item) => relativesOf(item, "children"),
  };

  let registrations: vscode.Disposable[] = [];
  let leadsInPython = false;
  const isEnabled = (): boolean => vscode.workspace.getConfiguration("callweave").get("hierarchies", true);

  function unregister(): void {
    for (const registration of registrations) registration.dispose();
    [registrations, leadsInPython] = [[], false];
  }

  function register(): void {
    unregister();
    if (!isEnabled()) return;
    const unserved = SOURCE_EXTENSIONS.filter((extension) => !SERVED_BY_THE_EDITOR.test(extension));
    registrations = [
      vscode.languages.registerCallHierarchyProvider(filesEndingIn(unserved), calls),
      vscode.languages.registerTypeHierarchyProvider(SOURCE_FILES, types),
    ];
  }

  async function leadOnceTraced(engine: FolderEngine): Promise<void> {
    if (leadsInPython || engine.state.is !== "ready" || !(await engine.ask("isTraced", []))) return;
    if (leadsInPython || !isEnabled()) return;
    leadsInPython = true;
    registrations.push(vscode.languages.registerCallHierarchyProvider({ scheme: "file", language: "python" }, calls));
  }

  register();
  return vscode.Disposable.from(
    engines.afterEachChange(leadOnceTraced),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("callweave.hierarchies") && register(),
    ),
    { dispose: unregister },
  );
}
