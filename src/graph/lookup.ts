import { isAbsolute, posix, relative } from "node:path";
import { CallweaveError } from "../model/errors";
import { type GraphFile, type GraphSymbol, symbolId } from "../model/graph";
import { shortened } from "../model/wording";
import type { GraphReader } from "../store/graph-reader";
import { routesServing } from "./entry-points";
import type { Project } from "./project";
import { dottedNameOf, searchSymbols, withoutRoles } from "./symbol-search";

const MAX_CANDIDATES = 20;
const MAX_SUGGESTIONS = 5;

/** A path as the graph spells it, from one that may be absolute, start with `./` or use backslashes. */
export function graphPath(project: Project, path: string): string {
  if (project.graph.file(path)) return path;
  const fromRoot = isAbsolute(path) ? relative(project.root, path) : path;
  return posix.normalize(fromRoot.replaceAll("\\", "/")).replace(/\/$/, "");
}

export function lookUpFile(project: Project, path: string): GraphFile {
  const spelled = graphPath(project, path);
  const file = project.graph.file(spelled);
  if (file) return file;
  const name = posix.basename(spelled).toLowerCase();
  const candidates = project.graph
    .files()
    .map((other) => other.path)
    .filter((other) => posix.basename(other).toLowerCase() === name)
    .slice(0, MAX_CANDIDATES);
  const hint = candidates.length > 0 ? `Did you mean ${candidates[0]}?` : "Paths are relative to the project's root.";
  throw new CallweaveError("FILE_NOT_FOUND", `${shortened(path, 200)} is not an indexed file. ${hint}`, { candidates });
}

/** For a `file` argument that narrows a list: accepts the file, the files under a folder, or without a path all. */
export function fileFilter(project: Project, path: string | undefined): (file: string) => boolean {
  const spelled = path === undefined ? "." : graphPath(project, path);
  if (spelled === ".") return () => true;
  const isInside = (file: string): boolean => file.startsWith(`${spelled}/`);
  if (project.graph.files().some((file) => isInside(file.path))) return isInside;
  const only = lookUpFile(project, spelled).path;
  return (file) => file === only;
}

/** The innermost symbols that hold the line: several only where they share it. Module level is the last resort. */
export function symbolsAtLine(graph: GraphReader, file: string, line: number): GraphSymbol[] {
  const around = graph
    .symbolsIn(file)
    .filter(({ kind, startLine, endLine }) => kind === "module" || (startLine <= line && line <= endLine));
  const containers = new Set(around.map((symbol) => symbol.parent));
  return around.filter((symbol) => !containers.has(symbol.id));
}

/** Takes an id, a unique dotted suffix or bare name, `path:line`, or a request that a route serves. It never settles for a near match. */
export function lookUpSymbol(project: Project, query: string): GraphSymbol {
  const matches = matchingSymbols(project, query.trim());
  if (matches.length === 1) return matches[0]!;
  const quoted = `"${shortened(query, 200)}"`;
  if (matches.length > 1) {
    const message = `${quoted} names ${matches.length} symbols. Pass the id of one.`;
    const candidates = matches.slice(0, MAX_CANDIDATES).map((symbol) => symbol.id);
    throw new CallweaveError("AMBIGUOUS_SYMBOL", message, { candidates, total: matches.length });
  }
  const lastName = withoutRoles(query).split(/::|\./).at(-1)!;
  const candidates = searchSymbols(project.graph, lastName, { allowTypos: true }).slice(0, MAX_SUGGESTIONS);
  const message = `No symbol matches ${quoted}. Pass an id (path::Class.method), a unique name, or path:line.`;
  throw new CallweaveError("SYMBOL_NOT_FOUND", message, { candidates });
}

function matchingSymbols(project: Project, query: string): GraphSymbol[] {
  const { graph } = project;
  const byId = graph.symbol(query) ?? graph.symbol(query.replace(/^.+?(?=::|$)/, (path) => graphPath(project, path)));
  if (byId) return [byId];

  const [, path, line] = /^(.+):(\d+)$/.exec(query) ?? [];
  const file = path === undefined ? undefined : graph.file(graphPath(project, path));
  if (file) return Number(line) >= 1 && Number(line) <= file.lines ? symbolsAtLine(graph, file.path, Number(line)) : [];

  const hasRole = query !== withoutRoles(query);
  const endsWithQuery = (dotted: string): boolean =>
    `.${hasRole ? dotted : withoutRoles(dotted)}`.endsWith(`.${query}`);
  // A test's title is a name that may itself hold dots.
  const names = new Set([query, withoutRoles(query).split(".").at(-1)!]);
  const fits = ({ id, name, kind, file: home, path: whole }: GraphSymbol): boolean =>
    kind !== "module" &&
    (name === query ||
      endsWithQuery(dottedNameOf(id)) ||
      (whole !== undefined && (query === symbolId(home, whole) || endsWithQuery(dottedNameOf(symbolId(home, whole))))));
  const definitions = [...names].flatMap((name) => graph.symbolsNamed(name)).filter(fits);
  const declared = definitions.filter(({ kind }) => kind !== "route");
  // A group of tests is titled after what it tests.
  const untitled = declared.filter((symbol) => !isTitle(project, symbol));
  if (untitled.length > 0) return untitled;
  const spelled = definitions.filter(({ kind }) => kind === "route");
  const routes = spelled.length > 0 ? spelled : routesServing(graph, query).map(({ id }) => graph.symbol(id)!);
  if (routes.length > 0) return [...new Set(routes)];
  if (declared.length > 0) return declared;
  const modules = graph.allSymbols("module").filter((module) => endsWithQuery(dottedNameOf(module.id)));
  return modules.length > 0 ? modules : [...names].flatMap((name) => graph.fieldsNamed(name)).filter(fits);
}

/** Its name is written as a string. */
function isTitle(project: Project, { file, kind, line, column }: GraphSymbol): boolean {
  if (kind !== "function" || !project.graph.file(file)!.isTest) return false;
  return /["'`]/.test(project.readSource(file).split("\n")[line - 1]?.[column] ?? "");
}
