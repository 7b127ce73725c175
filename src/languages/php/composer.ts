/** What Composer's autoloader would load, by `autoload` and `autoload-dev` of composer.json. */
import { parse } from "jsonc-parser";
import type { NameLoader, ProjectView } from "../language";
import { folderOf, foldersUpFrom, join } from "../support/paths";

export const COMPOSER_FILE = "composer.json";

/** Its paths are from the root of the project. */
interface Autoload {
  psr4: [prefix: string, folder: string][];
  psr0: [prefix: string, folder: string][];
  /** Files that are always loaded, and files and folders that are searched for classes. A `*` stands for any text. */
  listed: string[];
  excluded: string[];
}

/** Stubs for an editor or an analyser, and old copies, repeat a class's name and are never loaded. */
export const autoloader: NameLoader = {
  loads({ file, namespace, name }, user, project) {
    const { psr4, psr0, listed, excluded } = autoloadFor(user, project);
    const parts = namespace.split(".").filter(Boolean);
    const spelled = [...parts, name].join("\\");
    const isAt = (folder: string, ...steps: string[]): boolean => file === `${join(folder, ...steps)}.php`;
    return (
      psr4.some(([prefix, folder]) => spelled.startsWith(prefix) && isAt(folder, spelled.slice(prefix.length))) ||
      psr0.some(([prefix, folder]) => spelled.startsWith(prefix) && isAt(folder, ...parts, ...name.split("_"))) ||
      (listed.some((path) => covers(path, file)) && !excluded.some((path) => covers(path, file)))
    );
  },
  isReliedOnBy(user, project) {
    const { psr4, psr0, listed } = autoloadFor(user, project);
    return [...[...psr4, ...psr0].map(([, folder]) => folder), ...listed].some((path) => covers(path, user));
  },
};

function covers(path: string, file: string): boolean {
  const [first = "", ...rest] = (path === "" ? "" : `${path}/`).split("*");
  const text = `${file}/`;
  let end = text.startsWith(first) ? first.length : -1;
  for (const part of rest) {
    const start = end < 0 ? -1 : text.indexOf(part, end);
    end = start < 0 ? -1 : start + part.length;
  }
  return end >= 0;
}

function autoloadFor(file: string, project: ProjectView): Autoload {
  const textIn = (folder: string): string | undefined => project.manifestText(join(folder, COMPOSER_FILE));
  const home = foldersUpFrom(folderOf(file)).find((folder) => textIn(folder) !== undefined) ?? "";
  return project.remember(`autoload of ${home}`, () => {
    const manifest = fieldsOf(parse(textIn(home) ?? ""));
    const sections = [manifest.autoload, manifest["autoload-dev"]].map(fieldsOf);
    const paths = (value: unknown): string[] =>
      [value].flat().flatMap((path) => (typeof path === "string" ? join(home, path) : []));
    const listed = (key: string): string[] => sections.flatMap((section) => paths(section[key]));
    const mapped = (key: string): [string, string][] =>
      sections
        .flatMap((section) => Object.entries(fieldsOf(section[key])))
        .flatMap(([prefix, folders]) => paths(folders).map((folder): [string, string] => [prefix, folder]));
    return {
      psr4: mapped("psr-4"),
      psr0: mapped("psr-0"),
      listed: [...listed("files"), ...listed("classmap")],
      excluded: listed("exclude-from-classmap"),
    };
  });
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}
