// What a project offers to others and takes from them, named so that the two can be matched across projects.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Project } from "../../graph/project";
import { foldersAbove, inFolder } from "../../languages/python/folders";
import { STANDARD_MODULES } from "../../languages/python/standard-modules";
import { getOrCreate } from "../../model/collections";
import type { GraphFile, ImportEdge } from "../../model/graph";

type Ecosystem = "python" | "npm";

const ECOSYSTEMS: Record<string, Ecosystem> = { python: "python", typescript: "npm", javascript: "npm" };
const PYTHON_MANIFESTS = ["pyproject.toml", "setup.py", "setup.cfg"];
const SOURCE_FOLDER = /(?:^|\/)(?:src|lib|python)$/;

export interface Membership {
  ecosystem: Ecosystem;
  package: string;
  /** A Python file's dotted name. */
  module?: string;
}

/** Gives the package under which other projects can import a file, if there is one. */
export function packageFinder({ root, graph }: Project): (file: GraphFile) => Membership | undefined {
  const isPackage = (folder: string): boolean => graph.file(inFolder(folder, "__init__.py")) !== undefined;
  const [importRoots, npmNames] = [new Map<string, boolean>(), new Map<string, string | undefined>()];
  const isImportRoot = (folder: string): boolean =>
    folder === "" ||
    (!isPackage(folder) &&
      (SOURCE_FOLDER.test(folder) || PYTHON_MANIFESTS.some((name) => existsSync(join(root, folder, name)))));

  function ofPython(path: string): Membership | undefined {
    const base = foldersAbove(path).find((folder) => getOrCreate(importRoots, folder, isImportRoot))!;
    const steps = path
      .slice(base ? base.length + 1 : 0)
      .replace(/(?:(?:^|\/)__init__)?\.pyi?$/, "")
      .split("/")
      .filter(Boolean);
    if (base === "" && isPackage("")) {
      return { ecosystem: "python", package: basename(root), module: [basename(root), ...steps].join(".") };
    }
    // Folders before the first `__init__.py` are a namespace, which several projects may share.
    const depth = steps.findIndex((_, at) => isPackage(inFolder(base, steps.slice(0, at + 1).join("/")))) + 1;
    if (depth === 0 && !SOURCE_FOLDER.test(base)) return undefined;
    return { ecosystem: "python", package: steps.slice(0, depth || undefined).join("."), module: steps.join(".") };
  }

  function ofNpm(path: string): Membership | undefined {
    const name = foldersAbove(path)
      .map((folder) => getOrCreate(npmNames, folder, () => npmNameIn(join(root, folder))))
      .find(Boolean);
    return name ? { ecosystem: "npm", package: name } : undefined;
  }

  return ({ path, language, isTest }) => {
    const ecosystem = isTest ? undefined : ECOSYSTEMS[language];
    return ecosystem && (ecosystem === "python" ? ofPython(path) : ofNpm(path));
  };
}

function npmNameIn(folder: string): string | undefined {
  try {
    const { name } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8").trim()) as { name?: unknown };
    return typeof name === "string" ? name : undefined;
  } catch {
    return undefined;
  }
}

/** The id of the package that would provide the import or, in Python, a dotted name inside that package. */
export function linkOf({ specifier, name }: ImportEdge, language: string): string | undefined {
  const ecosystem = ECOSYSTEMS[language];
  if (ecosystem === "npm") return `npm:${/^(?:@[^/]+\/)?[^/]*/.exec(specifier)![0]}`;
  if (!ecosystem || STANDARD_MODULES.has(specifier.split(".")[0]!)) return undefined;
  return `python:${specifier}${name ? `.${name}` : ""}`;
}
