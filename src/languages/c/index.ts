import type { Language, LanguageFamily } from "../language";
import { fileEndingIn, fileOr, folderOf, join } from "../support/paths";
import { COMMON_TRAITS, extractWith, libraryIn } from "../support/walk/language";
import { countingDecisions } from "../support/walk/uses";
import { handlersByType, setOf, type Syntax } from "../support/walk/walk";
import { DEFINITIONS } from "./definitions";
import { EXPRESSIONS } from "./expressions";
import { OPERATORS } from "./operators";
import { prepareSource } from "./prepare";
import { PREPROCESSOR } from "./preprocessor";
import { readType } from "./types";

const INTEGERS = [
  "int",
  "unsigned",
  "size_t",
  "long",
  "uint32_t",
  "uint64_t",
  "int64_t",
  "int32_t",
  "short",
  "char",
  "bool",
];
const countBranches = countingDecisions(
  "if_statement for_statement for_range_loop while_statement do_statement catch_clause conditional_expression",
  "&& ||",
);

const syntax: Syntax = {
  handlerFor: handlersByType({ ...PREPROCESSOR, ...DEFINITIONS, ...EXPRESSIONS, ...OPERATORS }),
  readType,
  decisionsIn: (node) => (node.type === "case_statement" ? Number(!!node.field("value")) : countBranches(node)),
  blocks: setOf("compound_statement for_statement for_range_loop if_statement while_statement catch_clause"),
  docMark: /^\/\/[/!]? ?|^\/\*[*!]?\s*|^[ \t]*\*+(?!\/) ?|\s*\*+\/$/gm,
};

/** Like the linker, the family has one table of names. Includes are only imports. */
const family: LanguageFamily = {
  id: "c",
  library: libraryIn("c"),
  modules: {
    isManifest: () => false,
    locate(specifier, importer, project) {
      if (specifier === "std") return { found: "library" };
      if (!/^["<]/.test(specifier)) return { found: "package", name: specifier };
      const path = specifier.slice(1, -1);
      const beside = join(folderOf(importer), path);
      if (specifier.startsWith('"') && project.hasFile(beside)) return fileOr(beside, "external");
      const found = fileEndingIn(path.replace(/^(?:\.\.?\/)+/, ""), importer, project);
      // `<time.h>` is the system's, though the project has a `util/time.h`.
      const isOwn = specifier.startsWith('"') || path.includes("/") || /(?:^|\/)inc(?:lude)?\/[^/]+$/.test(found ?? "");
      return fileOr(isOwn ? found : undefined, "external");
    },
  },
  traits: {
    ...COMMON_TRAITS,
    separateFields: true,
    typesAreValues: true,
    pointerArithmetic: true,
    hasMacros: true,
    prefersGenerics: true,
    copiesImplicitly: true,
    announcesDefaults: true,
    overloading: {
      ...Object.fromEntries(INTEGERS.map((name) => [name, [...INTEGERS, "double", "float"]])),
      double: ["float", ...INTEGERS],
      float: ["double", ...INTEGERS],
      "char*": ["string_view", "string"],
      string: ["string_view"],
    },
    // The symbol of `operator()` is named without its brackets.
    methods: { ...COMMON_TRAITS.methods, call: "operator", index: "operator[]", iterate: "begin", next: "operator*" },
    classes: { ...COMMON_TRAITS.classes, awaitable: "Pointer" },
  },
};

const shared = {
  prepareSource,
  extract: extractWith(syntax, (walk, root) => {
    walk.builder.at(0).package = "";
    walk.visit(root);
  }),
  isTestFile: (path: string) =>
    /(?:^|\/)(?:tests?|unittests?)\/|(?:^|\/)test_[^/]*$|[_-](?:unit)?tests?\.\w+$/.test(path),
  family,
};

/** A header may be either language, and the grammar of C++ reads nearly all of C. */
export const c: Language = { id: "c", title: "C", extensions: { ".c": "c", ".h": "cpp" }, ...shared };
export const cpp: Language = {
  id: "cpp",
  title: "C++",
  extensions: Object.fromEntries(["cc", "cpp", "cxx", "hh", "hpp", "hxx", "ipp"].map((each) => [`.${each}`, "cpp"])),
  ...shared,
};
