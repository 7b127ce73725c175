import type { Language, ModuleLocator } from "../language";
import { fileEndingIn, fileOr } from "../support/paths";
import { COMMON_TRAITS, extractWith, libraryIn } from "../support/walk/language";
import { countingDecisions } from "../support/walk/uses";
import { handlersByType, setOf, type Syntax } from "../support/walk/walk";
import { ASSIGNMENTS } from "./assignments";
import { CODE, isLuaTestFile } from "./code";

const LOOPS = "for_statement while_statement repeat_statement";

const syntax: Syntax = {
  handlerFor: handlersByType({ ...ASSIGNMENTS, ...CODE }),
  decisionsIn: countingDecisions(`if_statement elseif_statement ${LOOPS}`, "and or"),
  blocks: setOf("block for_statement"),
  branches: setOf("block"),
  loops: setOf(LOOPS),
  needsReceiver: true,
  docMark: /^--+ ?/g,
};

/** `package.path` is only known when the program runs, so a module is the nearest file whose path ends in its name. */
const modules: ModuleLocator = {
  isManifest: () => false,
  locate(specifier, importer, project) {
    const path = specifier.replaceAll(".", "/");
    return fileOr(
      fileEndingIn(`${path}.lua`, importer, project) ?? fileEndingIn(`${path}/init.lua`, importer, project),
      "external",
    );
  },
};

export const lua: Language = {
  id: "lua",
  title: "Lua",
  extensions: { ".lua": "lua" },
  extract: extractWith(syntax, (walk, root) => {
    walk.builder.at(0).package = "";
    walk.visit(root);
  }),
  isTestFile: isLuaTestFile,
  family: {
    id: "lua",
    modules,
    packageFiles: ["*.rockspec"],
    library: libraryIn("lua"),
    // Calling a table is left to class libraries, which agree on little but these names.
    traits: {
      ...COMMON_TRAITS,
      constructorNames: ["_init", "initialize"],
      explicitReceiver: true,
      methods: { ...COMMON_TRAITS.methods, call: "__call" },
    },
  },
};
