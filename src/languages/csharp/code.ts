/** Statements and expressions. */
import { EXTERNAL, member, NULL, union, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { awaited, collectionOf, elementOf, indexOf, libraryType, typed, typeOf } from "../support/values";
import { stringOfType } from "../support/walk/constants";
import { ARRAY, defineLambda, returning } from "../support/walk/functions";
import {
  arithmetic,
  type ArgumentSyntax,
  assign,
  call,
  callOperator,
  cast,
  construct,
  either,
  lastValue,
  primitive,
  readMember,
  readName,
  skip,
  yielding,
} from "../support/walk/uses";
import { childrenOfType, type Handler, nameOf, type Position, type Walk } from "../support/walk/walk";
import { usualResult } from "./results";
import { bindOutVariables } from "./out-parameters";
import { declareParts } from "./patterns";
import { has, nameParts, parametersIn, typeArgumentsOf } from "./types";

const ACCESS = /^(?:member_access|conditional_access)_expression$/;

export const CODE: Record<string, Handler> = {
  identifier: readName,
  generic_name: (walk, node) => (typeArgumentsOf(walk, node), walk.visit(node.firstChild)),
  "qualified_name array_type nullable_type": (walk, node) => void walk.type(node),
  this: (walk) => walk.self("self"),
  base: (walk) => walk.self("super"),
  null_literal: () => NULL,
  predefined_type: () => EXTERNAL,
  "boolean_literal is_expression": yielding("bool"),
  character_literal: () => primitive("char"),
  "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression": stringOfType("string"),
  integer_literal: (_, { text }) => primitive(/l$/i.test(text) ? "long" : "int"),
  real_literal: () => primitive("double"),
  typeof_expression: (walk, node) => (walk.type(node.field("type")), primitive("Type")),
  "goto_statement preproc_region preproc_endregion preproc_pragma": skip,
  "parenthesized_expression postfix_unary_expression prefix_unary_expression checked_expression ref_expression collection_element expression_element":
    lastValue,
  with_expression(walk, node) {
    const original = walk.visit(node.firstChild);
    for (const { children } of childrenOfType(node, "with_initializer"))
      if (children[0]) assign(walk, original, children[0], children[1]);
    return original;
  },
  collection_expression(walk, node, { expected }) {
    const position = { expected: expected && typeOf(elementOf(typed(expected))) };
    return collectionOf(ARRAY, union(node.children.map((each) => walk.visit(each, position))));
  },
  spread_element: (walk, node) => elementOf(walk.visit(node.firstChild)),
  tuple_expression: (walk, node) => ({
    op: "collection",
    class: ARRAY,
    items: argumentsIn(node).map((each, key) => ({ slot: 0, key, value: walk.visit(each.node) })),
  }),
  await_expression: (walk, node) => awaited(walk.visit(node.firstChild)),
  "cast_expression default_expression": (walk, node) => cast(walk, node.field("value"), node.field("type")),
  as_expression: (walk, node) => cast(walk, node.field("left"), node.field("right")),
  throw_expression: (walk, node) => (walk.visit(node.firstChild), NULL),
  conditional_expression(walk, node, position) {
    walk.visit(node.field("condition"));
    return either(walk, [node.field("consequence"), node.field("alternative")], position);
  },
  binary_expression(walk, node, position) {
    const [left, right, operator = ""] = [node.field("left"), node.field("right"), node.field("operator")?.type];
    return operator === "??"
      ? either(walk, [left, right], position)
      : arithmetic(operator, walk.visit(left), walk.visit(right), "bool");
  },
  switch_expression(walk, node, position) {
    const [subject, ...arms] = node.children;
    walk.visit(subject);
    return walk.hold(union(arms.map((arm) => walk.visitWith(lastValue, arm, position))));
  },
  "member_access_expression conditional_access_expression"(walk, node) {
    const { of, at } = accessOf(walk, node);
    return at ? readMember(walk, of, at) : indexOf(of);
  },
  element_access_expression(walk, node) {
    const of = walk.visit(node.field("expression"));
    callOperator(
      walk,
      of,
      "this[]",
      node,
      argumentsIn(node.field("subscript")).map((each) => walk.visit(each.node)),
    );
    return indexOf(of);
  },
  assignment_expression(walk, node) {
    const [left, right, alsoReads] = [node.field("left"), node.field("right"), node.field("operator")?.type !== "="];
    if (left?.type === "identifier") return assign(walk, undefined, left, right, alsoReads);
    const { of, at } = left && ACCESS.test(left.type) ? accessOf(walk, left) : { of: walk.visit(left), at: undefined };
    return at ? assign(walk, of, at, right, alsoReads) : walk.visit(right, { expected: typeOf(of) });
  },
  invocation_expression: invocation,
  "object_creation_expression implicit_object_creation_expression": creation,
  array_creation_expression: (walk, node) => cast(walk, node.child("initializer_expression"), node.field("type")),
  implicit_array_creation_expression: (walk, node) =>
    collectionOf(ARRAY, union(node.child("initializer_expression")?.children.map((each) => walk.visit(each)) ?? [])),
  "lambda_expression anonymous_method_expression"(walk, node, position) {
    const body = node.field("body") ?? node.child("block");
    return defineLambda(
      walk,
      {
        parameters: parametersIn(node.field("parameters")),
        returns: () => (has(node, "async") ? libraryType("Task") : undefined),
        run: () => (body?.type === "block" ? void walk.visit(body) : walk.visit(body)),
      },
      position,
    );
  },
  return_statement: (walk, node) => returning(walk, node.firstChild),
  foreach_statement(walk, node) {
    const [left, item] = [node.field("left"), elementOf(walk.visit(node.field("right")))];
    if (left?.type === "tuple_pattern") declareParts(walk, left, item);
    else walk.declareLocal(left, walk.type(node.field("type")), item);
    walk.visit(node.field("body"));
  },
};

export function argumentsIn(list: SyntaxNode | undefined): ArgumentSyntax[] {
  return childrenOfType(list, "argument").map((each) => ({
    node: each.allChildren.at(-1),
    name: each.field("name")?.text,
  }));
}

function accessOf(walk: Walk, node: SyntaxNode): { of: Expr; at?: SyntaxNode; name?: SyntaxNode } {
  let subject = node.field("expression") ?? node.field("condition");
  // The grammar reads `a < b?.F()` as `(a < b)?.F()`.
  for (; subject?.type === "binary_expression"; subject = subject.field("right")) walk.visit(subject.field("left"));
  const of = walk.visit(subject);
  const name = (node.child("member_binding_expression") ?? node).field("name");
  walk.visit(node.child("element_binding_expression"));
  return { of, at: nameParts(name).at(-1), name };
}

function invocation(walk: Walk, node: SyntaxNode): Expr {
  const target = node.field("function") ?? node;
  const args = argumentsIn(node.field("arguments"));
  if (target.text === "nameof") return primitive("string");
  const { of, at, name } = ACCESS.test(target.type)
    ? accessOf(walk, target)
    : { of: undefined, at: nameParts(target).at(-1), name: target };
  if (!at) return call(walk, { callee: of ?? walk.visit(target), at: target, args });
  // `handler.Invoke(…)` calls the delegate.
  const callee = !of
    ? walk.value(nameOf(at))
    : at.text === "Invoke"
      ? ({ op: "member", of, name: at.text, fallback: of } as const)
      : member(of, nameOf(at));
  const typeArgs = typeArgumentsOf(walk, name);
  const result = call(walk, { callee, at, args, typeArgs, externalResult: usualResult(at.text, typeArgs) });
  bindOutVariables(walk, result, node.field("arguments"), (giver) => (of ? member(of, giver) : walk.value(giver)));
  return result;
}

function creation(walk: Walk, node: SyntaxNode, { expected }: Position): Expr {
  const written = node.field("type");
  const type: TypeExpr | undefined = written ? walk.type(written) : expected;
  const [at, args] = [nameParts(written).at(-1) ?? node.allChildren[0]!, argumentsIn(node.child("argument_list"))];
  const made =
    type?.is === "typeOf"
      ? call(walk, { kind: "construct", callee: { op: "classOf", of: type.of }, at, args })
      : construct(walk, type, at, args);
  for (const each of node.child("initializer_expression")?.children ?? []) {
    const name = each.type === "assignment_expression" ? each.field("left") : undefined;
    if (name?.type === "identifier") assign(walk, made, name, each.field("right"));
    else walk.visit(each, { expected: typeOf(elementOf(made)) });
  }
  return type ? made : UNKNOWN;
}
