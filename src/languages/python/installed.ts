/** Finds the types that the packages of a virtual environment declare, in the order of PEP 561. */
import type { InstalledLocator, ModuleLocation, ProjectView } from "../language";
import { foldersAbove, inFolder, parentFolder } from "../support/folders";
import { external } from "./modules";
import { outline } from "./outline";
import { STANDARD_MODULES } from "./standard-modules";

const ENVIRONMENT_NAMES = [".venv", "venv", "env", ".env"];
const PROJECT_FILES = ["pyproject.toml", "setup.py", "requirements.txt", "Pipfile", "manage.py"];
const PACKAGES = "/site-packages";

export const installedTypes: InstalledLocator = {
  isPresent: (importer, project) => packagesFor(importer, project) !== undefined,
  locate(specifier, importer, project) {
    const dots = specifier.search(/[^.]|$/);
    const parts = specifier.slice(dots).split(".");
    if (dots > 0) {
      const base = Array.from({ length: dots }).reduce<string>((path) => parentFolder(path), importer);
      return moduleAt([base, ...parts.filter(Boolean)].join("/"), project) ?? { found: "external" };
    }
    // Its names are those of `typing`, which the summary has.
    if (parts[0] === "typing_extensions") return external(["typing"]);
    const packages = STANDARD_MODULES.has(parts[0]!) ? undefined : packagesFor(importer, project);
    if (packages === undefined) return external(parts);
    const stubs = moduleAt([packages, `${parts[0]}-stubs`, ...parts.slice(1)].join("/"), project, false);
    const isTyped = parts.some((_, last) =>
      project.unlisted.find([packages, ...parts.slice(0, last + 1), "py.typed"].join("/")),
    );
    return stubs ?? moduleAt([packages, ...parts].join("/"), project, isTyped) ?? external(parts);
  },
  submodule: (folder, name, project) => moduleAt(inFolder(folder, name), project) ?? { found: "external" },
  outline,
  passesOn: /\bimport\s+\*/,
};

/** @param isTyped whether its source counts, and not only its stubs */
function moduleAt(path: string, { unlisted }: ProjectView, isTyped = true): ModuleLocation | undefined {
  for (const ending of isTyped ? [".pyi", ".py"] : [".pyi"]) {
    const [start, file] = [`${path}/__init__${ending}`, path + ending];
    if (unlisted.find(start)) return { found: "project", files: [start], folder: path };
    if (unlisted.find(file)) return { found: "project", files: [file] };
  }
  return undefined;
}

/** Those of the nearest environment above the file, or else of the active one. */
function packagesFor(importer: string, project: ProjectView): string | undefined {
  const end = importer.lastIndexOf(`${PACKAGES}/`);
  if (end >= 0) return importer.slice(0, end + PACKAGES.length);
  for (const folder of foldersAbove(importer)) {
    const found = project.remember(`python environment in ${folder}`, () =>
      // Each folder that is looked for is looked for again before every update.
      folder === "" || PROJECT_FILES.some((name) => project.hasFile(inFolder(folder, name)))
        ? ENVIRONMENT_NAMES.flatMap((name) => packagesOf(inFolder(folder, name), project))
        : [],
    );
    if (found.length > 0) return found[0];
  }
  const active = project.unlisted.environment("VIRTUAL_ENV");
  return active ? packagesOf(active.replaceAll("\\", "/"), project)[0] : undefined;
}

function packagesOf(environment: string, { unlisted }: ProjectView): string[] {
  if (!unlisted.hasFolder(environment)) return [];
  const versions = unlisted.namesIn(`${environment}/lib`).filter((name) => /^(?:python|pypy)\d/.test(name));
  return [...versions.map((name) => `lib/${name}`), "Lib"]
    .map((each) => `${environment}/${each}${PACKAGES}`)
    .filter((each) => unlisted.hasFolder(each));
}
