import type { Language, ModuleLocator } from "../language";
import { encodingInComment } from "../support/coding-comment";
import { fileEndingIn, fileOr, folderOf, join } from "../support/paths";
import { COMMON_TRAITS, extractWith, libraryIn } from "../support/walk/language";
import { countingDecisions } from "../support/walk/uses";
import { handlersByType, setOf, type Syntax } from "../support/walk/walk";
import { CALLS } from "./calls";
import { CODE } from "./code";
import { CORE_CLASS, TELLTALE_NAME } from "./common-names";
import { DEFINITIONS, isRubyTestFile } from "./definitions";

const syntax: Syntax = {
  handlerFor: handlersByType({ ...DEFINITIONS, ...CODE, ...CALLS }),
  decisionsIn: countingDecisions(
    `if unless elsif if_modifier unless_modifier while until for while_modifier until_modifier when in_clause rescue
    rescue_modifier conditional`,
    "&& || and or",
  ),
  blocks: setOf(""),
  branches: setOf("then else elsif if_modifier unless_modifier conditional rescue"),
  loops: setOf("while until for while_modifier until_modifier"),
  docMark: /^# ?/g,
};

/** Constants are found by name, whatever loads them. `require` only makes the import edges. */
const modules: ModuleLocator = {
  isManifest: () => false,
  locate(specifier, importer, project) {
    if (specifier === "") return { found: "package", name: "" };
    const file = specifier.replace(/(?:\.rb)?$/, ".rb");
    if (!specifier.startsWith("."))
      return fileOr(
        fileEndingIn(`lib/${file}`, importer, project) ??
          (file.includes("helper") ? fileEndingIn(file, importer, project) : undefined),
        "external",
      );
    const path = join(folderOf(importer), file);
    return fileOr(project.hasFile(path) ? path : undefined, "nothing");
  },
};

export const ruby: Language = {
  id: "ruby",
  title: "Ruby",
  extensions: { ".rb": "ruby", ".rake": "ruby" },
  declaredEncoding: encodingInComment,
  extract: extractWith(syntax, (walk, root) => {
    walk.builder.at(0).package = "";
    walk.visit(root);
  }),
  isTestFile: isRubyTestFile,
  family: {
    id: "ruby",
    modules,
    packageFiles: ["Gemfile", "*.gemspec"],
    library: libraryIn("ruby"),
    traits: {
      ...COMMON_TRAITS,
      constructorNames: ["initialize"],
      separateStatics: true,
      telltaleName: TELLTALE_NAME,
      coreClasses: CORE_CLASS,
      methods: { call: "call", index: "[]", iterate: "each", next: "next", missingMember: "method_missing" },
      classes: { ...COMMON_TRAITS.classes, iterable: "Enumerable" },
    },
  },
};
