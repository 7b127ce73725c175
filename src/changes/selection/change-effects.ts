/** Turns a comparison, and what changed since a trace, into effects. */
import { hashSource } from "../../indexing/changes";
import { dynamicsOf } from "../../languages/dynamics";
import { isLoadable, isTemplate, languageOf } from "../../languages/registry";
import { getOrCreate } from "../../model/collections";
import { type GraphSymbol, symbolId } from "../../model/graph";
import { collectsByName } from "../../runners/conventions";
import type { TracedState } from "../../runtime/observations";
import { fileOfNode } from "../../runtime/traces/records";
import type { Comparison } from "../comparison";
import { bearsOnGraph, type FileChange } from "../input/change-set";
import { type Edit, EditRules } from "./edit-rules";
import type { Effects } from "./effects";
import type { Named } from "./name-users";
import { addReadFile, addSpellers, addUntracedData, configuredBy, familyOf } from "./other-files";
import { byOwner, type OwnedStatement } from "./outlines";
import { addRenderers } from "./renderers";
import type { Scene } from "./scene";

const VERBS = { added: "was added", deleted: "was deleted", modified: "changed", renamed: "was renamed" } as const;

function describeFile({ path, status }: FileChange): string {
  return `${path} ${VERBS[status]}`;
}

function isFollowedBySpelling(file: string, { matchedBy }: Effects): boolean {
  const dynamics = dynamicsOf(file);
  return dynamics !== undefined && (matchedBy === "trace" || dynamics.isLooselyBound);
}

/** @param part All of the comparison, or one file's share. */
export function addComparison(scene: Scene, effects: Effects, part: Pick<Comparison, "files" | "symbols">): void {
  const { before, after } = scene.comparison;
  const { files, symbols } = part;
  const rules = new EditRules(scene, effects);
  const apply = (change: Edit["change"], symbol: GraphSymbol, old: GraphSymbol | undefined, verb: string): void => {
    const reason = `${symbol.id} ${verb}`;
    if (isTemplate(symbol.file)) addRenderers([before.graph, after.graph], symbol.id, reason, effects);
    const isSpelled = isFollowedBySpelling(symbol.file, effects);
    if (isSpelled) {
      const otherSide = change === "added" ? before : after;
      const withContainer =
        change !== "modified" && symbol.parent !== undefined && !otherSide.graph.symbol(symbol.parent);
      rules.apply({
        change,
        symbol,
        reason,
        withContainer,
        earlier: old ? scene.earlierOutlines.statementsOf(old) : [],
      });
    } else if (change !== "deleted") effects.add("code", symbol.id, reason);
    if (change !== "deleted") return;
    // Today's graph has no edge to what is gone.
    const users = symbol.kind === "module" ? before.graph.importersOf(symbol.id) : before.graph.edgesTo(symbol.id);
    for (const { from } of users) {
      if (!isSpelled || from !== fileOfNode(from)) effects.add("code", from, reason);
    }
    if (isSpelled) return;
    const unreadUsers = symbol.parent === symbol.file ? scene.unread.holding(symbol.name) : [];
    for (const path of unreadUsers) addSpellers(scene, path, reason, effects);
    if (symbol.kind === "method") effects.add("code", symbol.parent!, reason);
  };
  for (const { change, before: old, after: next } of symbols) {
    if (change === "modified") apply(change, next!, old, VERBS.modified);
    else {
      if (old) apply("deleted", old, old, next ? `was ${change} to ${next.id}` : VERBS.deleted);
      if (next) apply("added", next, undefined, old ? `was ${change} from ${old.id}` : VERBS.added);
    }
  }
  const edited = new Set(symbols.flatMap((each) => [each.before?.file, each.after?.file]));
  for (const file of files) {
    for (const path of new Set([file.path, file.oldPath ?? file.path])) {
      const reason = describeFile(file);
      const problem = file.problem ?? scene.problemOf(path);
      const isSameCode = !problem && after.graph.symbol(path) !== undefined && !edited.has(path);
      for (const governed of isSameCode ? [] : configuredBy(path)) effects.folders.push({ ...governed, reason });
      // Even a comment matters to a test that reads the file as text.
      addReadFile(path, file.status !== "modified", reason, effects);
      const family = familyOf(path);
      if (!family || !isLoadable(path)) continue;
      if (problem) effects.add("loads", path, `${reason}, but ${problem}`);
      const isIndexed = [before, after].some(({ graph }) => graph.symbol(path));
      if (!isIndexed) effects.folders.push({ folder: "", family, reason: `${reason}, but it is not indexed` });
    }
  }
}

