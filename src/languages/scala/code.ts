/** Expressions and patterns. */
import { member, NULL, union, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { usualResult } from "../jvm/results";
import type { SyntaxNode } from "../support/syntax-tree";
import { elementOf, indexOf, typed } from "../support/values";
import { defineAnonymous } from "../support/walk/definitions";
import { defineLambda, defineTitled, returning } from "../support/walk/functions";
import {
  arithmetic,
  type ArgumentSyntax,
  assign,
  call,
  callOperator,
  cast,
  chainConstructor,
  construct,
  either,
  lastValue,
  primitive,
  readMember,
  readName,
  yielding,
} from "../support/walk/uses";
import { childrenOfType, type Handler, MAX_NAME_PARTS, nameOf, type Position, type Walk } from "../support/walk/walk";
import { isJvmTestFile } from "../jvm/family";
import { nameParts } from "./types";

export const CODE: Record<string, Handler> = {
  "identifier operator_identifier": (walk, node) =>
    node.text === "this" ? walk.self("self") : node.text === "super" ? walk.self("super") : readName(walk, node),
  wildcard: (walk) => walk.local("_"),
  "type_identifier generic_type stable_type_identifier": (walk, node) => void walk.type(node),
  null_literal: () => NULL,
  "string interpolated_string_expression": (walk, node) => (
    walk.visit(node.child("interpolated_string")),
    primitive("String")
  ),
  integer_literal: (_, { text }) => primitive(/l$/i.test(text) ? "long" : "int"),
  floating_point_literal: () => primitive("double"),
  character_literal: () => primitive("char"),
  boolean_literal: yielding("boolean"),
  "block indented_block parenthesized_expression prefix_expression colon_argument": lastValue,
  tuple_expression: (walk, node) => ({
    op: "collection",
    class: "Array",
    items: node.children.map((each, key) => ({ slot: 0, key, value: walk.visit(each) })),
  }),
  ascription_expression: (walk, node) => cast(walk, node.children[0], node.children[1]),
  field_expression: (walk, node) => readMember(walk, walk.visit(node.field("value")), node.field("field")),
  postfix_expression: (walk, node) => readMember(walk, walk.visit(node.firstChild), node.children[1]),
  generic_function(walk, node) {
    const [target, types] = [node.field("function"), node.field("type_arguments")?.children];
    if (target?.field("field")?.text === "asInstanceOf") return cast(walk, target.field("value"), types?.[0]);
    return (walk.types(types), walk.visit(target));
  },
  call_expression: invocation,
  infix_expression(walk, node) {
    const [left, at = node, right] = [node.field("left"), node.field("operator"), node.field("right")];
    const title = left?.field("function")?.text === "test" ? left.field("arguments")?.firstChild : left;
    if (title?.type === "string" && right && /^(?:in|-)$/.test(at.text) && isJvmTestFile(walk.path))
      return defineTitled(walk, title, node, true, () => walk.visit(right));
    const [receiver, argument] = at.text.endsWith(":") ? [right, left] : [left, right];
    const of = walk.visit(receiver);
    if (at.type === "identifier")
      return call(walk, { callee: member(of, nameOf(at)), at, args: argumentsIn(argument) });
    const operand = walk.visit(argument);
    return /^(?:[<>=!]=|&&|\|\|)$/.test(at.text)
      ? arithmetic(at.text, of, operand, "boolean")
      : callOperator(walk, of, at.text, at, [operand]);
  },
  instance_expression(walk, node) {
    const [written, body] = [node.firstChild, node.child("template_body")];
    const types = (written?.type === "compound_type" ? written.children : node.children.slice(0, 1)).map((each) =>
      walk.type(each),
    );
    const list = node.field("arguments");
    const made =
      body && !list ? UNKNOWN : construct(walk, types[0], nameParts(written).at(-1) ?? node, argumentsIn(list));
    return body ? defineAnonymous(walk, body, types, () => walk.visit(body)) : made;
  },
  assignment_expression(walk, node) {
    const [left, right] = [node.field("left"), node.field("right")];
    const at = left?.field("field");
    return void (at ? assign(walk, walk.visit(left?.field("value")), at, right) : walk.visitAll(node.children));
  },
  lambda_expression(walk, node, position) {
    const list = node.field("parameters");
    const written = list?.type === "bindings" ? list.children : list ? [list] : [];
    const parameters = written.map((each) => ({ at: each.field("name") ?? each, type: each.field("type") }));
    return defineLambda(
      walk,
      { parameters, run: () => walk.visitAll(node.children.filter(({ fieldName }) => fieldName !== "parameters")) },
      position,
    );
  },
  "case_block indented_cases": (walk, node, position) =>
    defineLambda(
      walk,
      { parameters: [{ at: undefined }], run: (_, [subject]) => cases(walk, node, subject!, {}) },
      position,
    ),
  match_expression: (walk, node, position) =>
    cases(walk, node.field("body"), walk.hold(walk.visit(node.field("value"))), position),
  if_expression(walk, node, position) {
    walk.visit(node.field("condition"));
    return either(walk, [node.field("consequence"), node.field("alternative")], position);
  },
  try_expression: (walk, node, position) => node.children.map((each) => walk.visit(each, position))[0],
  enumerator(walk, node) {
    const [pattern, source, ...guards] = node.children;
    if (!source) return void walk.visit(pattern);
    const value = walk.visit(source);
    bindPattern(walk, pattern, node.child("<-") ? elementOf(value) : value);
    walk.visitAll(guards);
  },
  return_expression: (walk, node) => (returning(walk, node.firstChild), NULL),
  throw_expression: (walk, node) => (walk.visit(node.firstChild), NULL),
};

export function argumentsIn(list: SyntaxNode | undefined): ArgumentSyntax[] {
  return (list?.type === "arguments" ? list.children : list ? [list] : []).map((each) => {
    const name = each.type === "assignment_expression" ? each.field("left")?.text : undefined;
    return { node: name ? each.field("right") : each, name, spread: each.text.endsWith("*") };
  });
}

export function bindPattern(walk: Walk, pattern: SyntaxNode | undefined, value: Expr): void {
  if (!pattern || !walk.builder.enter(pattern)) return;
  const type = walk.type(pattern.field("type"));
  const parts = pattern.children.filter(({ fieldName }) => fieldName !== "type" && fieldName !== "operator");
  if (pattern.type === "identifier" && /^\p{Ll}/u.test(pattern.text)) walk.declareLocal(pattern, undefined, value);
  else if (pattern.type === "identifier") walk.visit(pattern);
  else if (pattern.type === "typed_pattern" && type) bindPattern(walk, parts[0], typed(type));
  else if (pattern.type === "tuple_pattern")
    parts.forEach((part, place) => bindPattern(walk, part, parts.length > 1 ? indexOf(value, place) : value));
  else if (pattern.type === "case_class_pattern")
    for (const part of parts) bindPattern(walk, part, pattern.text.startsWith("Some") ? elementOf(value) : UNKNOWN);
  else if (!pattern.type.startsWith("stable"))
    for (const part of parts) bindPattern(walk, part, pattern.type === "capture_pattern" ? value : UNKNOWN);
  walk.builder.leave();
}

function cases(walk: Walk, block: SyntaxNode | undefined, subject: Expr, position: Position): Expr {
  const clause: Handler = (_, each) => {
    bindPattern(walk, each.field("pattern"), subject);
    return walk.visitAll(
      each.children.filter(({ fieldName }) => fieldName !== "pattern"),
      position,
    );
  };
  return walk.hold(union(childrenOfType(block, "case_clause").map((each) => walk.visitWith(clause, each))));
}

/** An argument that starts with `_.` is a function of one parameter. */
function withPlaceholder(walk: Walk, argument: ArgumentSyntax): ArgumentSyntax {
  const { node } = argument;
  if (!node || !/^[!{(\s]*_\s*\./.test(node.text)) return argument;
  return {
    ...argument,
    visit: (position) =>
      defineLambda(walk, { parameters: [{ at: undefined, name: "_" }], run: () => walk.visit(node) }, position),
  };
}

/** `f(a)(b)` is one call with all its arguments. */
function invocation(walk: Walk, node: SyntaxNode): Expr | void {
  const lists: (SyntaxNode | undefined)[] = [];
  let target = node;
  for (
    ;
    target.type === "call_expression" && lists.length < MAX_NAME_PARTS;
    target = target.field("function") ?? target
  )
    lists.unshift(target.field("arguments"));
  const typeArgs = walk.types(target.field("type_arguments")?.children);
  if (target.type === "generic_function") target = target.field("function") ?? target;
  const [args, at] = [
    lists.flatMap(argumentsIn).map((each) => withPlaceholder(walk, each)),
    target.field("field") ?? target,
  ];
  const [title, body] = args.map((each) => each.node);
  if (/^(?:test|it|describe)$/.test(target.text) && title?.type === "string" && body && isJvmTestFile(walk.path))
    return defineTitled(walk, title, node, target.text !== "describe", () => walk.visit(body));
  if (target.text === "this") return chainConstructor(walk, "self", at, args);
  if (!at.type.endsWith("identifier")) return call(walk, { callee: walk.visit(target), at, args });
  const named = at === target ? walk.value(nameOf(at)) : member(walk.visit(target.field("value")), nameOf(at));
  // A class or an object stands for its `apply`, if it has one.
  const callee: Expr = { op: "member", of: named, name: "apply", fallback: named };
  return call(walk, { callee, at, args, typeArgs, externalResult: usualResult(at.text) });
}
