/** Finds the declaration files in `node_modules`, much as the compiler does. */
import type { InstalledLocator, ProjectView } from "../../language";
import { folderOf, foldersUpFrom, join } from "../../support/paths";
import { asStrings, readAnyJson } from "./manifests";
import { exportTargets } from "./package-maps";
import { splitSpecifier } from "./workspace";

const CONDITION_SETS = [
  ["types", "import", "node"],
  ["types", "require", "node"],
];
const STRING_OR_COMMENT = /("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

export const installedDeclarations: InstalledLocator = {
  isPresent: (importer, project) => installFolders(folderOf(importer), project).length > 0,
  locate(specifier, importer, project) {
    const folder = folderOf(importer);
    const file = specifier.startsWith(".")
      ? declarationsAt(join(folder, specifier), project)
      : inPackages(specifier, folder, project);
    return file === undefined ? { found: "external" } : { found: "project", files: [file] };
  },
  outline: (text) => text.replace(STRING_OR_COMMENT, (_, string?: string) => string ?? ""),
  passesOn: /\bexport\s*(?:type\s*)?\*\s*from\b/,
};

function installFolders(folder: string, project: ProjectView): string[] {
  return project.remember(`node_modules above ${folder}`, () =>
    foldersUpFrom(folder)
      // Each folder that is looked for is looked for again before every update.
      .filter((each) => each === "" || folder.includes("node_modules") || project.hasFile(join(each, "package.json")))
      .map((each) => join(each, "node_modules"))
      .filter((each) => project.unlisted.hasFolder(each)),
  );
}

function inPackages(specifier: string, folder: string, project: ProjectView): string | undefined {
  const { name, subpath } = splitSpecifier(specifier);
  for (const installed of installFolders(folder, project)) {
    for (const home of [join(installed, name), join(installed, "@types", name.replace(/^@(.*)\//, "$1__"))]) {
      const manifest = readAnyJson(join(home, "package.json"), project);
      if (!manifest) continue;
      const entries = subpath === "." ? [manifest.types, manifest.typings, manifest.main].flatMap(asStrings) : [];
      for (const target of [...exportTargets(manifest, subpath, CONDITION_SETS), ...entries, subpath]) {
        const found = declarationsAt(join(home, target), project);
        if (found !== undefined) return found;
      }
    }
  }
  return undefined;
}

function declarationsAt(path: string, { unlisted }: ProjectView): string | undefined {
  const [ending = "", format = ""] = /(?:\.d)?\.([cm]?)[jt]s$/.exec(path) ?? [];
  const stem = path.slice(0, path.length - ending.length);
  return unlisted.find(`${stem}.d.${format}ts`) ?? unlisted.find(`${path}/index.d.ts`);
}
