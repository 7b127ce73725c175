import type { ProjectView } from "../../language";
import { foldersUpFrom, join } from "../../support/paths";
import { BUNDLER_CONFIGS } from "../bundler-aliases";

/** The paths that the bundlers' configurations above the folder map the specifier to, nearest first. */
export function aliasedPaths(specifier: string, folder: string, project: ProjectView): string[] {
  const configs = project.remember("typescript bundlers", () =>
    BUNDLER_CONFIGS.flatMap((name) => project.filesNamed(name)),
  );
  return foldersUpFrom(folder)
    .flatMap((above) => configs.filter((path) => join(path, "..") === above))
    .flatMap((path) => project.aliasesIn(path))
    .flatMap(([name, target]) => {
      if (name === specifier || name === `${specifier}$`) return target;
      return specifier.startsWith(`${name}/`) ? join(target, specifier.slice(name.length)) : [];
    });
}
