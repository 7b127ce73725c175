import { isJvmTestFile, jvmFamily, LIBRARY_ROOTS } from "../jvm/family";
import { addImport, ROOT_PACKAGE } from "../jvm/imports";
import type { Language } from "../language";
import { extractWith } from "../support/walk/language";
import { countingDecisions } from "../support/walk/uses";
import { type Handler, handlersByType, nameOf, setOf, type Syntax } from "../support/walk/walk";
import { CALLS } from "./calls";
import { CLASSES } from "./classes";
import { CODE } from "./code";
import { maskSource } from "./mask";
import { MEMBERS } from "./members";
import { readType } from "./types";

const HEADER: Record<string, Handler> = {
  package_header(walk, node) {
    walk.builder.at(0).package = node.firstChild?.children.map(nameOf).join(".") ?? "";
  },
  import(walk, node) {
    const [path, alias] = node.children;
    addImport(walk, node, path?.children.map(nameOf) ?? [], !!node.child("*"), alias && nameOf(alias));
  },
};

const countBranches = countingDecisions(
  "if_expression for_statement while_statement do_while_statement catch_block",
  "&& || ?:",
);

const syntax: Syntax = {
  handlerFor: handlersByType({ ...HEADER, ...CLASSES, ...MEMBERS, ...CODE, ...CALLS }),
  readType,
  decisionsIn: (node) => (node.type === "when_entry" ? Number(!!node.field("condition")) : countBranches(node)),
  blocks: setOf("block for_statement when_expression when_entry catch_block"),
  rootType: "Object",
  libraryRoots: LIBRARY_ROOTS,
};

export const kotlin: Language = {
  id: "kotlin",
  title: "Kotlin",
  extensions: { ".kt": "kotlin" },
  maskSource,
  extract: extractWith(syntax, (walk, root) => {
    walk.builder.at(0).package = "";
    walk.visit(root);
    walk.open(ROOT_PACKAGE);
  }),
  isTestFile: isJvmTestFile,
  family: jvmFamily,
};
