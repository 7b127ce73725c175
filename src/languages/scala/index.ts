import { isJvmTestFile, jvmFamily, LIBRARY_ROOTS } from "../jvm/family";
import { addImport, ROOT_PACKAGE } from "../jvm/imports";
import type { Language } from "../language";
import type { SyntaxNode } from "../support/syntax-tree";
import { inNamespace } from "../support/walk/definitions";
import { extractWith } from "../support/walk/language";
import { countingDecisions } from "../support/walk/uses";
import {
  type Handler,
  handlersByType,
  MAX_NAME_PARTS,
  nameOf,
  setOf,
  type Syntax,
  type Walk,
} from "../support/walk/walk";
import { CODE } from "./code";
import { DEFINITIONS } from "./definitions";
import { readType } from "./types";

const PACKAGES: Record<string, Handler> = {
  "package_clause package_object": (walk, node) =>
    inNamespace(walk, [dottedName(node)], () => walk.visit(node.field("body"))),
  import_declaration(walk, node) {
    let path: string[] = [];
    for (const each of [...node.allChildren.slice(1), undefined]) {
      if (each?.type === "identifier") path.push(nameOf(each));
      else if (each?.type === "." || each?.type.includes("comment")) continue;
      else {
        const selectors =
          each?.type === "namespace_selectors" ? each.children : each && each.type !== "," ? [each] : [];
        for (const selector of selectors) select(walk, node, path, selector);
        if (selectors.length === 0 && path.length > 0) bring(walk, node, path, false);
        path = [];
      }
    }
  },
};

const syntax: Syntax = {
  handlerFor: handlersByType({ ...PACKAGES, ...DEFINITIONS, ...CODE }),
  readType,
  decisionsIn: countingDecisions(
    "if_expression while_expression do_while_expression for_expression case_clause guard",
    "&& ||",
  ),
  blocks: setOf("block indented_block case_clause for_expression"),
  rootType: "Object",
  libraryRoots: LIBRARY_ROOTS,
};

export const scala: Language = {
  id: "scala",
  title: "Scala",
  extensions: { ".scala": "scala" },
  extract: extractWith(syntax, (walk, root) => {
    walk.builder.at(0).package = "";
    visitTop(walk, root.children);
    walk.open(ROOT_PACKAGE);
  }),
  isTestFile: isJvmTestFile,
  family: jvmFamily,
};

/** A package clause without braces holds the rest of the file. */
function visitTop(walk: Walk, nodes: SyntaxNode[], depth = 0): void {
  const start =
    depth < MAX_NAME_PARTS ? nodes.findIndex((each) => each.type === "package_clause" && !each.field("body")) : -1;
  walk.visitAll(start < 0 ? nodes : nodes.slice(0, start));
  if (start >= 0)
    inNamespace(walk, [dottedName(nodes[start]!)], () => visitTop(walk, nodes.slice(start + 1), depth + 1));
}

/** `package a.b` is one scope: the members of `a` are not in sight. */
function dottedName(node: SyntaxNode): string {
  return node.field("name")?.text.replaceAll("`", "") ?? "";
}

function select(walk: Walk, at: SyntaxNode, path: string[], selector: SyntaxNode): void {
  if (selector.type === "namespace_wildcard") return bring(walk, at, path, true);
  const alias = selector.field("alias")?.text;
  if (alias !== "_") bring(walk, at, [...path, nameOf(selector.field("name") ?? selector)], false, alias);
}

/** An import may start at any name in scope, and not only at the root. */
function bring(walk: Walk, at: SyntaxNode, path: string[], takesAll: boolean, alias?: string): void {
  const [first = "", ...rest] = path[0] === "_root_" ? path.slice(1) : path;
  if (walk.local(first)) return;
  const isRelative = /^\p{Lu}/u.test(first) && (takesAll || rest.length > 0);
  addImport(walk, at, [first, ...rest], takesAll, alias, isRelative ? walk.names.use(first) : undefined);
}
