import type { GraphSymbol } from "../../model/graph";
import type { Project } from "../project";
import { Odds, type Suspect } from "./suspect";

const ANNOTATION = /^\s*(?:@|#?\[)([\w.:]+)/;
/** These speak to the compiler or the language, and have nothing called. */
const INERT =
  /(?:^|[.:])(?:override|overload|deprecated|obsolete|suppress\w*|nullable|nonnull|notnull|safevarargs|jvm\w+|inline|allow|cfg|must_use|\w*(?:method|property)|setter|deleter|final)$/i;

/** Why outside code may call a function that nothing in the project is seen to call. */
export function entryMarkOf(project: Project, symbol: GraphSymbol): Suspect[] {
  const { graph, runtime } = project;
  const { id, kind, file, line, startLine, isTest } = symbol;
  if (isTest || !graph.symbol(id) || (kind !== "function" && kind !== "method")) return [];
  const edges = graph.edgesTo(id);
  const isCalled = edges.some((edge) => edge.kind === "calls" && edge.evidence !== "guess");
  if (isCalled || runtime.callsTo(id).length > 0) return [];
  const mark = (at: number, why: string): Suspect[] => [{ of: symbol, file, line: at, why, odds: Odds.Slim }];
  if (edges.some(({ channel }) => channel === "hook"))
    return mark(line, "may override a method of an outside type, which outside code calls");
  if (startLine === line && !/^\s*(?:@|#?\[)/.test(linesOf(project, file)[line - 1] ?? "")) return [];
  const names = linesOf(project, file)
    .slice(startLine - 1, line)
    .map((text) => ANNOTATION.exec(text)?.[1]);
  const place = names.findIndex((name) => name !== undefined && !INERT.test(name));
  return place < 0 ? [] : mark(startLine + place, `is marked ${names[place]}, so a framework may call it`);
}

const lastRead = new WeakMap<Project, { revision: number; file: string; lines: string[] }>();

/** The lenses of a file ask about each of its functions in turn. */
function linesOf(project: Project, file: string): string[] {
  const { revision } = project.graph;
  let last = lastRead.get(project);
  if (last?.revision !== revision || last.file !== file)
    lastRead.set(project, (last = { revision, file, lines: project.readSource(file).split("\n") }));
  return last.lines;
}
