import { readFileSync } from "node:fs";
import type { FileFacts } from "../model/facts";
import { assetPath } from "../platform/assets";
import type { LanguageFamily } from "./language";
import { treeReaderFor } from "./parsing/trees";
import { languageOf } from "./registry";
import { spellingsOf } from "./support/spellings";

/** Loads the grammar of a file in a known language. The text to give is decoded, and its lines end in `\n`. */
export async function extractorFor(path: string): Promise<(source: string) => FileFacts> {
  const read = await treeReaderFor(path);
  return (source) => {
    const parsed = read(source);
    const [tree, mended] = [parsed.tree, parsed.mended()];
    const facts = languageOf(path)!.extract(mended, path);
    if (mended !== tree) facts.errorLine = tree.firstErrorLine();
    const spellings = spellingsOf(mended, facts);
    if (spellings.length > 0) facts.spellings = spellings;
    return facts;
  };
}

export async function extractFacts(path: string, source: string): Promise<FileFacts> {
  return (await extractorFor(path))(source);
}

export function librarySource({ library }: LanguageFamily): { path: string; text: string } {
  const text = readFileSync(assetPath("dist", "languages", library.file), "utf8");
  return { path: `library${library.extension}`, text };
}

export function extractLibraryFacts(family: LanguageFamily): Promise<FileFacts> {
  const { path, text } = librarySource(family);
  return extractFacts(path, text);
}
