import { readFileSync } from "node:fs";
import { Language as Grammar } from "web-tree-sitter";
import { assetPath } from "../../platform/assets";
import { withoutWasmTiering } from "../../platform/v8-flags";

/** Their lexers are single functions of 90 to 435 KB. Optimising one takes V8 seconds and, from Node 24, up to 3 GB. */
const NEVER_OPTIMISED = new Set(["swift", "kotlin", "csharp", "cpp"]);

/** Node's types leave it out. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => Parameters<typeof Grammar.loadSync>[0] };

export async function loadGrammar(name: string): Promise<Grammar> {
  const bytes = readFileSync(assetPath("grammars", `${name}.wasm`));
  if (!NEVER_OPTIMISED.has(name)) return Grammar.load(bytes);
  return Grammar.loadSync(withoutWasmTiering(() => new WebAssembly.Module(bytes)));
}
