import type { Language } from "../language";
import { COMMON_TRAITS, extractWith, libraryIn } from "../support/walk/language";
import { countingDecisions } from "../support/walk/uses";
import { handlersByType, setOf, type Syntax } from "../support/walk/walk";
import { DEFINITIONS } from "./definitions";
import { EXPRESSIONS } from "./expressions";
import { STATEMENTS } from "./statements";
import { readType } from "./types";

const syntax: Syntax = {
  handlerFor: handlersByType({ ...DEFINITIONS, ...STATEMENTS, ...EXPRESSIONS }),
  readType,
  decisionsIn: countingDecisions(
    `if_statement guard_statement for_statement while_statement repeat_while_statement catch_block switch_entry
    ternary_expression conjunction_expression disjunction_expression nil_coalescing_expression`,
    "",
  ),
  blocks: setOf("statements if_statement for_statement while_statement switch_entry catch_block"),
};

/** All targets share one table of names. Where two declare the same name, the nearest folder has the one that is meant. */
export const swift: Language = {
  id: "swift",
  title: "Swift",
  extensions: { ".swift": "swift" },
  // The grammar stumbles on most of what starts with `#`.
  maskSource: (source) =>
    source
      .replace(/^[ \t]*#(?:if|else|elseif|endif)\b.*/gm, (line) => " ".repeat(line.length))
      .replace(/#(?:un)?available\([^()]*\)/g, (condition) => "true".padEnd(condition.length))
      .replace(/(?<!["#])#(?=[a-zA-Z])/g, "_"),
  extract: extractWith(syntax, (walk, root) => {
    walk.builder.at(0).package = "";
    walk.visit(root);
  }),
  isTestFile: (path) => /(?:^|\/)\w*Tests\/|Tests?\.swift$/.test(path),
  family: {
    id: "swift",
    packageFiles: ["Package.swift"],
    library: libraryIn("swift"),
    modules: {
      isManifest: () => false,
      locate: (name, _importer, project) =>
        project.foldersNamed(name).length > 0 ? { found: "package", name: "" } : { found: "external" },
    },
    traits: {
      ...COMMON_TRAITS,
      constructorNames: ["init"],
      separateFields: true,
      typesAreValues: true,
      extendsAnyType: true,
      overloading: { "*": ["Any", "AnyObject"] },
      methods: { ...COMMON_TRAITS.methods, call: "callAsFunction", index: "subscript", iterate: "makeIterator" },
      classes: { ...COMMON_TRAITS.classes, iterable: "Sequence" },
    },
  },
};
