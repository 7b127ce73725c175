/** What declares locals from another value: patterns, deconstruction and queries. */
import { ANY_TYPE } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { collectionOf, elementOf, indexOf, typed } from "../support/values";
import { primitive } from "../support/walk/uses";
import { childrenOfType, type Handler, type Walk } from "../support/walk/walk";

export const PATTERNS: Record<string, Handler> = {
  // `{ } x` and `var x` name no type, and stand for the subject.
  is_pattern_expression(walk, node) {
    walk.visit(node.field("pattern"), { expected: { is: "typeOf", of: walk.visit(node.field("expression")) } });
    return primitive("bool");
  },
  negated_pattern: (walk, node, position) => walk.visit(node.firstChild, position),
  "declaration_expression declaration_pattern recursive_pattern catch_declaration"(walk, node, { expected }) {
    const type = walk.type(node.field("type")) ?? (node.type.endsWith("pattern") ? expected : undefined);
    walk.visitAll(childrenOfType(node, "property_pattern_clause", "positional_pattern_clause"));
    walk.declareLocal(node.field("name"), type);
    return typed(type ?? ANY_TYPE);
  },
  subpattern: (walk, node) => walk.visit(node.children.at(-1)),
  query_expression: (walk, node) => walk.block(() => collectionOf("IEnumerable", walk.visitAll(node.children))),
  "from_clause join_clause"(walk, node) {
    const source = node.child("in")?.next;
    const name = node.child("in")?.previous;
    walk.declareLocal(name, walk.type(node.field("type")), elementOf(walk.visit(source)));
    walk.visitAll(node.children.filter(({ start }) => start > (source?.start ?? node.end)));
  },
  let_clause: (walk, node) => walk.declareLocal(node.firstChild, undefined, walk.visit(node.children[1])),
  select_clause: (walk, node) => walk.visit(node.firstChild),
};

/** `var (a, b) = whole`, which is a tuple or an entry of a dictionary. */
export function declareParts(walk: Walk, pattern: SyntaxNode | undefined, whole: Expr): void {
  const held = walk.hold(whole);
  pattern?.children.forEach((part, place) => {
    if (part.type !== "identifier") return;
    const name = ["Key", "Value"][place];
    const item = indexOf(held, place);
    const value: Expr = name ? { op: "member", of: held, name, fallback: item } : item;
    walk.declareLocal(part, undefined, value);
  });
}
