import { readFileSync } from "node:fs";
import type { FileFacts } from "../model/facts";
import { assetPath } from "../platform/assets";
import type { LanguageFamily } from "./language";
import { parserFor } from "./parsing/parser";
import { extensionOf, languageOf } from "./registry";

/** The facts of a file in a known language. Its text is decoded, and its lines end in `\n`. */
export async function extractFacts(path: string, source: string): Promise<FileFacts> {
  const language = languageOf(path);
  const grammar = language?.extensions[extensionOf(path)];
  if (!language || !grammar) throw new Error(`${path} is in no known language.`);
  const parse = await parserFor(grammar);
  return language.extract(parse(language.prepareSource?.(source) ?? source), path);
}

export function extractLibraryFacts({ library }: LanguageFamily): Promise<FileFacts> {
  return extractFacts(`library${library.extension}`, readFileSync(assetPath("dist", "languages", library.file), "utf8"));
}
