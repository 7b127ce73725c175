import { isBuiltin } from "node:module";
import type { ModuleLocation, ModuleLocator, ProjectView } from "../../language";
import { OWN_MODULE } from "../traits";
import { aliasedPaths } from "./aliases";
import { autoImports } from "./auto-imports";
import { conventionalPaths, isVirtualModule } from "./conventions";
import { findFile, findFileOrIndex } from "./files";
import { folderOf, join } from "../../support/paths";
import { readManifest } from "./manifests";
import { enclosingPackage, findInPackage, findSource, importTargets } from "./packages";
import { mappedPaths, optionsFor } from "./tsconfig";
import { packageNamed, splitSpecifier } from "./workspace";

const MANIFEST = /(?:^|\/)(?:package|[^/]*[jt]sconfig[^/]*|[^/]*[jt]s-?config\/[^/]+|typescript-config\/[^/]+)\.json$/;
const ASSET =
  /\.(?:json5?|css|s[ac]ss|less|styl|html?|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|mp[34]|wasm|node|txt|mdx?|ya?ml|toml|graphql|gql)$|[?!]/i;
const EXTERNAL: ModuleLocation = { found: "external" };
const NOTHING: ModuleLocation = { found: "nothing" };

export const locator: ModuleLocator = {
  isManifest: (path) => MANIFEST.test(path),
  autoImports,
  locate(specifier, importer, project) {
    if (specifier === OWN_MODULE) return inProject(importer);
    const folder = folderOf(importer);
    const location = /^\.\.?(?:\/|$)/.test(specifier)
      ? locateRelative(specifier, folder, project)
      : project.remember(`typescript module ${folder}\0${specifier}`, () => locateBare(specifier, folder, project));
    return location.found === "nothing" && ASSET.test(specifier) ? EXTERNAL : location;
  },
};

function inProject(file: string | undefined): ModuleLocation {
  return file === undefined ? NOTHING : { found: "project", files: [file] };
}

function locateRelative(specifier: string, folder: string, project: ProjectView): ModuleLocation {
  const path = join(folder, specifier);
  if (/^\.\.(?:\/|$)|(?:^|\/)node_modules\//.test(path)) return EXTERNAL;
  const namesFolder = /(?:^|\/)\.{0,2}$/.test(specifier);
  const file = namesFolder ? undefined : findFile(path, project);
  if (file !== undefined) return inProject(file);
  if (readManifest(join(path, "package.json"), project)) return inProject(findInPackage(path, ".", project));
  const index = findFile(join(path, "index"), project);
  if (index !== undefined) return inProject(index);
  // Tests and scripts often import their own package's built output.
  const home = enclosingPackage(folderOf(path), project);
  const isBuilt = home !== undefined && !project.hasFolder(folderOf(path) === home ? path : folderOf(path));
  return isBuilt && /(?:^|\/)(?:dist|lib|build|out)(?:\/|$)/.test(specifier)
    ? inProject(findSource(home, `${path.slice(home.length)}${folderOf(path) === home ? "/index" : ""}`, project))
    : NOTHING;
}

function locateBare(specifier: string, folder: string, project: ProjectView): ModuleLocation {
  let isAlias = false;
  for (const options of optionsFor(folder, project)) {
    const { paths = [], prefix = "" } = mappedPaths(specifier, options) ?? {};
    isAlias ||= prefix !== "" && paths.some((path) => !path.includes("node_modules"));
    for (const path of options.baseUrl === undefined ? paths : [...paths, join(options.baseUrl, specifier)]) {
      const file = findFileOrIndex(path, project);
      if (file !== undefined) return inProject(file);
    }
  }
  for (const path of aliasedPaths(specifier, folder, project)) {
    const file = findFileOrIndex(path, project);
    if (file !== undefined) return inProject(file);
  }
  for (const path of conventionalPaths(specifier, folder, project)) {
    const file = findFileOrIndex(path, project);
    if (file !== undefined) return inProject(file);
    isAlias = true;
  }
  if (isVirtualModule(specifier, folder, project)) return EXTERNAL;
  if (!specifier.startsWith("#")) {
    const location = locatePackage(specifier, folder, project);
    // No package can be called `@/x` or `~/x`: they are aliases that a bundler knows.
    return location.found === "external" && (isAlias || /^[@~]\//.test(specifier)) ? NOTHING : location;
  }
  const home = enclosingPackage(folder, project);
  for (const target of home === undefined ? [] : importTargets(home, specifier, project)) {
    const location = target.startsWith(".")
      ? inProject(findSource(home!, target, project))
      : locatePackage(target, folder, project);
    if (location.found !== "nothing") return location;
  }
  return NOTHING;
}

function locatePackage(specifier: string, folder: string, project: ProjectView): ModuleLocation {
  const { name, subpath } = splitSpecifier(specifier);
  const home = isBuiltin(specifier) ? undefined : packageNamed(name, folder, project);
  return home === undefined ? EXTERNAL : inProject(findInPackage(home, subpath, project));
}