/** For tests without a trace: the changed files that are neither source nor configuration. */
export function addUnreadChanges(scene: Scene, effects: Effects, files: readonly FileChange[]): void {
  for (const file of files) {
    for (const path of new Set([file.path, file.oldPath ?? file.path])) {
      const isData = !bearsOnGraph(path) || languageOf(path)?.role !== undefined;
      if (isData && configuredBy(path).length === 0) addUntracedData(scene, path, describeFile(file), effects);
    }
  }
}

/** What differs from the state that a trace saw, apart from what the comparison tells more exactly. */
export function addChangesSince(state: TracedState, scene: Scene, effects: Effects): void {
  const { comparison } = scene;
  const { graph, runtime } = comparison.after;
  const { files, symbols, configuration, dataFiles } = runtime.changesSince(state);
  const since = (subject: string, change: Edit["change"]): string => `${subject} ${VERBS[change]} since the trace`;
  for (const path of configuration)
    effects.folders.push({
      folder: collectsByName(state.family) ? "" : state.suite.folder,
      family: state.family,
      reason: since(path, "modified"),
    });
  for (const path of dataFiles) effects.add("data", path, since(path, "modified"));

  const isCompared = ({ path, oldPath, before, problem }: FileChange): boolean =>
    !problem &&
    runtime.sourceAt(state, oldPath ?? path)?.hash === (before === undefined ? undefined : hashSource(before));
  const compared = new Set(comparison.files.filter(isCompared).flatMap(({ path, oldPath }) => [path, oldPath ?? path]));
  const rules = new EditRules(scene, effects);
  const earlierStatements = new Map<string, StatementsById | undefined>();
  const earlierOf = (id: string): Edit["earlier"] => {
    const inFile = getOrCreate(earlierStatements, fileOfNode(id), (file) =>
      statementsAsTraced(comparison, state, file),
    );
    return inFile && (inFile.get(id) ?? []);
  };
  const changes = [
    ["modified", symbols.changed],
    ["added", symbols.added],
    ["deleted", symbols.deleted],
  ] as const;
  for (const [change, ids] of changes) {
    const alike = new Set<string | undefined>(change === "modified" ? [] : ids);
    for (const id of ids.filter((each) => !compared.has(fileOfNode(each)))) {
      const today = graph.symbol(id);
      const symbol = today ?? goneSymbol(id);
      if (!isFollowedBySpelling(symbol.file, effects)) {
        effects.add("code", today ? id : (symbol.parent ?? id), since(id, change));
        continue;
      }
      rules.apply({
        change: today ? change : "deleted",
        symbol,
        reason: since(id, change),
        withContainer: alike.has(symbol.parent),
        earlier: change === "added" ? [] : earlierOf(id),
      });
    }
  }
  for (const path of [...files.added, ...files.changed]) {
    const problem = scene.problemOf(path);
    if (problem) effects.add("loads", path, `${since(path, "modified")}, but ${problem}`);
  }
}

type StatementsById = Map<string, OwnedStatement<unknown>[]>;

function statementsAsTraced(
  { after, reader }: Comparison,
  state: TracedState,
  file: string,
): StatementsById | undefined {
  const text = after.runtime.sourceAt(state, file)?.readText();
  if (text === undefined) return undefined;
  const owned = byOwner(reader.statements(file, text), reader.symbols(file, text));
  return new Map([...owned].map(([{ qualifiedName }, own]) => [symbolId(file, qualifiedName), own]));
}

function goneSymbol(id: string): Named {
  const file = fileOfNode(id);
  if (id === file) return { id, file, name: file, kind: "module" };
  const names = id.slice(file.length + 2).split(".");
  const parent = names.length > 1 ? `${file}::${names.slice(0, -1).join(".")}` : file;
  return { id, file, parent, name: names.at(-1)!.split("#")[0]!, kind: "function" };
}
