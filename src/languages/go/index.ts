import { posix } from "node:path";
import type { Language, ModuleLocator } from "../language";
import { folderOf, join, nearestPath, packagesDeclaredIn } from "../support/paths";
import { COMMON_TRAITS, extractWith, libraryIn } from "../support/walk/language";
import { countingDecisions } from "../support/walk/uses";
import { handlersByType, setOf, type Syntax } from "../support/walk/walk";
import { CODE } from "./code";
import { DEFINITIONS } from "./definitions";
import { declarePackageName, ITS_NAME, OWN_PACKAGE } from "./package-names";
import { readType } from "./types";

const CASES = "expression_case type_case communication_case";

/** Since Go 1.26 `new` takes a value too. The grammar wants a type there, unless the name is another. */
const NEW_OF_A_VALUE = /\bnew(?=\((?:["'`\d&!-]|(?!(?:struct|func|interface|chan)\b)[\w.]{1,200} ?[({+*/%|&<>=-]))/g;

const syntax: Syntax = {
  handlerFor: handlersByType({ ...DEFINITIONS, ...CODE }),
  readType,
  decisionsIn: countingDecisions(`if_statement for_statement ${CASES}`, "&& ||"),
  blocks: setOf(
    `block if_statement for_statement expression_switch_statement type_switch_statement default_case ${CASES}`,
  ),
  needsReceiver: true,
  docMark: /^\/\/ ?/g,
};

/** A package is a folder. Every go.mod counts, so `go.work` and `replace` need no reading. */
const modules: ModuleLocator = {
  isManifest: (path) => /(?:^|\/)go\.(?:mod|work)$/.test(path),
  locate(written, importer, project) {
    if (written === OWN_PACKAGE) return { found: "package", name: `/${folderOf(importer)}` };
    const ending = written.endsWith(ITS_NAME) ? ITS_NAME : "";
    const specifier = written.slice(0, written.length - ending.length);
    const declared = packagesDeclaredIn("go.mod", /^\uFEFF?\s*module\s+"?([^\s"]+)/m, project);
    const folders = declared
      .filter(([name]) => `${specifier}/`.startsWith(`${name}/`))
      .map(([name, folder]) => join(folder, specifier.slice(name.length)));
    // Without a go.mod, the project is a folder of a GOPATH, and an import ends in the package's path.
    if (declared.length === 0 && specifier.includes("."))
      folders.push(...project.foldersNamed(posix.basename(specifier)).filter((each) => specifier.endsWith(`/${each}`)));
    const folder = nearestPath(
      folders.filter((each) => project.hasFolder(each)),
      importer,
    );
    return folder === undefined
      ? { found: "external", summary: written }
      : { found: "package", name: `/${folder}${ending}` };
  },
};

export const go: Language = {
  id: "go",
  title: "Go",
  extensions: { ".go": "go" },
  extract: extractWith(syntax, (walk, root) => {
    const name = root.child("package_clause")?.firstChild?.text;
    const isExternalTest = name?.endsWith("_test");
    walk.builder.at(0).package = `/${folderOf(walk.path)}${isExternalTest ? " test" : ""}`;
    walk.visit(root);
    if (name && name !== "main" && !walk.path.endsWith("_test.go")) declarePackageName(walk, name);
  }),
  maskSource: (source) => source.replace(NEW_OF_A_VALUE, "neW"),
  isTestFile: (path) => /_test\.go$|(?:^|\/)testdata\//.test(path),
  family: {
    id: "go",
    modules,
    packageFiles: ["go.mod"],
    library: libraryIn("go"),
    traits: {
      ...COMMON_TRAITS,
      constructorNames: [],
      explicitReceiver: true,
      typesAreValues: true,
      implementsSilently: true,
      fitsByShape: true,
      methods: { ...COMMON_TRAITS.methods, iterate: "range", next: "range" },
    },
  },
};
