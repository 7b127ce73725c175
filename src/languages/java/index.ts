import { isJvmTestFile, jvmFamily, LIBRARY_ROOTS } from "../jvm/family";
import { ROOT_PACKAGE } from "../jvm/imports";
import type { Language } from "../language";
import { countingDecisions } from "../support/walk/uses";
import { extractWith } from "../support/walk/language";
import { handlersByType, type Syntax } from "../support/walk/walk";
import { DEFINITIONS } from "./definitions";
import { EXPRESSIONS } from "./expressions";
import { STATEMENTS } from "./statements";
import { readType } from "./types";

const countBranches = countingDecisions(
  "if_statement for_statement enhanced_for_statement while_statement do_statement catch_clause ternary_expression guard",
  "&& ||",
);

const syntax: Syntax = {
  handlerFor: handlersByType({ ...DEFINITIONS, ...STATEMENTS, ...EXPRESSIONS }),
  readType,
  decisionsIn: (node) => (node.type === "switch_label" ? Number(!!node.child("case")) : countBranches(node)),
  blocks: new Set([
    "block",
    "for_statement",
    "enhanced_for_statement",
    "try_with_resources_statement",
    "catch_clause",
    "switch_block",
    "switch_rule",
  ]),
  rootType: "Object",
  libraryRoots: LIBRARY_ROOTS,
};

export const java: Language = {
  id: "java",
  title: "Java",
  extensions: { ".java": "java" },
  extract: extractWith(syntax, (walk, root) => {
    walk.builder.at(0).package = "";
    walk.visit(root);
    walk.open(ROOT_PACKAGE);
  }),
  isTestFile: isJvmTestFile,
  family: jvmFamily,
};
