import { groupBy } from "../../../model/collections";
import type { ProjectView } from "../../language";
import { folderOf, foldersUpFrom } from "../../support/paths";
import { readManifest } from "./manifests";

/** `@scope/name/sub` is the package `@scope/name` and the subpath `./sub`. */
export function splitSpecifier(specifier: string): { name: string; subpath: string } {
  const parts = specifier.split("/");
  const length = specifier.startsWith("@") ? 2 : 1;
  return { name: parts.slice(0, length).join("/"), subpath: [".", ...parts.slice(length)].join("/") };
}

/** The folder of the project's package of that name. Of several, the one nearest to `from`. */
export function packageNamed(name: string, from: string, project: ProjectView): string | undefined {
  const byName = project.remember("typescript packages", () =>
    groupBy(project.filesNamed("package.json"), (path) => readManifest(path, project)?.name),
  );
  const folders = byName.get(name)?.map(folderOf);
  if (!folders) return undefined;
  for (const above of foldersUpFrom(from)) {
    const below = folders.filter((folder) => foldersUpFrom(folder).includes(above));
    if (below.length > 0) return below.reduce((best, each) => (each.length < best.length ? each : best));
  }
  return undefined;
}
