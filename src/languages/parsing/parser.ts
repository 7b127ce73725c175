import { Parser } from "web-tree-sitter";
import { getOrCreate } from "../../model/collections";
import { assetPath } from "../../platform/assets";
import { SyntaxTree } from "../support/syntax-tree";
import { loadGrammar } from "./load-grammar";
import { rowsFromMemory, type WasmMemory } from "./memory-rows";

export type Parse = (source: string, masked?: string) => SyntaxTree;

/** In pages of 64 KB: the sizes that web-tree-sitter would choose itself. */
const MEMORY_PAGES = { initial: 512, maximum: 32768 };

/** Node's types leave it out. */
declare const WebAssembly: { Memory: new (pages: typeof MEMORY_PAGES) => WasmMemory };

let runtime: Promise<WasmMemory> | undefined;
const parsers = new Map<string, Promise<Parse>>();

/** Loads the grammar on first use. */
export function parserFor(grammarName: string): Promise<Parse> {
  return getOrCreate(parsers, grammarName, loadParser);
}

async function startRuntime(): Promise<WasmMemory> {
  const wasmMemory = new WebAssembly.Memory(MEMORY_PAGES);
  const options = { wasmMemory, locateFile: () => assetPath("dist", "web-tree-sitter.wasm") };
  await Parser.init(options);
  return wasmMemory;
}

async function loadParser(grammarName: string): Promise<Parse> {
  const memory = await (runtime ??= startRuntime());
  const grammar = await loadGrammar(grammarName);
  const parser = new Parser().setLanguage(grammar);
  const types = Array.from({ length: grammar.nodeTypeCount }, (_, id) => grammar.nodeTypeForId(id) ?? "");
  const names = { types, fields: grammar.fields };
  return (source, masked = source) => {
    const tree = parser.parse(masked)!;
    try {
      return new SyntaxTree(source, rowsFromMemory(tree, memory), names, tree.rootNode.hasError);
    } finally {
      tree.delete();
    }
  };
}
