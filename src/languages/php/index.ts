import type { Language, ModuleLocator } from "../language";
import { fileOr, folderOf, join } from "../support/paths";
import { COMMON_TRAITS, extractWith, libraryIn } from "../support/walk/language";
import { countingDecisions } from "../support/walk/uses";
import { handlersByType, setOf, type Syntax } from "../support/walk/walk";
import { addBlade, BLADE_FILE } from "../templates/blade";
import { CODE } from "./code";
import { autoloader, COMPOSER_FILE } from "./composer";
import { DEFINITIONS, isPhpTestFile } from "./definitions";
import { NAMESPACES, visitFile } from "./namespaces";
import { readType } from "./types";

const LOOPS = "for_statement foreach_statement while_statement do_statement";

const syntax: Syntax = {
  handlerFor: handlersByType({ ...NAMESPACES, ...DEFINITIONS, ...CODE }),
  readType,
  decisionsIn: countingDecisions(
    `if_statement else_if_clause ${LOOPS} catch_clause case_statement match_conditional_expression conditional_expression`,
    "&& || and or ??",
  ),
  blocks: setOf(""),
  branches: setOf("else_if_clause else_clause catch_clause case_statement default_statement"),
  loops: setOf(LOOPS),
  needsReceiver: true,
};

/** A class is found by the namespace that its file declares, and by composer.json where several files declare it. */
const modules: ModuleLocator = {
  isManifest: (path) => `/${path}`.endsWith(`/${COMPOSER_FILE}`),
  loader: autoloader,
  locate(specifier, importer, project) {
    if (!specifier.startsWith("./")) return { found: "package", name: specifier.replaceAll("\\", ".") };
    const path = join(folderOf(importer), specifier);
    return fileOr(project.hasFile(path) ? path : undefined, "external");
  },
};

const extractCode = extractWith(syntax, visitFile);

export const php: Language = {
  id: "php",
  title: "PHP",
  extensions: { ".php": "php" },
  extract(tree, path) {
    const facts = extractCode(tree, path);
    if (BLADE_FILE.test(path)) addBlade(tree, path, facts);
    return facts;
  },
  isTestFile: isPhpTestFile,
  family: {
    id: "php",
    modules,
    packageFiles: [COMPOSER_FILE],
    library: libraryIn("php"),
    traits: {
      ...COMMON_TRAITS,
      constructorNames: ["__construct"],
      typesAreValues: true,
      methods: {
        call: "__invoke",
        index: "offsetGet",
        iterate: "getIterator",
        next: "current",
        missingMember: "<missing>",
        missingField: { read: "__get", write: "__set" },
      },
    },
  },
};
