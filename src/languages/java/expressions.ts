import { ANY_TYPE, member, NULL, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { usualResult } from "../jvm/results";
import { stringOfType } from "../support/walk/constants";
import { defineAnonymous } from "../support/walk/definitions";
import { defineLambda } from "../support/walk/functions";
import {
  arithmetic,
  assign,
  call,
  cast,
  construct,
  either,
  lastValue,
  positional,
  primitive,
  readMember,
  readName,
  yielding,
} from "../support/walk/uses";
import type { Walk, Handler, Position } from "../support/walk/walk";
import type { SyntaxNode } from "../support/syntax-tree";
import { elementOf, libraryType, typed } from "../support/values";
import { parametersIn } from "./definitions";
import { arrayOf, nameParts } from "./types";

export const EXPRESSIONS: Record<string, Handler> = {
  identifier: readName,
  this: (walk) => walk.self("self"),
  super: (walk) => walk.self("super"),
  "type_identifier scoped_type_identifier generic_type array_type": (walk, node) => void walk.type(node),
  null_literal: () => NULL,
  "true false": yielding("boolean"),
  character_literal: yielding("char"),
  string_literal: stringOfType("String"),
  "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal": (_, { text }) =>
    primitive(/l$/i.test(text) ? "long" : "int"),
  "decimal_floating_point_literal hex_floating_point_literal": (_, { text }) =>
    primitive(/f$/i.test(text) ? "float" : "double"),
  class_literal(walk, node) {
    const named = walk.type(node.firstChild) ?? ANY_TYPE;
    return { op: "typed", type: libraryType("Class", named), constant: named.is === "named" ? named.name : undefined };
  },
  "parenthesized_expression unary_expression update_expression": lastValue,
  cast_expression: (walk, node) => cast(walk, node.field("value"), node.field("type")),
  ternary_expression(walk, node, position) {
    walk.visit(node.field("condition"));
    return either(walk, [node.field("consequence"), node.field("alternative")], position);
  },
  binary_expression: (walk, node) =>
    arithmetic(
      node.field("operator")?.type ?? "",
      walk.visit(node.field("left")),
      walk.visit(node.field("right")),
      "boolean",
    ),
  assignment_expression(walk, node) {
    const [left, right] = [node.field("left"), node.field("right")];
    if (left?.type === "identifier") return assign(walk, undefined, left, right);
    const field = left?.field("field");
    if (field) return assign(walk, walk.visit(left?.field("object")), field, right);
    return walk.visitAll(node.children);
  },
  array_access(walk, node) {
    const array = walk.visit(node.field("array"));
    walk.visit(node.field("index"));
    return elementOf(array);
  },
  array_creation_expression(walk, node) {
    walk.visitAll([...node.fields("dimensions"), ...node.fields("value")]);
    return typed(arrayOf(walk.type(node.field("type")), node.fields("dimensions")) ?? ANY_TYPE);
  },
  field_access(walk, node) {
    const [object, field] = [node.field("object"), node.field("field")];
    if (field?.type === "this") return walk.self("self", (object?.field("field") ?? object)?.text);
    return readMember(walk, walk.visit(object), field);
  },
  method_invocation: invocation,
  object_creation_expression: creation,
  method_reference(walk, node) {
    const [object, ...rest] = node.children;
    const type = object?.type.includes("type") ? walk.type(object) : undefined;
    const owner = type ? typed(type) : walk.visit(object);
    const at = rest.at(-1);
    if (node.child("new") || !at) return UNKNOWN;
    return walk.builder.access("read", { op: "member", of: owner, name: at.text, isMethod: true }, at);
  },
  lambda_expression(walk, node, position) {
    const [list, body] = [node.field("parameters"), node.field("body")];
    const names = list?.type === "identifier" ? [list] : (list?.children ?? []);
    const parameters = list?.type === "formal_parameters" ? parametersIn(walk, list) : names.map((at) => ({ at }));
    const run = (): Expr | void => (body?.type === "block" ? void walk.visit(body) : walk.visit(body));
    return defineLambda(walk, { parameters, run }, position);
  },
};

function invocation(walk: Walk, node: SyntaxNode): Expr {
  const [object, at] = [node.field("object"), node.field("name")];
  if (!at) return UNKNOWN;
  const receiver =
    object && (object.type !== "super" && node.child("super") ? qualifiedSuper(walk, object) : walk.visit(object));
  return call(walk, {
    callee: receiver ? member(receiver, at.text) : walk.names.unbound(at.text),
    at,
    args: positional(node.field("arguments")?.children),
    typeArgs: walk.types(node.field("type_arguments")?.children),
    externalResult: usualResult(at.text, object?.text),
  });
}

/** `Outer.super.f()` is the base of a class around it, and `Interface.super.f()` that interface's own method. */
function qualifiedSuper(walk: Walk, qualifier: SyntaxNode): Expr {
  let around = walk.receiver;
  while (around && around.name !== qualifier.text) around = around.outer;
  return around ? walk.self("super", around.name) : walk.visit(qualifier);
}

function creation(walk: Walk, node: SyntaxNode, { expected }: Position): Expr {
  const [written, body] = [node.field("type"), node.child("class_body")];
  const at = nameParts(written).at(-1) ?? node;
  const isQualified = node.allChildren[0]?.type !== "new";
  const outer = isQualified ? walk.visit(node.firstChild) : undefined;
  let type = outer ? ({ is: "named", name: member(outer, at.text) } as const) : walk.type(written);
  const isDiamond = written?.child("type_arguments")?.children.length === 0;
  if (body && isDiamond && type?.is === "named" && expected?.is === "named") type = { ...type, args: expected.args };
  const made = construct(walk, type, at, positional(node.field("arguments")?.children));
  return body ? defineAnonymous(walk, body, [type], () => walk.visit(body)) : made;
}
