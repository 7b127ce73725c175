import { posix } from "node:path";
import type { ModuleLocation, ModuleLocator, ProjectView } from "../language";
import { fileOr, folderOf, foldersUpFrom, join, nearestPath, packagesDeclaredIn } from "../support/paths";
import { crateName, packageRenamedTo } from "./renamed-crates";

/** Every file opens this last. Its members are the workspace's library crates. */
export const OTHER_CRATES = "<crates>";
/** The package of all `macro_rules!`, which are found by name alone. */
export const MACRO_PACKAGE = "<macros>";
/** Starts the specifier of a `mod` with a `path` attribute. */
export const BY_PATH = "path:";
export const STANDARD_CRATES = /^(?:std|core|alloc)$/;

const ROOT_FILES = ["lib.rs", "main.rs"];
/** Each file directly in these folders is a crate of its own. */
const HOLDS_ROOTS = /(?:^|\/)(?:tests|examples|benches|bin)$/;

/** A specifier is a path as `use` spells it. What lies inside a file, an inline module or an enum, ends at that file. */
export const rustModules: ModuleLocator = {
  isManifest: (path) => /(?:^|\/)Cargo\.toml$/.test(path),
  locate(specifier, importer, project) {
    if (specifier === OTHER_CRATES) return { found: "project", files: [], folder: folderOf(importer) };
    if (specifier === MACRO_PACKAGE) return { found: "package", name: MACRO_PACKAGE };
    if (specifier.startsWith(BY_PATH))
      return fileOr(existing([join(folderOf(importer), specifier.slice(BY_PATH.length))], project), "nothing");
    const isDeclaration = specifier.startsWith("mod ");
    if (isDeclaration) return fileOr(childOf(importer, specifier.slice(4), project), "nothing");
    const [first = "", ...rest] = specifier.split("::");
    if (STANDARD_CRATES.test(first)) return { found: "library" };
    const start =
      first === "crate"
        ? crateRoot(importer, project)
        : (step(importer, first, project) ?? libraryOf(first, folderOf(importer), project));
    if (start === undefined) return { found: "external" };
    return fileOr(
      rest.reduce((file, name) => step(file, name, project) ?? file, start),
      "nothing",
    );
  },
  submodule: (folder, name, project): ModuleLocation => fileOr(libraryOf(name, folder, project), "external"),
};

function step(file: string, name: string, project: ProjectView): string | undefined {
  if (name === "self") return file;
  if (name !== "super") return childOf(file, name, project);
  const above = folderOf(posix.basename(file) === "mod.rs" ? folderOf(file) : file);
  return (
    existing([`${above}.rs`, ...["mod.rs", ...ROOT_FILES].map((each) => join(above, each))], project) ??
    crateRoot(file, project)
  );
}

function childOf(file: string, name: string, project: ProjectView): string | undefined {
  const ownsFolder = /(?:^|\/)(?:mod|lib|main|build)\.rs$/.test(file) || HOLDS_ROOTS.test(folderOf(file));
  // A file that Cargo.toml names as a root, or that a `path` attribute loads, has its modules beside it.
  const folders = ownsFolder ? [folderOf(file)] : [file.slice(0, -3)];
  if (!ownsFolder && isNamedInManifest(file, project)) folders.push(folderOf(file));
  return existing(
    folders.flatMap((folder) => [join(folder, `${name}.rs`), join(folder, name, "mod.rs")]),
    project,
  );
}

function isNamedInManifest(file: string, project: ProjectView): boolean {
  return foldersUpFrom(folderOf(file)).some((folder) =>
    project.manifestText(join(folder, "Cargo.toml"))?.includes(`"${posix.relative(folder, file)}"`),
  );
}

function crateRoot(file: string, project: ProjectView): string {
  if (ROOT_FILES.includes(posix.basename(file)) || HOLDS_ROOTS.test(folderOf(file))) return file;
  const folders = foldersUpFrom(folderOf(file));
  const end = folders.findIndex((folder) => project.hasFile(join(folder, "Cargo.toml")));
  const candidates = folders
    .slice(0, end < 0 ? undefined : end + 1)
    .flatMap((folder) => ROOT_FILES.map((each) => join(folder, each)));
  return existing(candidates, project) ?? file;
}

/** The root file of the workspace's library crate with that name, or with the name that a dependency is renamed from. */
function libraryOf(name: string, from: string, project: ProjectView): string | undefined {
  const renamed = packageRenamedTo(name, from, project);
  const packages = packagesDeclaredIn("Cargo.toml", /^\uFEFF?\[package\][^]*?^name *= *["']([\w-]+)/m, project);
  const roots = packages.flatMap(([packageName, folder]) => {
    const section =
      /^\[lib\]([^]*?)(?:^\[|$(?![^]))/m.exec(project.manifestText(join(folder, "Cargo.toml"))!)?.[1] ?? "";
    const setting = (key: string): string | undefined => new RegExp(`^${key} *= *"([^"]+)"`, "m").exec(section)?.[1];
    const isMeant = renamed ? packageName === renamed : crateName(setting("name") ?? packageName) === name;
    return (isMeant && existing([join(folder, setting("path") ?? "src/lib.rs")], project)) || [];
  });
  return nearestPath(roots, join(from, "file"));
}

function existing(paths: string[], project: ProjectView): string | undefined {
  return paths.find((path) => project.hasFile(path));
}
