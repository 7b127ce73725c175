import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type * as TreeSitter from "web-tree-sitter";
import pinned from "../../../grammars/grammars.json";
import { assetPath } from "../../../src/platform/assets";
import { rowsFromCursor } from "./cursor-rows";

/** What makes a scanner keep state: raw strings, here-documents, interpolation, nested comments and indentation. */
const STATEFUL = [
  'let a = #"one \\#(f(1)) two"#\n#if DEBUG\ng()\n#endif\n',
  'fn f() { let a = r##"one"##; /* a /* b */ c */ g(); }\n',
  'auto a = R"end(one)end"; void f() { g(); }\n',
  'class A { string a = $@"one {f($"""{b}""")}"; }\n',
  "a = <<~ONE\n  b #{f(%w[c d])}\nONE\ng()\n",
  "<?php $a = <<<ONE\n  {$b}\n  ONE;\ng();\n",
  "local a = [==[ one ]==] --[[ two ]] g()\n",
  'def f():\n    if a:\n        return f"""{g(\'b\')}"""\nh()\n',
  "f a = do\n  let b = 1\n  g b\n where\n  g = [q|one|]\n",
  'object A:\n  def f = s"one ${g(1)}"\n  def h =\n    2\n',
  "const a = `one ${f(`${b}`)}`\ng()\n",
];

interface Heap {
  _malloc(bytes: number): number;
  _free(address: number): void;
  HEAPU8: Uint8Array;
}
type Instantiate = (bytes: Uint8Array, imports: { env: object }) => unknown;
declare const WebAssembly: { instantiate: Instantiate };

describe("a grammar", () => {
  const heap = {} as Heap;
  let runtime: typeof TreeSitter;
  /** What a scanner finds in memory that it has not written, as an earlier parse could have left it. */
  let litter = 0;

  // A runtime of this test's own, since only the first user of one is given its heap.
  before(async () => {
    const load = createRequire(__filename);
    const path = load.resolve("web-tree-sitter");
    const shared = load.cache[path];
    delete load.cache[path];
    runtime = load(path) as typeof TreeSitter;
    if (shared) load.cache[path] = shared;
    else delete load.cache[path];
    await runtime.Parser.init(heap as object);
  });

  const sizes = new Map<number, number>();
  const allocator: Record<string | symbol, (a: number, b: number) => number> = {
    malloc(bytes) {
      const block = heap._malloc(bytes + 16);
      heap.HEAPU8.fill(litter, block, block + bytes + 16);
      sizes.set(block, bytes);
      return block;
    },
    calloc(count, bytes) {
      const block = allocator.malloc!(count * bytes, 0);
      heap.HEAPU8.fill(0, block, block + count * bytes);
      return block;
    },
    realloc(old, bytes) {
      const block = allocator.malloc!(bytes, 0);
      if (old) heap.HEAPU8.copyWithin(block, old, old + Math.min(bytes, sizes.get(old)!));
      heap._free(old);
      return block;
    },
  };

  async function parserInLitter(name: string): Promise<TreeSitter.Parser> {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = (bytes, imports) => {
      const env = new Proxy({}, { get: (_, key) => allocator[key] ?? (Reflect.get(imports.env, key) as unknown) });
      return instantiate(bytes, { ...imports, env });
    };
    try {
      const grammar = await runtime.Language.load(readFileSync(assetPath("grammars", `${name}.wasm`)));
      return new runtime.Parser().setLanguage(grammar);
    } finally {
      WebAssembly.instantiate = instantiate;
    }
  }

  for (const name of pinned.flatMap(({ grammars }) => Object.keys(grammars))) {
    it(`gives the same tree whatever was parsed before: ${name}`, async () => {
      const parser = await parserInLitter(name);
      const rowsOf = (source: string) => {
        const tree = parser.parse(source)!;
        const rows = rowsFromCursor(tree);
        tree.delete();
        return rows;
      };
      litter = 0;
      const first = STATEFUL.map(rowsOf);
      for (litter of [0x01, 0xff]) {
        STATEFUL.forEach((source, place) => {
          // Cut off, so that the scanner stops in the middle of something.
          rowsOf(source.slice(0, source.length / 2));
          assert.deepEqual(rowsOf(source), first[place], source);
        });
      }
    });
  }
});
