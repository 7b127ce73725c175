import { readFileSync } from "node:fs";
import { Language as Grammar, Parser } from "web-tree-sitter";
import { getOrCreate } from "../../model/collections";
import { assetPath } from "../../platform/assets";
import { SyntaxTree } from "../support/syntax-tree";
import { rowsFromCursor } from "./cursor-rows";

export type Parse = (source: string) => SyntaxTree;

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parse>>();

/** Loads the grammar on first use. */
export function parserFor(grammarName: string): Promise<Parse> {
  return getOrCreate(parsers, grammarName, loadParser);
}

async function loadParser(grammarName: string): Promise<Parse> {
  await (runtime ??= Parser.init({ locateFile: () => assetPath("dist", "web-tree-sitter.wasm") }));
  const grammar = await Grammar.load(readFileSync(assetPath("grammars", `${grammarName}.wasm`)));
  const parser = new Parser().setLanguage(grammar);
  const types = Array.from({ length: grammar.nodeTypeCount }, (_, id) => grammar.nodeTypeForId(id) ?? "");
  const names = { types, fields: grammar.fields };
  return (source) => {
    const tree = parser.parse(source)!;
    try {
      return new SyntaxTree(source, rowsFromCursor(tree), names, tree.rootNode.hasError);
    } finally {
      tree.delete();
    }
  };
}
