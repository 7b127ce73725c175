/** Turns a comparison, and what changed since a trace, into effects. */
import { hashSource } from "../../indexing/changes";
import { getOrCreate, groupBy } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import { ownersOfLines } from "../../runtime/line-layout";
import type { TracedSource, TracedState } from "../../runtime/observations";
import { fileOfNode } from "../../runtime/traces/records";
import type { Comparison } from "../comparison";
import type { FileChange } from "../input/change-set";
import { Effects } from "./effects";
import { addReadFile, configuredBy, familyOf } from "./other-files";
import { Outlines } from "./outlines";
import { type Edit, PythonRules } from "./python-rules";
import { type Statement, statementsOf } from "./python-statements";
import type { Named } from "./python-users";

const VERBS = { added: "was added", deleted: "was deleted", modified: "changed", renamed: "was renamed" } as const;

export function describeFile({ path, status }: FileChange): string {
  return `${path} ${VERBS[status]}`;
}

export function addComparison(comparison: Comparison, outlines: Outlines, effects: Effects): void {
  const { before, after, files, symbols } = comparison;
  const rules = new PythonRules(after.graph, outlines, effects);
  const earlierOutlines = new Outlines(before);
  const apply = (change: Edit["change"], symbol: GraphSymbol, old: GraphSymbol | undefined, verb: string): void => {
    const reason = `${symbol.id} ${verb}`;
    if (familyOf(symbol.file) === "python") {
      rules.apply({ change, symbol, reason, earlier: old ? earlierOutlines.statementsOf(old) : [] });
    } else if (change !== "deleted") effects.add("code", symbol.id, reason);
    if (change !== "deleted") return;
    // Today's graph has no edge to what is gone.
    const users = symbol.kind === "module" ? before.graph.importersOf(symbol.id) : before.graph.edgesTo(symbol.id);
    for (const { from } of users) {
      if (familyOf(symbol.file) !== "python" || from !== fileOfNode(from)) effects.add("code", from, reason);
    }
    if (familyOf(symbol.file) !== "python" && symbol.kind === "method") effects.add("code", symbol.parent!, reason);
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
      const problem = file.problem ?? after.graph.file(path)?.problem;
      const isSameCode = !problem && after.graph.symbol(path) !== undefined && !edited.has(path);
      for (const governed of isSameCode ? [] : configuredBy(path)) effects.folders.push({ ...governed, reason });
      // Even a comment matters to a test that reads the file as text.
      addReadFile(path, file.status !== "modified", reason, effects);
      const family = familyOf(path);
      if (!family) continue;
      if (problem) effects.add("loads", path, `${reason}, but ${problem}`);
      const isIndexed = [before, after].some(({ graph }) => graph.symbol(path));
      if (!isIndexed) effects.folders.push({ folder: "", family, reason: `${reason}, but it is not indexed` });
    }
  }
}

/** What differs from the state that a trace saw, apart from what the comparison tells more exactly. */
export function addChangesSince(
  state: TracedState,
  comparison: Comparison,
  outlines: Outlines,
  effects: Effects,
): void {
  const { graph, runtime } = comparison.after;
  const { files, symbols, configuration, dataFiles } = runtime.changesSince(state);
  const since = (subject: string, change: Edit["change"]): string => `${subject} ${VERBS[change]} since the trace`;
  for (const path of configuration)
    effects.folders.push({ folder: "", family: "python", reason: since(path, "modified") });
  for (const path of dataFiles) effects.add("data", path, since(path, "modified"));

  const isCompared = ({ path, oldPath, before, problem }: FileChange): boolean =>
    !problem &&
    runtime.sourceAt(state, oldPath ?? path)?.hash === (before === undefined ? undefined : hashSource(before));
  const compared = new Set(comparison.files.filter(isCompared).flatMap(({ path, oldPath }) => [path, oldPath ?? path]));
  const rules = new PythonRules(graph, outlines, effects);
  const earlierStatements = new Map<string, Map<string, Statement[]> | undefined>();
  const earlierOf = (id: string): Statement[] | undefined => {
    const inFile = getOrCreate(earlierStatements, fileOfNode(id), (file) =>
      statementsAsTraced(runtime.sourceAt(state, file)),
    );
    return inFile && (inFile.get(id) ?? []);
  };
  const changes = [
    ["modified", symbols.changed],
    ["added", symbols.added],
    ["deleted", symbols.deleted],
  ] as const;
  for (const [change, ids] of changes) {
    for (const id of ids.filter((each) => !compared.has(fileOfNode(each)))) {
      const today = graph.symbol(id);
      const symbol = today ?? goneSymbol(id);
      rules.apply({
        change: today ? change : "deleted",
        symbol,
        reason: since(id, change),
        earlier: change === "added" ? [] : earlierOf(id),
      });
    }
  }
  for (const path of [...files.added, ...files.changed]) {
    const problem = graph.file(path)?.problem;
    if (problem) effects.add("loads", path, `${since(path, "modified")}, but ${problem}`);
  }
}

function statementsAsTraced(source: TracedSource | undefined): Map<string, Statement[]> | undefined {
  const text = source?.readText();
  if (!source || text === undefined) return undefined;
  const owners = ownersOfLines(source.symbols);
  return groupBy(statementsOf(text), ({ line }) => source.symbols[owners[line] ?? 0]!.id);
}

function goneSymbol(id: string): Named {
  const file = fileOfNode(id);
  if (id === file) return { id, file, name: file, kind: "module" };
  const names = id.slice(file.length + 2).split(".");
  const parent = names.length > 1 ? `${file}::${names.slice(0, -1).join(".")}` : file;
  return { id, file, parent, name: names.at(-1)!.split("#")[0]!, kind: "function" };
}
