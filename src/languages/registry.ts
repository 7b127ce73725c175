import { posix } from "node:path";
import { c, cpp } from "./c";
import { astro, svelte, vue } from "./components";
import { csharp } from "./csharp";
import { dart } from "./dart";
import { go } from "./go";
import { haskell } from "./haskell";
import { java } from "./java";
import { kotlin } from "./kotlin";
import type { Language, LanguageFamily } from "./language";
import { lua } from "./lua";
import { notebook } from "./notebook";
import { php } from "./php";
import { python } from "./python";
import { ruby } from "./ruby";
import { rust } from "./rust";
import { scala } from "./scala";
import { swift } from "./swift";
import { angular, erb, jinja, thymeleaf } from "./templates";
import { BLADE_FILE } from "./templates/blade";
import { javascript, typescript } from "./typescript";

export const LANGUAGES: readonly Language[] = [
  python,
  typescript,
  javascript,
  go,
  java,
  rust,
  c,
  cpp,
  csharp,
  kotlin,
  scala,
  swift,
  dart,
  ruby,
  php,
  lua,
  haskell,
  vue,
  svelte,
  astro,
  notebook,
  thymeleaf,
  angular,
  jinja,
  erb,
];
export const FAMILIES: readonly LanguageFamily[] = [...new Set(LANGUAGES.map((language) => language.family))];

const byExtension = new Map(
  LANGUAGES.flatMap((language) => Object.keys(language.extensions).map((extension) => [extension, language] as const)),
);

const CLAIMING = LANGUAGES.filter(({ claims }) => claims);

export function extensionOf(path: string): string {
  return posix.extname(path).toLowerCase();
}

export function languageOf(path: string): Language | undefined {
  return byExtension.get(extensionOf(path)) ?? CLAIMING.find(({ claims }) => claims!.paths.test(path));
}

export function isTemplate(path: string): boolean {
  return languageOf(path)?.role === "template" || BLADE_FILE.test(path);
}

export function isNotebook(path: string): boolean {
  return languageOf(path)?.role === "notebook";
}

/** Whether the file is code that a program can load. */
export function isLoadable(path: string): boolean {
  const language = languageOf(path);
  return language !== undefined && !language.role;
}

/** Whether importing the file's folder loads it. */
export function standsForFolder(path: string): boolean {
  return path.slice(path.lastIndexOf("/") + 1, path.lastIndexOf(".")) === languageOf(path)?.folderFile;
}

export function isManifest(path: string): boolean {
  // The root is a package whatever it holds.
  return (
    FAMILIES.some((family) => family.modules.isManifest(path) || family.startFiles?.includes(path)) ||
    (path.includes("/") && isPackageFile(path))
  );
}

const PACKAGE_ENDINGS = FAMILIES.flatMap(({ packageFiles = [] }) =>
  packageFiles.map((name) => (name.startsWith("*") ? name.slice(1) : `/${name}`)),
);

function isPackageFile(path: string): boolean {
  const rooted = `/${path}`;
  return PACKAGE_ENDINGS.some((ending) => rooted.endsWith(ending));
}

export function familyOfLanguage(id: string): string | undefined {
  return LANGUAGES.find((language) => language.id === id)?.family.id;
}
