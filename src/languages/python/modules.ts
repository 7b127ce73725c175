import { compareText } from "../../model/collections";
import type { ModuleLocation, ModuleLocator, ProjectView } from "../language";
import { foldersAbove, inFolder, parentFolder } from "./folders";
import { ambientFiles, isTestFile } from "./pytest";
import { MODULE_SUMMARIES, STANDARD_MODULES } from "./standard-modules";

const NOTHING: ModuleLocation = { found: "nothing" };
/** Folders that hold importable code by convention, in a repository of one distribution or many. */
const SOURCE_FOLDER = /(?:^|\/)(?:src|lib|python)$/;

export const pythonModules: ModuleLocator = {
  isManifest: () => false,
  locate(specifier, importer, project) {
    const folder = parentFolder(importer);
    if (specifier.startsWith(".")) return locateRelative(specifier, importer, project);
    return project.remember(`python:${specifier}:${folder}`, () => locateAbsolute(specifier, importer, project));
  },
  submodule: (folder, name, project) => moduleAt(inFolder(folder, name), project) ?? NOTHING,
  ambientFiles,
};

function moduleAt(path: string, project: ProjectView): ModuleLocation | undefined {
  if (isPackage(path, project)) return { found: "project", files: [inFolder(path, "__init__.py")], folder: path };
  if (project.hasFile(`${path}.py`)) return { found: "project", files: [`${path}.py`] };
  return project.hasFolder(path) ? { found: "project", files: [], folder: path } : undefined;
}

function isPackage(folder: string, project: ProjectView): boolean {
  return project.hasFile(inFolder(folder, "__init__.py"));
}

function locateRelative(specifier: string, importer: string, project: ProjectView): ModuleLocation {
  const dots = specifier.search(/[^.]|$/);
  const base = foldersAbove(importer)[dots - 1];
  if (base === undefined) return { found: "external" };
  return moduleAt(inFolder(base, specifier.slice(dots).replaceAll(".", "/")), project) ?? NOTHING;
}

/** Nothing says what `sys.path` will be, so the likely roots are tried from the most to the least certain. */
function locateAbsolute(specifier: string, importer: string, project: ProjectView): ModuleLocation {
  const parts = specifier.split(".");
  const top = parts[0]!;
  const path = parts.join("/");
  const external: ModuleLocation = { found: "external", summary: MODULE_SUMMARIES.get(specifier) };
  const above = foldersAbove(importer);
  const near = above.filter((folder) => !isPackage(folder, project));
  const isRegular = (root: string): boolean =>
    isPackage(inFolder(root, top), project) || project.hasFile(inFolder(root, `${top}.py`));

  if (STANDARD_MODULES.has(top)) {
    // Only a script's own folder comes before the standard library, and a folder inside a package holds no scripts.
    const root = near[0];
    const shadows =
      root !== undefined &&
      near.length === above.length &&
      root === above[0] &&
      !MODULE_SUMMARIES.has(top) &&
      isRegular(root);
    return (shadows && importer !== inFolder(root, `${top}.py`) && moduleAt(inFolder(root, path), project)) || external;
  }

  const roots = [...near, ...distantRoots(top, importer, project)];
  const regular = roots.filter(isRegular);
  // A module that imports its own name means another of that name.
  const isImporter = (root: string): boolean => inFolder(root, `${top}.py`) === importer;
  for (const root of regular.length > 0 ? regular : roots) {
    const found = isImporter(root) ? undefined : moduleAt(inFolder(root, path), project);
    if (found) return found;
  }
  if (regular.some((root) => isPackage(inFolder(root, top), project))) return NOTHING;
  return locateInRootPackage(parts, project) ?? external;
}

/** Folders away from the importer that hold a top-level module of this name, the closest first. */
function distantRoots(top: string, importer: string, project: ProjectView): string[] {
  const candidates = project.remember(`python roots:${top}`, () => {
    const isOutsidePackages = (root: string): boolean =>
      [root, ...foldersAbove(root)].every(
        (folder) => !isPackage(folder, project) || folder === "" || SOURCE_FOLDER.test(folder),
      );
    const packages = project
      .foldersNamed(top)
      .filter(
        (folder) =>
          isPackage(folder, project) || SOURCE_FOLDER.test(parentFolder(folder)) || isNamespace(folder, project),
      );
    const files = project
      .filesNamed(`${top}.py`)
      .filter((file) => SOURCE_FOLDER.test(parentFolder(file)) || isTestFile(file) || !file.includes("/"));
    return [...new Set([...packages, ...files].map(parentFolder))].filter(isOutsidePackages);
  });
  const around = foldersAbove(importer);
  const distance = (root: string): number =>
    around.findIndex((folder) => folder === "" || `${root}/`.startsWith(`${folder}/`));
  return candidates
    .filter((root) => isTestFile(importer) || !isTestFile(`${root}/`))
    .filter(
      (root) =>
        root !== "" ||
        !isPackage("", project) ||
        isPackage(top, project) ||
        !around.every((folder) => isPackage(folder, project)),
    )
    .sort((a, b) => distance(a) - distance(b) || a.length - b.length || compareText(a, b));
}

/** A folder without `__init__.py` counts from afar only when it directly holds a regular package. */
function isNamespace(folder: string, project: ProjectView): boolean {
  return project
    .remember(
      "python namespaces",
      () => new Set(project.filesNamed("__init__.py").map((file) => parentFolder(parentFolder(file)))),
    )
    .has(folder);
}

/** Where the root is itself a package, no path holds its name: `shop.cart` is taken to mean `cart` if that is there. */
function locateInRootPackage([, ...rest]: string[], project: ProjectView): ModuleLocation | undefined {
  return rest.length > 0 && isPackage("", project) ? moduleAt(rest.join("/"), project) : undefined;
}
