/** Names at the top of a file are its members. A global one is a member of the package that all files share. */
import { member, NULL, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { ARRAY, defineLambda } from "../support/walk/functions";
import { addToUntyped, assignUntyped, declareUntyped, isLocal } from "../support/walk/untyped-locals";
import { childrenOfType, type Handler, type Walk } from "../support/walk/walk";
import { becomesClass, codeOf, defineMember, defineTable, inTable } from "./tables";

export const ASSIGNMENTS: Record<string, Handler> = {
  function_declaration: (walk, node) => assign(walk, node.field("name") ?? node, node, node, !!node.child("local")),
  "variable_declaration assignment_statement"(walk, node) {
    const statement = node.child("assignment_statement") ?? node;
    const targets =
      statement
        .child("variable_list")
        ?.fields("name")
        .filter(({ type }) => type !== ",") ?? [];
    const values = statement.child("expression_list")?.children ?? [];
    targets.forEach((target, place) =>
      assign(
        walk,
        target,
        targets.length > 1 ? target : node,
        values[place],
        node.type === "variable_declaration",
        values.length > 0,
      ),
    );
    walk.visitAll(values.slice(targets.length));
  },
};

function assign(
  walk: Walk,
  target: SyntaxNode,
  whole: SyntaxNode,
  value: SyntaxNode | undefined,
  declares: boolean,
  hasValues = true,
): void {
  const isFunction = value?.type.startsWith("function_d") === true;
  const held = (): Expr =>
    !value
      ? hasValues
        ? UNKNOWN
        : NULL
      : isFunction
        ? defineLambda(walk, codeOf(walk, value), {})
        : walk.visit(value);
  if (target.type !== "identifier") return assignField(walk, target, whole, value, held);
  const name = target.text;
  if (!declares && isLocal(walk, name)) return assignUntyped(walk, name, held());
  if (declares && !walk.isAtMemberLevel) {
    if (!isFunction) return declareUntyped(walk, name, held());
    return defineMember(walk, target, whole, value!);
  }
  // A top-level local that is only announced gets its value later, under the same name.
  const announced = childrenOfType(target.tree.root, "variable_declaration");
  const fileOnly =
    declares ||
    announced.some((each) =>
      (each.child("assignment_statement") ?? each).firstChild?.children.some(({ text }) => text === name),
    ) ||
    undefined;
  if (!value) return void (hasValues && walk.declare({ kind: "variable", name, fileOnly }));
  const define = (): void => {
    if (becomesClass(name, value)) defineTable(walk, name, target, whole, value, fileOnly);
    else if (declares && isAlias(value)) defineAlias(walk, name, value);
    else defineMember(walk, target, whole, value, fileOnly);
  };
  if (walk.isAtMemberLevel) define();
  else if (isFunction) walk.within({ index: 0, path: "" }, undefined, define);
  else walk.builder.declare({ kind: "variable", name, fileOnly, values: [held()] }, 0);
}

/** `local f = require "m"` and `local f = m.f` only give a name. */
function isAlias(value: SyntaxNode): boolean {
  return (
    value.type === "dot_index_expression" || value.type === "identifier" || value.field("name")?.text === "require"
  );
}

/** In `local insert = insert`, the value is the global. */
function defineAlias(walk: Walk, name: string, value: SyntaxNode): void {
  if (value.text !== name) walk.importAs(name, walk.visit(value));
}

function assignField(
  walk: Walk,
  target: SyntaxNode,
  whole: SyntaxNode,
  value: SyntaxNode | undefined,
  held: () => Expr,
): void {
  const [table, at] = [
    target.field("table"),
    target.type === "bracket_index_expression" ? undefined : (target.field("field") ?? target.field("method")),
  ];
  if (!table) return void walk.visitAll([target, ...(value ? [value] : [])]);
  if (at && value && (walk.isAtMemberLevel || value.type.startsWith("function_d")) && !isLocal(walk, table.text)) {
    const define = (): void =>
      void (becomesClass(target.text, value)
        ? defineTable(walk, target.text, at, whole, value)
        : defineMember(walk, at, whole, value));
    if (inTable(walk, table.text, define)) return;
  }
  const [of, stored] = [walk.visit(table), held()];
  if (!at) return (walk.visit(target.field("field")), addToUntyped(walk, table.text, ARRAY, stored));
  walk.builder.access("write", member(of, at.text), at);
  if (table.text === "self" && walk.receiver) walk.builder.assignField(walk.receiver.index, at.text, stored);
  else walk.builder.assignMember(of, at.text, stored);
}
