import { posix } from "node:path";
import { go } from "./go";
import { java } from "./java";
import type { Language, LanguageFamily } from "./language";
import { python } from "./python";
import { rust } from "./rust";
import { javascript, typescript } from "./typescript";

export const LANGUAGES: readonly Language[] = [python, typescript, javascript, go, java, rust];
export const FAMILIES: readonly LanguageFamily[] = [...new Set(LANGUAGES.map((language) => language.family))];

const byExtension = new Map(
  LANGUAGES.flatMap((language) => Object.keys(language.extensions).map((extension) => [extension, language] as const)),
);

export function extensionOf(path: string): string {
  return posix.extname(path).toLowerCase();
}

export function languageOf(path: string): Language | undefined {
  return byExtension.get(extensionOf(path));
}

export function isManifest(path: string): boolean {
  return FAMILIES.some((family) => family.modules.isManifest(path));
}

export function familyOfLanguage(id: string): string | undefined {
  return LANGUAGES.find((language) => language.id === id)?.family.id;
}
