import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Language as Grammar } from "web-tree-sitter";
import { assetPath } from "../../platform/assets";
import { withProcessLock } from "../../platform/process-lock";

/** Their lexers are single functions of 90 to 435 KB. Optimising one takes V8 seconds and, from Node 24, up to 3 GB. */
const NEVER_OPTIMISED = new Set(["swift", "kotlin", "csharp", "cpp"]);
/** In this order: with `tier-up` on and `dynamic-tiering` off, even for a moment, V8 optimises everything at once. */
const TIERING_FLAGS = ["wasm-tier-up", "wasm-dynamic-tiering", "wasm-lazy-compilation"];

/** Node's types leave it out. */
declare const WebAssembly: { Module: new (bytes: Uint8Array) => Parameters<typeof Grammar.loadSync>[0] };

export async function loadGrammar(name: string): Promise<Grammar> {
  const bytes = readFileSync(assetPath("grammars", `${name}.wasm`));
  if (!NEVER_OPTIMISED.has(name)) return Grammar.load(bytes);
  // The flags hold for the whole process, so the grammar is compiled at once and they are put back straight after.
  const compiled = withProcessLock(() => {
    for (const flag of TIERING_FLAGS) setFlagsFromString(`--no-${flag}`);
    try {
      return new WebAssembly.Module(bytes);
    } finally {
      for (const flag of TIERING_FLAGS.toReversed()) setFlagsFromString(`--${flag}`);
    }
  });
  return Grammar.loadSync(compiled);
}
