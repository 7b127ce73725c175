import { extractFacts, extractLibraryFacts } from "../../src/languages/extract-facts";
import type { LanguageFamily } from "../../src/languages/language";
import { FAMILIES, isManifest, languageOf } from "../../src/languages/registry";
import type { FileFacts } from "../../src/model/facts";
import type { FileResolution } from "../../src/model/graph";
import { packFacts, unpackFacts } from "../../src/model/packed-facts";
import { mentionsOf } from "../../src/resolve/mentions";
import { Resolver } from "../../src/resolve/resolver";
import type { SourceFile } from "../../src/resolve/sources";

const libraries = new Map<LanguageFamily, FileFacts>();

export async function libraryFacts() {
  for (const family of FAMILIES) if (!libraries.has(family)) libraries.set(family, await extractLibraryFacts(family));
  return (family: LanguageFamily) => libraries.get(family)!;
}

/** Files as the resolver takes them. Facts pass through JSON, as they do in the store. */
export async function sourcesOf(texts: Record<string, string>) {
  const files: SourceFile[] = [];
  const manifests = new Map<string, string>();
  for (const [path, text] of Object.entries(texts)) {
    if (isManifest(path)) manifests.set(path, text);
    const language = languageOf(path);
    if (!language) continue;
    const json = JSON.stringify(await extractFacts(path, text));
    const loadFacts = () => unpackFacts(packFacts(JSON.parse(json) as FileFacts));
    files.push({
      path,
      family: language.family,
      isTest: language.isTestFile(path),
      mentions: mentionsOf(loadFacts()),
      loadFacts,
    });
  }
  return { files, manifests };
}

export async function resolveFiles(texts: Record<string, string>): Promise<Map<string, FileResolution>> {
  const resolver = new Resolver(await libraryFacts());
  return new Map(resolver.update(await sourcesOf(texts)).map((path) => [path, resolver.resolve(path)]));
}

/** Takes off the indentation that an inline fixture has, and its leading line break. */
export function dedent(text: string): string {
  const lines = text.replace(/^\n/, "").split("\n");
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return lines.map((line) => line.slice(indent)).join("\n");
}
