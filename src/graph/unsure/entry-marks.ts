import type { GraphSymbol } from "../../model/graph";
import { fileOfSymbol } from "../../model/symbol-ids";
import { hierarchyOf } from "../hierarchy";
import { isConstructor } from "../members";
import type { Project } from "../project";
import { Odds, type Suspect } from "./suspect";

const ANNOTATION = /^\s*(?:@|#?\[)([\w.:]+)/;
/** These speak to the compiler or the language, and have nothing called. */
const INERT =
  /(?:^|[.:])(?:override|overload|deprecated|obsolete|suppress\w*|nullable|nonnull|notnull|safevarargs|jvm\w+|inline|allow|cfg|must_use|\w*(?:method|property)|setter|deleter|final)$/i;

/** Why outside code may call a function that nothing in the project is seen to call. */
export function entryMarkOf(project: Project, symbol: GraphSymbol): Suspect[] {
  const { graph, runtime } = project;
  const { id, kind, file, line, isTest } = symbol;
  if (isTest || !graph.symbol(id) || (kind !== "function" && kind !== "method")) return [];
  const edges = graph.edgesTo(id);
  const isCalled = edges.some((edge) => edge.kind === "calls" && edge.evidence !== "guess");
  if (isCalled || runtime.callsTo(id).length > 0) return [];
  const mark = (at: number, why: string): Suspect[] => [{ of: symbol, file, line: at, why, odds: Odds.Slim }];
  if (edges.some(({ channel }) => channel === "hook"))
    return mark(line, "may override a method of an outside type, which outside code calls");
  const [first] = annotationsOn(symbol, linesOf(project, file));
  if (first) return mark(first.line, `is marked ${first.name}, so a framework may call it`);
  return isConstructor(symbol) ? classesNamedFor(project, symbol) : [];
}

/** A class that is handed on is made where nothing spells its name. */
function classesNamedFor({ graph }: Project, constructor: GraphSymbol): Suspect[] {
  const type = graph.symbol(constructor.parent!);
  if (type?.kind !== "class") return [];
  return [type, ...hierarchyOf(graph, type).children.map(({ symbol }) => symbol)].flatMap(({ id, name }) =>
    graph
      .edgesTo(id, "references")
      .filter(({ from, line }) => !graph.edgesFrom(from, "inherits").some((edge) => edge.line === line))
      .map(({ from, line }) => {
        const why = `names ${name}, which other code may then make`;
        return { of: constructor, file: fileOfSymbol(from), line, why, holder: () => from, odds: Odds.Slim };
      }),
  );
}

/** Those that may have the symbol called. */
export function annotationsOn(
  { startLine, line }: GraphSymbol,
  lines: readonly string[],
): { name: string; line: number }[] {
  return lines.slice(startLine - 1, line).flatMap((text, offset) => {
    const name = ANNOTATION.exec(text)?.[1];
    return name === undefined || INERT.test(name) ? [] : { name, line: startLine + offset };
  });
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
