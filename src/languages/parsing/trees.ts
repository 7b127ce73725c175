import type { Language } from "../language";
import { extensionOf, languageOf } from "../registry";
import { SyntaxTree } from "../support/syntax-tree";
import { type Parse, parserFor } from "./parser";

export interface ParsedFile {
  /** Of the text as it is written. */
  tree: SyntaxTree;
  /** The same where that has no errors, and else the best that the language can make of it. */
  mended: () => SyntaxTree;
}

/** Loads the grammars for a file in a known language. It serves any file with the same language and ending. */
export async function treeReaderFor(path: string): Promise<(source: string) => ParsedFile> {
  const language = languageOf(path);
  if (!language) throw new Error(`${path} is in no known language.`);
  const own = language.extensions[extensionOf(path)];
  const parsers = new Map<string, Parse>();
  for (const grammar of language.regions?.grammars ?? (own ? [own] : []))
    parsers.set(grammar, await parserFor(grammar));
  if (language.regions) return (source) => parseRegions(language, source, parsers);
  return (source) => {
    const parse = own ? parsers.get(own) : undefined;
    const tree = parse ? parseCode(language, source, parse) : SyntaxTree.ofText(source);
    const { repairSource } = language;
    return { tree, mended: () => (tree.hasErrors && repairSource ? parse!(repairSource(tree.source)) : tree) };
  };
}

function parseCode(language: Language, code: string, parse: Parse): SyntaxTree {
  const prepared = language.prepareSource?.(code) ?? code;
  // A byte that did not decode was most likely a letter, and must not split the name that it is in.
  return parse(prepared, (language.maskSource?.(prepared) ?? prepared).replaceAll("\ufffd", "x"));
}

/** An error in one region would spill into the next, so then each is tried alone. */
function parseRegions(language: Language, source: string, parsers: ReadonlyMap<string, Parse>): ParsedFile {
  const { translate } = language.regions!;
  const first = translate(source);
  const parse = (code: string): SyntaxTree => parseCode(language, code, parsers.get(first.grammar)!);
  const whole = parse(first.code);
  const translation = whole.hasErrors ? translate(source, (code) => !parse(code).hasErrors) : first;
  const tree = (translation === first ? whole : parse(translation.code)).placedBy(translation);
  return { tree, mended: () => tree };
}
