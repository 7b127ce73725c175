import type { ImportEdge } from "../model/graph";
import { graphPath, lookUpFile } from "./lookup";
import type { Project } from "./project";
import { dottedNameOf } from "./symbol-search";

export const IMPORT_DIRECTIONS = ["out", "in", "both"] as const;
export type ImportDirection = (typeof IMPORT_DIRECTIONS)[number];

export interface ImportQuery {
  file?: string;
  /** As an import spells it: the project's own or a third party's. It stands for its submodules too. */
  module?: string;
  /** `out` is what the subject imports, and the default for a file. `in` is who imports it: the default for a module. */
  direction?: ImportDirection;
}

/** With neither a file nor a module, every import. */
export function findImports(project: Project, { file, module, direction }: ImportQuery): ImportEdge[] {
  const { graph } = project;
  if (file !== undefined) {
    const { path } = lookUpFile(project, file);
    const outgoing = direction === "in" ? [] : graph.importsIn(path);
    const incoming = direction === "in" || direction === "both" ? graph.importersOf(path) : [];
    return [...outgoing, ...incoming.filter((edge) => direction === "in" || edge.file !== path)];
  }
  if (module === undefined) return graph.allImports();

  const isInModule = (name: string): boolean =>
    name === module || name.startsWith(`${module}.`) || name.startsWith(`${module}/`);
  const imports = graph.allImports();
  const files = ownFilesOf(project, module, imports, isInModule);
  const leadsIn = ({ specifier, name, target }: ImportEdge): boolean =>
    (target !== undefined && files.has(target)) ||
    isInModule(specifier) ||
    isInModule(specifier.replace(/^node:/, "")) ||
    `${specifier}.${name}` === module;
  return imports.filter(
    (edge) => (direction !== "out" && leadsIn(edge)) || (direction && direction !== "in" && files.has(edge.file)),
  );
}

/** The project's files that the name stands for. A third party's name has none, even if some file is called so too. */
function ownFilesOf(
  project: Project,
  module: string,
  imports: ImportEdge[],
  isInModule: (name: string) => boolean,
): Set<string> {
  const named = imports.filter((edge) => isInModule(edge.specifier));
  if (named.length > 0 && named.every((edge) => edge.target === undefined)) return new Set();
  const path = graphPath(project, module);
  const byName = project.graph
    .files()
    .map((file) => file.path)
    .filter((file) => file === path || `.${dottedNameOf(file)}.`.includes(`.${path.replaceAll("/", ".")}.`));
  return new Set([...byName, ...named.flatMap((edge) => edge.target ?? [])]);
}

/** `from a import b, c` is two edges to one file. Keeps one, preferring one that is not type-only. */
export function oncePerStatement(imports: readonly ImportEdge[]): ImportEdge[] {
  const kept = new Map<string, ImportEdge>();
  for (const edge of imports) {
    const key = `${edge.file}\0${edge.line}\0${edge.target}`;
    const earlier = kept.get(key);
    if (!earlier || (earlier.typeOnly && !edge.typeOnly)) kept.set(key, edge);
  }
  return [...kept.values()];
}
