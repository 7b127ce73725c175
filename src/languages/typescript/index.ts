import { union } from "../../model/expressions";
import type { FileFacts } from "../../model/facts";
import type { Language, LanguageFamily } from "../language";
import type { SyntaxTree } from "../support/syntax-tree";
import { bundlerAliases } from "./bundler-aliases";
import { addInlineTemplates } from "../templates/angular";
import { OWN_EXPORTS } from "./commonjs";
import { noteDirective } from "./directives";
import { moduleDoc } from "./docs";
import { markElidedImports } from "./es-modules";
import { handlerFor } from "./handlers";
import { installedDeclarations } from "./modules/installed";
import { findFieldPath } from "./field-paths";
import { locator } from "./modules/locator";
import { findConstructorNames } from "./prototypes";
import { offerGlobalTypes } from "./modules/global-types";
import { maskAmpersands, prepareSource } from "./prepare";
import { seeThroughRefs, usesRefs } from "./refs";
import { walkStatements } from "./statements";
import { isTestFile } from "./tests";
import { DEFAULT_EXPORT, TRAITS } from "./traits";
import { Walk } from "./walk";

const family: LanguageFamily = {
  id: "typescript",
  traits: TRAITS,
  modules: locator,
  installed: installedDeclarations,
  packageFiles: ["package.json", "deno.json"],
  library: { file: "typescript/library.stub", extension: ".ts" },
};

export const typescript: Language = {
  id: "typescript",
  title: "TypeScript",
  extensions: { ".ts": "typescript", ".mts": "typescript", ".cts": "typescript", ".tsx": "tsx" },
  prepareSource,
  maskSource: maskAmpersands,
  extract: (tree, path) => extract(tree, path, false),
  isTestFile,
  folderFile: "index",
  family,
};

export const javascript: Language = {
  id: "javascript",
  title: "JavaScript",
  extensions: { ".js": "javascript", ".jsx": "javascript", ".mjs": "javascript", ".cjs": "javascript" },
  maskSource: maskAmpersands,
  extract: (tree, path) => extract(tree, path, true),
  isTestFile,
  folderFile: "index",
  family,
};

function extract(tree: SyntaxTree, path: string, isJavaScript: boolean): FileFacts {
  const facts = extractScript(tree, path, isJavaScript, (walk) => walkStatements(walk, tree.root));
  addInlineTemplates(tree, facts);
  return facts;
}

/** @param walkFile walks all that the tree holds */
export function extractScript(
  tree: SyntaxTree,
  path: string,
  isJavaScript: boolean,
  walkFile: (walk: Walk) => void,
): FileFacts {
  const walk = new Walk(
    tree,
    path,
    handlerFor,
    isJavaScript,
    isJavaScript ? findConstructorNames(tree.source) : new Set(),
  );
  noteDirective(walk.builder.at(0), tree.root);
  walkFile(walk);
  const { exports, starExports, moduleValues } = walk;
  // The default import of a CommonJS file is its `exports` object.
  if (walk.hasCommonJsExports && !exports.has(DEFAULT_EXPORT)) exports.set(DEFAULT_EXPORT, [OWN_EXPORTS]);
  const facts = walk.builder.finish(
    {
      doc: moduleDoc(tree.root),
      exports: [...exports].map(([name, values]) => [name, union(values)]),
      starExports: starExports.length > 0 ? starExports : undefined,
      moduleAliases: bundlerAliases(tree.root, path),
      moduleValue: moduleValues.length > 0 ? union(moduleValues) : undefined,
    },
    findFieldPath,
  );
  if (!isJavaScript) markElidedImports(walk, facts.imports);
  offerGlobalTypes(path, facts, walk.globals);
  if (usesRefs(path, facts)) seeThroughRefs(facts);
  return facts;
}
