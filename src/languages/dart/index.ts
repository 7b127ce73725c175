import type { Language, ModuleLocator } from "../language";
import { fileOr, folderOf, join, nearestPath, packagesDeclaredIn } from "../support/paths";
import { COMMON_TRAITS, extractWith, libraryIn } from "../support/walk/language";
import { countingDecisions } from "../support/walk/uses";
import { handlersByType, setOf, type Syntax } from "../support/walk/walk";
import { CODE } from "./code";
import { DEFINITIONS, visitMembers } from "./definitions";
import { DIRECTIVES } from "./directives";
import { visitSequence } from "./selectors";
import { typeIn } from "./types";

const handlerFor = handlersByType({ ...DIRECTIVES, ...DEFINITIONS, ...CODE });

const syntax: Syntax = {
  handlerFor: (node) =>
    handlerFor(node) ?? ((walk, _, position) => visitSequence(walk, node.children, position).at(-1)),
  decisionsIn: countingDecisions(
    `if_statement if_element for_statement for_element while_statement do_statement catch_clause conditional_expression
    switch_statement_case switch_expression_case logical_and_operator logical_or_operator if_null_expression`,
    "",
  ),
  blocks: setOf("block for_statement for_element if_statement switch_statement_case switch_expression_case"),
  readType: (walk, node) =>
    node.type === "type_bound" ? (typeIn(walk, node.children) ?? { is: "any" }) : { is: "any" },
  rootType: "Object",
};

const modules: ModuleLocator = {
  isManifest: (path) => /(?:^|\/)pubspec\.yaml$/.test(path),
  locate(specifier, importer, project) {
    if (specifier.startsWith("dart:")) return { found: "library" };
    const [, name, inside = ""] = /^package:([^/]+)\/(.*)/.exec(specifier) ?? [];
    const folders = packagesDeclaredIn("pubspec.yaml", /^\uFEFF?name: *["']?(\w+)/m, project).filter(
      ([each]) => each === name,
    );
    const candidates = name
      ? folders.map(([, folder]) => join(folder, "lib", inside))
      : [join(folderOf(importer), specifier)];
    return fileOr(
      nearestPath(
        candidates.filter((path) => project.hasFile(path)),
        importer,
      ),
      candidates.length > 0 ? "nothing" : "external",
    );
  },
};

export const dart: Language = {
  id: "dart",
  title: "Dart",
  extensions: { ".dart": "dart" },
  // The grammar does not know a library without a name.
  maskSource: (source) => source.replace(/^library;/m, "        "),
  extract: extractWith(syntax, visitMembers),
  isTestFile: (path) => /(?:^|\/)(?:integration_)?test\/|_test\.dart$/.test(path),
  family: {
    id: "dart",
    modules,
    packageFiles: ["pubspec.yaml"],
    library: libraryIn("dart"),
    traits: {
      ...COMMON_TRAITS,
      rootClass: "Object",
      typesAreValues: true,
      extendsAnyType: true,
      methods: { ...COMMON_TRAITS.methods, call: "call", index: "operator[]" },
    },
  },
};
