import type { ProjectView } from "../../language";
import { folderOf, foldersUpFrom, join } from "../../support/paths";
import { asObject, asStrings, readAnyJson, readManifest } from "./manifests";
import { exportTargets } from "./package-maps";
import { packageNamed, splitSpecifier } from "./workspace";

/** The options that say where modules are. Paths are from the project's root. */
interface CompilerOptions {
  baseUrl?: string;
  paths?: { patterns: [string, string[]][]; folder: string };
  outDir?: string;
  rootDir?: string;
}

const CONFIG_DIR = "${configDir}";
const MAX_EXTENDED = 32;

/** The options of the nearest configuration, then those of the projects that it refers to. */
export function optionsFor(folder: string, project: ProjectView): CompilerOptions[] {
  return project.remember(`typescript options ${folder}`, () => {
    const path = foldersUpFrom(folder)
      .flatMap((each) => [join(each, "tsconfig.json"), join(each, "jsconfig.json")])
      .find((each) => readManifest(each, project));
    if (path === undefined) return [];
    const references = [readManifest(path, project)!.references]
      .flat()
      .flatMap((each) => asStrings(asObject(each).path));
    const referred = references.flatMap((each) => findConfig(join(folderOf(path), each), project) ?? []);
    // A solution file holds no options itself: those of the reference that holds the folder apply.
    const around = referred.filter((each) => foldersUpFrom(folder).includes(folderOf(each)));
    return [path, ...around].map((each) => readOptions(each, folderOf(each), project, new Set()));
  });
}

/** The paths that `paths` maps the specifier to. As in TypeScript, only the pattern with the longest prefix counts. */
export function mappedPaths(
  specifier: string,
  { paths, baseUrl }: CompilerOptions,
): { paths: string[]; prefix: string } | undefined {
  let best: { targets: string[]; prefix: string; matched: string } | undefined;
  for (const [pattern, targets] of paths?.patterns ?? []) {
    const [prefix = "", suffix] = pattern.split("*");
    if (pattern === specifier) {
      best = { targets, prefix, matched: "" };
      break;
    }
    if (suffix === undefined || specifier.length < prefix.length + suffix.length) continue;
    if (!specifier.startsWith(prefix) || !specifier.endsWith(suffix) || (best && best.prefix.length >= prefix.length))
      continue;
    best = { targets, prefix, matched: specifier.slice(prefix.length, specifier.length - suffix.length) };
  }
  if (!best) return undefined;
  const { targets, prefix, matched } = best;
  const place = (target: string): string =>
    target.startsWith("/") ? join(target) : join(baseUrl ?? paths!.folder, target);
  return { prefix, paths: targets.map((target) => place(target.replace("*", () => matched))) };
}

/** @param leaf the folder of the configuration that the chain of `extends` starts from */
function readOptions(path: string, leaf: string, project: ProjectView, seen: Set<string>): CompilerOptions {
  if (seen.has(path) || seen.size >= MAX_EXTENDED) return {};
  seen.add(path);
  const folder = folderOf(path);
  const config = readAnyJson(path, project) ?? {};
  const options: CompilerOptions = {};
  for (const base of asStrings(config.extends)) {
    const found = findExtended(base, folder, project);
    if (found !== undefined) Object.assign(options, readOptions(found, leaf, project, seen));
  }
  const own = asObject(config.compilerOptions);
  // A leading slash marks a path as starting from the project's root.
  const expand = (value: string): string =>
    value.startsWith(CONFIG_DIR) ? `/${join(leaf, value.slice(CONFIG_DIR.length))}` : value;
  for (const key of ["baseUrl", "outDir", "rootDir"] as const) {
    const value = own[key];
    if (typeof value === "string") options[key] = join(value.startsWith(CONFIG_DIR) ? "" : folder, expand(value));
  }
  if (own.paths) {
    const entries = Object.entries(asObject(own.paths));
    options.paths = {
      folder,
      patterns: entries.map(([pattern, targets]) => [pattern, asStrings(targets).map(expand)]),
    };
  }
  return options;
}

function findExtended(specifier: string, folder: string, project: ProjectView): string | undefined {
  if (specifier.startsWith(".")) return findConfig(join(folder, specifier), project);
  const { name, subpath } = splitSpecifier(specifier);
  const home = packageNamed(name, folder, project);
  const homes = home === undefined ? foldersUpFrom(folder).map((each) => join(each, "node_modules", name)) : [home];
  for (const each of homes) {
    const manifest = readAnyJson(join(each, "package.json"), project);
    const named = manifest
      ? [...exportTargets(manifest, subpath), ...(subpath === "." ? asStrings(manifest.tsconfig) : []), subpath]
      : [];
    for (const target of named) {
      const found = findConfig(join(each, target), project);
      if (found !== undefined) return found;
    }
  }
  return undefined;
}

function findConfig(path: string, project: ProjectView): string | undefined {
  return [path, `${path}.json`, join(path, "tsconfig.json")].find((each) => readAnyJson(each, project));
}
