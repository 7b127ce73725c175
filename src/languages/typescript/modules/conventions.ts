/** The aliases and modules that Nuxt and SvelteKit generate, whose configuration is not in the repository. */
import type { ProjectView } from "../../language";
import { foldersUpFrom, join } from "../../support/paths";
import { asObject, readManifest } from "./manifests";

export const NUXT_CONFIGS = ["nuxt.config.ts", "nuxt.config.js", "nuxt.config.mjs"];

/** The nearest folder with a Nuxt configuration: an application, or a layer of one. */
export function nuxtRootOf(folder: string, project: ProjectView): string | undefined {
  return project.remember(`typescript nuxt ${folder}`, () =>
    foldersUpFrom(folder).find((each) => NUXT_CONFIGS.some((name) => project.hasFile(join(each, name)))),
  );
}

/** The nearest folder whose package depends on one of these. */
export function dependentOn(packages: readonly string[], folder: string, project: ProjectView): string | undefined {
  return project.remember(`typescript dependent ${packages.join()} ${folder}`, () =>
    foldersUpFrom(folder).find((each) => {
      const { dependencies, devDependencies } = readManifest(join(each, "package.json"), project) ?? {};
      return packages.some((name) => name in asObject(dependencies) || name in asObject(devDependencies));
    }),
  );
}

/** The paths that an alias may stand for, best first. */
export function conventionalPaths(specifier: string, folder: string, project: ProjectView): string[] {
  const [, alias, rest = ""] = /^(~~?|@@?|#shared|#server|\$lib)(?:\/(.*))?$/.exec(specifier) ?? [];
  if (alias === undefined) return [];
  const root = alias === "$lib" ? dependentOn(["@sveltejs/kit"], folder, project) : nuxtRootOf(folder, project);
  if (root === undefined) return [];
  if (alias === "$lib") return [join(root, "src/lib", rest)];
  if (alias.startsWith("#")) return [join(root, alias.slice(1), rest)];
  return (alias.length === 2 ? [""] : ["app", "", "src"]).map((source) => join(root, source, rest));
}

export function isVirtualModule(specifier: string, folder: string, project: ProjectView): boolean {
  return specifier.startsWith("#") && !/^#(?:shared|server)\//.test(specifier)
    ? nuxtRootOf(folder, project) !== undefined &&
        /^#(?:imports|app|components|build|ui|i18n|auth|vue-router)\b/.test(specifier)
    : false;
}
