import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";
import { repoRoot } from "./scripts/commands.mjs";
import { fetchGrammars } from "./scripts/grammars.mjs";

const require = createRequire(import.meta.url);
const dist = join(repoRoot, "dist");

/** @param {string} folder @returns {string[]} Its files, relative to the repository and with forward slashes. */
function filesUnder(folder) {
  if (!existsSync(join(repoRoot, folder))) return [];
  return readdirSync(join(repoRoot, folder), { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? filesUnder(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`]))
    .sort();
}

/** Each `NAME.entry.ts` starts a process, a worker or a page, and is bundled as `NAME.js`. @param {string} folder */
function entryPoints(folder) {
  const entries = filesUnder(folder).filter((file) => file.endsWith(".entry.ts"));
  return Object.fromEntries(entries.map((file) => [basename(file, ".entry.ts"), file]));
}

/** A snapshot is only as good as the code that derived it, so that code's hash is part of its name. @returns {string} */
function derivationHash() {
  const folders = ["src/model", "src/languages", "src/frameworks", "src/resolve", "src/store", "src/indexing"];
  const hash = createHash("sha256");
  for (const file of [...folders.flatMap(filesUnder), "grammars/grammars.json"]) {
    hash.update(file).update(readFileSync(join(repoRoot, file)));
  }
  return hash.digest("hex").slice(0, 12);
}

/** @param {string} from @param {string} to @returns {void} */
function copyToDist(from, to) {
  mkdirSync(dirname(join(dist, to)), { recursive: true });
  copyFileSync(from, join(dist, to));
}

fetchGrammars();
copyToDist(require.resolve("web-tree-sitter/web-tree-sitter.wasm"), "web-tree-sitter.wasm");
copyToDist(require.resolve("sql.js/dist/sql-wasm.wasm"), "sql-wasm.wasm");
// Of the ONNX runtime's builds only the plain one ships; the others are for GPUs in browsers.
for (const name of ["ort-wasm-simd-threaded.wasm", "ort-wasm-simd-threaded.mjs"]) {
  copyToDist(require.resolve(`onnxruntime-web/${name}`), name);
}
for (const file of filesUnder("src").filter((path) => /\.(py|stub)$/.test(path))) {
  copyToDist(join(repoRoot, file), file.slice("src/".length));
}

/**
 * Each `import * as vscode` would copy the editor's whole API, which was most of the time that loading the extension took.
 * @type {import("esbuild").Plugin}
 */
const oneCopyOfVscode = {
  name: "one-copy-of-vscode",
  setup(plugin) {
    plugin.onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === "editor" ? { path, external: true } : { path, namespace: "editor" },
    );
    plugin.onLoad({ filter: /^vscode$/, namespace: "editor" }, () => ({ contents: 'export * from "vscode";' }));
  },
};

/** @satisfies {import("esbuild").BuildOptions} */
const common = { absWorkingDir: repoRoot, bundle: true, minifyWhitespace: true, minifySyntax: true, metafile: true };
/** @satisfies {import("esbuild").BuildOptions} */
const forNode = {
  ...common,
  platform: "node",
  target: "node20",
  format: "cjs",
  plugins: [oneCopyOfVscode],
  // The ES modules of the two wasm runtimes crash as CommonJS; the UMD build of jsonc-parser cannot be bundled.
  alias: {
    "web-tree-sitter": require.resolve("web-tree-sitter"),
    "onnxruntime-web": require.resolve("onnxruntime-web"),
    "jsonc-parser": "jsonc-parser/lib/esm/main.js",
  },
};

/** The editor needs these at once, and must not load the extractors to learn them. */
async function sourceFiles() {
  const outfile = join(dist, `.registry-${process.pid}.cjs`);
  await build({ ...forNode, entryPoints: ["src/languages/registry.ts"], outfile });
  try {
    /** @type {{ extensions: object, role?: string, claims?: { globs: string[] } }[]} */
    const languages = require(outfile).LANGUAGES;
    return {
      extensions: languages.flatMap(({ extensions }) => Object.keys(extensions)),
      notebooks: languages.flatMap(({ extensions, role }) => (role === "notebook" ? Object.keys(extensions) : [])),
      claimed: languages.flatMap(({ claims }) => claims?.globs ?? []),
    };
  } finally {
    rmSync(outfile);
  }
}

const { version } = JSON.parse(readFileSync(join(repoRoot, "package.json"), "utf8"));
const info = { version, derivation: derivationHash(), ...(await sourceFiles()) };
writeFileSync(join(dist, "build.json"), JSON.stringify(info));

const results = await Promise.all([
  build({ ...forNode, entryPoints: entryPoints("src"), outdir: dist }),
  build({ ...common, entryPoints: entryPoints("webview"), outdir: join(dist, "webview"), minify: true }),
]);
writeFileSync(
  join(dist, ".inputs.json"),
  JSON.stringify(results.flatMap(({ metafile }) => Object.keys(metafile.inputs))),
);
