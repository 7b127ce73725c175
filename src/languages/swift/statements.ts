import { member, NULL, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { elementOf, indexOf, typed } from "../support/values";
import { returning } from "../support/walk/functions";
import { assign, lastValue } from "../support/walk/uses";
import { childrenOfType, type Handler, nameOf, type Walk } from "../support/walk/walk";
import { typesIn } from "./types";

export const STATEMENTS: Record<string, Handler> = {
  statements: lastValue,
  control_transfer_statement(walk, node) {
    if (node.child("return")) returning(walk, node.field("result"));
    else walk.visitAll(node.children);
    return NULL;
  },
  assignment(walk, node) {
    const [target, result] = [node.field("target")?.firstChild, node.field("result")];
    const [at, alsoReads] = [target?.field("suffix")?.field("suffix"), node.field("operator")?.type !== "="];
    if (at) assign(walk, walk.visit(target!.field("target")), at, result, alsoReads);
    else if (target?.type === "simple_identifier") assign(walk, undefined, target, result, alsoReads);
    else walk.visitAll(node.children);
  },
  "if_statement guard_statement while_statement"(walk, node) {
    const done = new Set<number>();
    for (const each of node.children) {
      if (each.fieldName !== "bound_identifier") {
        if (!done.has(each.row)) walk.visit(each);
        continue;
      }
      const annotation = each.next?.type === "type_annotation" ? each.next : undefined;
      const source = (annotation ?? each).next?.type === "=" ? (annotation ?? each).next!.next : undefined;
      const value = source ? walk.visit(source) : each.next?.type === ")" ? UNKNOWN : walk.value(nameOf(each));
      if (each.text !== "self") walk.declareLocal(each, walk.type(annotation), value);
      if (source) done.add(source.row);
    }
  },
  for_statement(walk, node) {
    bindPattern(walk, node.field("item"), elementOf(walk.visit(node.field("collection"))));
    walk.visitAll(childrenOfType(node, "where_clause", "statements"));
  },
  switch_statement(walk, node) {
    const subject = walk.hold(walk.visit(node.field("expr")));
    const entry: Handler = (_, each) => {
      for (const pattern of childrenOfType(each, "switch_pattern"))
        bindPattern(walk, pattern.firstChild, subject, false);
      walk.visitAll(each.children.filter(({ type }) => type !== "switch_pattern"));
    };
    for (const each of childrenOfType(node, "switch_entry")) walk.visitWith(entry, each);
  },
  catch_block(walk, node) {
    walk.bindLocal("error", UNKNOWN);
    bindPattern(walk, node.field("error"), UNKNOWN, false);
    walk.visit(node.child("statements"));
  },
};

/** @param binds whether a bare name declares one, as it does after `let` */
export function bindPattern(walk: Walk, pattern: SyntaxNode | undefined, value: Expr, binds = true): void {
  if (!pattern || !walk.builder.enter(pattern)) return;
  binds ||= pattern.child("value_binding_pattern") !== undefined;
  const [parts, name, type] = [
    childrenOfType(pattern, "pattern"),
    pattern.child("simple_identifier"),
    walk.type(typesIn(pattern)[0]),
  ];
  const isCase = pattern.child(".") !== undefined;
  parts.forEach((part, place) => {
    const held = isCase
      ? member(value, `${name?.text} ${place}`)
      : type
        ? typed(type)
        : parts.length > 1
          ? indexOf(value, place)
          : value;
    bindPattern(walk, part, held, binds);
  });
  if (name && isCase) walk.builder.access("read", member(value, nameOf(name)), name);
  else if (name && binds) walk.declareLocal(name, undefined, value);
  else if (parts.length === 0) walk.visitAll(pattern.children);
  walk.builder.leave();
}
