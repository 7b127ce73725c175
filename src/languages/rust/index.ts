import type { Language } from "../language";
import { COMMON_TRAITS, extractWith, libraryIn } from "../support/walk/language";
import { countingDecisions } from "../support/walk/uses";
import { handlersByType, moduleNamed, setOf, type Syntax } from "../support/walk/walk";
import { EXPRESSIONS } from "./expressions";
import { IMPORTS } from "./imports";
import { ITEMS } from "./items";
import { MACROS } from "./macros";
import { OTHER_CRATES, rustModules } from "./modules";
import { readType } from "./types";

const NUMBERS = "i32 i64 usize u8 u32 u64 isize i8 i16 u16 i128 u128".split(" ");
const countBranches = countingDecisions("if_expression while_expression for_expression loop_expression", "&& ||");

const syntax: Syntax = {
  handlerFor: handlersByType({ ...IMPORTS, ...ITEMS, ...MACROS, ...EXPRESSIONS }),
  readType,
  decisionsIn: (node) => (node.type === "match_block" ? node.children.length - 1 : countBranches(node)),
  blocks: setOf("block if_expression while_expression for_expression match_arm"),
  rootType: "Derived",
  needsReceiver: true,
};

export const rust: Language = {
  id: "rust",
  title: "Rust",
  extensions: { ".rs": "rust" },
  extract: extractWith(syntax, (walk, root) => {
    const inner = root.allChildren.filter(({ text }) => text.startsWith("//!"));
    walk.module.doc = inner.map(({ text }) => text.slice(3).trim()).join("\n");
    walk.visit(root);
    walk.open(moduleNamed(OTHER_CRATES));
  }),
  folderFile: "mod",
  isTestFile: (path) => /(?:^|\/)(?:tests|benches)\/|(?:^|[/_])tests?\.rs$/.test(path),
  family: {
    id: "rust",
    modules: rustModules,
    packageFiles: ["Cargo.toml"],
    library: libraryIn("rust"),
    traits: {
      ...COMMON_TRAITS,
      rootClass: "Derived",
      constructorNames: [],
      explicitReceiver: true,
      separateFields: true,
      typesAreValues: true,
      extendsAnyType: true,
      // A trait may be implemented once for each type argument, as `From` is.
      overloading: {
        ...Object.fromEntries([...NUMBERS, "f32", "f64", "bool", "char", "str"].map((name) => [name, []])),
        integer: NUMBERS,
        float: ["f64", "f32"],
        String: ["str"],
      },
      methods: { ...COMMON_TRAITS.methods, index: "index", iterate: "into_iter" },
    },
  },
};
