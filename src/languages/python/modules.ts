import { compareText } from "../../model/collections";
import type { ModuleLocation, ModuleLocator, ProjectView } from "../language";
import { foldersAbove, inFolder, parentFolder } from "../support/folders";
import { ambientFiles, isTestFile } from "./pytest";
import { MODULE_SUMMARIES, PLAIN_MODULES, STANDARD_MODULES } from "./standard-modules";

const NOTHING: ModuleLocation = { found: "nothing" };
/** Folders that hold importable code by convention, in a repository of one distribution or many. */
const SOURCE_FOLDER = /(?:^|\/)(?:src|lib|python)$/;

/** All that an absolute import's meaning depends on, so that the files of a folder can share the answer. */
interface Importer {
  folder: string;
  isTest: boolean;
  /** A module that imports its own name means another of that name, as `celery.py` does. */
  importsOwnName: boolean;
}

export const pythonModules: ModuleLocator = {
  isManifest: () => false,
  locate(specifier, path, project) {
    if (specifier.startsWith(".")) return locateRelative(specifier, path, project);
    const folder = parentFolder(path);
    const parts = specifier.split(".");
    const outside = project.remember(`python outside ${folder}`, () => outsidePackages(folder, project));
    if (outside !== folder && STANDARD_MODULES.has(parts[0]!)) return external(parts);
    const importsOwnName = outside === folder && path === inFolder(folder, `${parts[0]}.py`);
    const importer = { folder: outside, isTest: isTestFile(path), importsOwnName };
    return project.remember(`python ${specifier} ${importer.isTest} ${importsOwnName} ${outside}`, () =>
      STANDARD_MODULES.has(parts[0]!)
        ? locateStandard(parts, importer, project)
        : locateAbsolute(parts, importer, project),
    );
  },
  submodule: (folder, name, project) => moduleAt(inFolder(folder, name), project) ?? NOTHING,
  ambientFiles,
};

/** A package's own folder is on nobody's path, so its files import as those in the folder around it do. */
function outsidePackages(folder: string, project: ProjectView): string {
  const isInside = folder !== "" && !SOURCE_FOLDER.test(folder) && isPackage(folder, project);
  return isInside ? outsidePackages(parentFolder(folder), project) : folder;
}

function moduleAt(path: string, project: ProjectView): ModuleLocation | undefined {
  if (isPackage(path, project)) return { found: "project", files: [inFolder(path, "__init__.py")], folder: path };
  if (project.hasFile(`${path}.py`)) return { found: "project", files: [`${path}.py`] };
  return project.hasFolder(path) ? { found: "project", files: [], folder: path } : undefined;
}

function isPackage(folder: string, project: ProjectView): boolean {
  return project.hasFile(inFolder(folder, "__init__.py"));
}

/** Whether the path names a file or a package with `__init__.py`, rather than a bare folder. */
function isRegularModule(path: string, project: ProjectView): boolean {
  return isPackage(path, project) || project.hasFile(`${path}.py`);
}

export function external(parts: string[]): ModuleLocation {
  const summary = MODULE_SUMMARIES.get(parts.join("."));
  return summary ? { found: "external", summary } : { found: "external", isPlain: PLAIN_MODULES.has(parts[0]!) };
}

function locateRelative(specifier: string, importer: string, project: ProjectView): ModuleLocation {
  const dots = specifier.search(/[^.]|$/);
  const base = foldersAbove(importer)[dots - 1];
  if (base === undefined) return { found: "external" };
  return moduleAt(inFolder(base, specifier.slice(dots).replaceAll(".", "/")), project) ?? NOTHING;
}

/** Only a script's own folder comes before the standard library, and a folder inside a package holds no scripts. */
function locateStandard(parts: string[], { folder, importsOwnName }: Importer, project: ProjectView): ModuleLocation {
  const isShadowed =
    !importsOwnName &&
    isRegularModule(inFolder(folder, parts[0]!), project) &&
    ![folder, ...foldersAbove(folder)].some(
      (each) => isPackage(each, project) || SOURCE_FOLDER.test(parentFolder(each)),
    );
  return (isShadowed && moduleAt(inFolder(folder, parts.join("/")), project)) || external(parts);
}

/** Nothing says what `sys.path` will be, so the likely roots are tried from the most to the least certain. */
function locateAbsolute(parts: string[], importer: Importer, project: ProjectView): ModuleLocation {
  const top = parts[0]!;
  const { folder, importsOwnName } = importer;
  const near = [folder, ...foldersAbove(folder)].filter((each) => each === "" || !isPackage(each, project));
  const roots = [...near, ...distantRoots(parts, importer, project)].filter(
    (root) => !importsOwnName || root !== folder,
  );
  const regular = roots.filter((root) => isRegularModule(inFolder(root, top), project));
  for (const root of [...regular, ...roots]) {
    const found = moduleAt(inFolder(root, parts.join("/")), project);
    if (found) return found;
  }
  if (regular.some((root) => isPackage(inFolder(root, top), project))) return NOTHING;
  const isRootPackage = isPackage("", project) && top === project.rootName;
  return isRootPackage ? (moduleAt(parts.slice(1).join("/"), project) ?? NOTHING) : external(parts);
}

/** Folders anywhere in the project that hold the module's top-level name, the closest to the importer first. */
function distantRoots(parts: string[], { folder, isTest }: Importer, project: ProjectView): string[] {
  const top = parts[0]!;
  const inSourceFolder = (path: string): boolean => SOURCE_FOLDER.test(parentFolder(path));
  // A bare folder often shares its name with a third-party package, so it needs more than its name to count.
  const holdsRest = (path: string): boolean =>
    parts.length > 1
      ? moduleAt(inFolder(path, parts[1]!), project) !== undefined
      : foldersHoldingPackages(project).has(path);
  const folders = project
    .foldersNamed(top)
    .filter((path) => isPackage(path, project) || inSourceFolder(path) || holdsRest(path));
  const files = project.filesNamed(`${top}.py`).filter((path) => inSourceFolder(path) || isTestFile(path));
  // A stray `__init__.py` in the root or in `src` does not stop either from being on the path.
  const canBeRoot = (path: string): boolean => path === "" || SOURCE_FOLDER.test(path) || !isPackage(path, project);
  const around = [folder, ...foldersAbove(folder)];
  const distance = (root: string): number =>
    around.findIndex((each) => each === "" || `${root}/`.startsWith(`${each}/`));
  return [...new Set([...folders, ...files].map(parentFolder))]
    .filter((root) => (isTest || !isTestFile(`${root}/`)) && [root, ...foldersAbove(root)].every(canBeRoot))
    .sort((a, b) => distance(a) - distance(b) || a.length - b.length || compareText(a, b));
}

function foldersHoldingPackages(project: ProjectView): ReadonlySet<string> {
  return project.remember(
    "python folders holding packages",
    () => new Set(project.filesNamed("__init__.py").map((file) => parentFolder(parentFolder(file)))),
  );
}
