import { ANY_TYPE, EXTERNAL, member, NULL, union, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { collectionOf, elementOf, indexOf, typed } from "../support/values";
import { stringOfType } from "../support/walk/constants";
import { ARRAY, defineLambda, returning } from "../support/walk/functions";
import {
  arithmetic,
  type ArgumentSyntax,
  call,
  callOperator,
  cast,
  either,
  lastValue,
  positional,
  primitive,
  readMember,
  readName,
} from "../support/walk/uses";
import type { Handler, Position, Walk } from "../support/walk/walk";
import { parametersIn } from "./items";
import { partsOf, pathValue } from "./paths";
import { bindPattern, instanceOf } from "./patterns";
import { POINTERS, typeArgumentsOf } from "./types";

const OPERATORS: Record<string, string> = { "+": "add", "-": "sub", "*": "mul", "/": "div", "==": "eq", "!=": "eq" };

export const LITERALS: Record<string, string> = {
  string_literal: "str",
  raw_string_literal: "str",
  integer_literal: "integer",
  float_literal: "float",
  boolean_literal: "bool",
  char_literal: "char",
};

export const EXPRESSIONS: Record<string, Handler> = {
  identifier: (walk, node) => (node.text === "None" ? NULL : readName(walk, node)),
  self: (walk) => walk.self("self"),
  [Object.keys(LITERALS).join(" ")]: (_, { type }) => primitive(LITERALS[type]!),
  string_literal: stringOfType("str"),
  "scoped_identifier generic_function"(walk, node) {
    const { callee, at } = calleeOf(walk, node);
    return walk.builder.access("read", callee, at);
  },
  "block unsafe_block async_block parenthesized_expression reference_expression unary_expression await_expression else_clause":
    lastValue,
  expression_statement: (walk, node, position) =>
    node.child(";") ? (walk.visit(node.firstChild), NULL) : walk.visit(node.firstChild, position),
  try_expression: (walk, node) => elementOf(walk.visit(node.firstChild)),
  type_cast_expression: (walk, node) => cast(walk, node.field("value"), node.field("type")),
  field_expression: (walk, node) => fieldOf(walk, walk.visit(node.field("value")), node.field("field") ?? node),
  index_expression(walk, node) {
    const [of = UNKNOWN, key = UNKNOWN] = node.children.map((each) => walk.visit(each));
    callOperator(walk, of, "index", node, [key]);
    return node.children[1]?.type === "range_expression" ? of : indexOf(of);
  },
  binary_expression(walk, node) {
    const [left, right, operator] = [
      walk.visit(node.field("left")),
      walk.visit(node.field("right")),
      node.field("operator") ?? node,
    ];
    if (Object.hasOwn(OPERATORS, operator.type)) callOperator(walk, left, OPERATORS[operator.type]!, operator, [right]);
    return arithmetic(operator.type, left, right, "bool");
  },
  range_expression: (walk, node) => (walk.visitAll(node.children), EXTERNAL),
  array_expression: (walk, node) => collectionOf(ARRAY, union(node.children.map((each) => walk.visit(each)))),
  tuple_expression: (walk, node) => ({
    op: "collection",
    class: ARRAY,
    items: node.children.map((each, key) => ({ slot: 0, key, value: walk.visit(each) })),
  }),
  struct_expression(walk, node) {
    const made = instanceOf(walk, node.field("name"));
    for (const each of node.field("body")?.children ?? []) walk.visit(each.field("value") ?? each.firstChild);
    return made;
  },
  call_expression(walk, node) {
    return invoke(walk, calleeOf(walk, node.field("function") ?? node), positional(node.field("arguments")?.children));
  },
  closure_expression(walk, node, position) {
    const returns = (): TypeExpr | undefined => walk.type(node.field("return_type"));
    const parameters = parametersIn(walk, node.field("parameters"));
    return defineLambda(walk, { parameters, returns, run: () => walk.visit(node.field("body")) }, position);
  },
  return_expression: (walk, node) => (returning(walk, node.firstChild), NULL),
  "break_expression continue_expression": (walk, node) => (walk.visitAll(node.children), NULL),
  "let_declaration let_condition"(walk, node) {
    const type = walk.type(node.field("type"));
    const value = walk.visit(node.field("value"), { expected: type });
    walk.visit(node.field("alternative"));
    bindPattern(walk, node.field("pattern"), walk.hold(value, type));
  },
  if_expression(walk, node, position) {
    const first = walk.block(
      () => (walk.visit(node.field("condition")), either(walk, [node.field("consequence")], position)),
    );
    return walk.hold(union([first, either(walk, [node.field("alternative")], position)]));
  },
  for_expression(walk, node) {
    const items = walk.visit(node.field("value"));
    callOperator(walk, items, "next", node, []);
    bindPattern(walk, node.field("pattern"), walk.hold(elementOf(items)));
    walk.visit(node.field("body"));
  },
  match_expression(walk, node, position) {
    const [subject, body] = [walk.hold(walk.visit(node.field("value"))), node.field("body")];
    const arms = (): Expr =>
      union((body?.children ?? []).map((arm) => walk.visitWith(() => matchArm(walk, arm, subject, position), arm)));
    return body ? walk.hold(walk.visitWith(arms, body)) : UNKNOWN;
  },
};

export interface Callee {
  callee: Expr;
  at: SyntaxNode;
  /** The names that it is spelled with, where it is a path. */
  path?: string[];
  typeArgs?: TypeExpr[];
}

export function invoke(walk: Walk, { path = [], ...callee }: Callee, args: ArgumentSyntax[]): Expr {
  const [last = "", owner = ""] = path.toReversed();
  const wraps = /^(?:Some|Ok)$/.test(last) && path.length === 1;
  if (!wraps && !(POINTERS.has(owner) && /^(?:new|clone|pin|Borrowed|Owned)$/.test(last)))
    return call(walk, { ...callee, args });
  const held = args[0]?.visit?.({}) ?? walk.visit(args[0]?.node);
  return wraps ? collectionOf(last === "Some" ? "Option" : "Result", held) : held;
}

export function fieldOf(walk: Walk, of: Expr, at: SyntaxNode): Expr {
  return at.type === "integer_literal"
    ? { op: "member", of, name: at.text, fallback: indexOf(of, Number(at.text)) }
    : readMember(walk, of, at);
}

export function pathCallee(walk: Walk, parts: readonly SyntaxNode[]): Callee {
  const [path, at] = [parts.map(({ text }) => text), parts.at(-1)!];
  if (path.length === 1 && at.text !== "Self") return { callee: walk.value(at.text), at, path };
  if (/^(?:bracketed|primitive)_type$/.test(parts[0]!.type)) {
    const type: Expr = { op: "classOf", of: typed(walk.type(parts[0]) ?? ANY_TYPE) };
    return { callee: path.slice(1).reduce(member, type), at, path };
  }
  return { callee: pathValue(walk, path), at, path };
}

function calleeOf(walk: Walk, node: SyntaxNode): Callee {
  if (node.type === "generic_function")
    return { ...calleeOf(walk, node.firstChild ?? node), typeArgs: typeArgumentsOf(walk, node) };
  if (node.type.endsWith("identifier")) return pathCallee(walk, partsOf(node));
  const at = node.field("field");
  return at ? { callee: member(walk.visit(node.field("value")), at.text), at } : { callee: walk.visit(node), at: node };
}

function matchArm(walk: Walk, arm: SyntaxNode, subject: Expr, position: Position): Expr {
  bindPattern(walk, arm.field("pattern"), subject);
  walk.visit(arm.field("pattern")?.field("condition"));
  return either(walk, [arm.field("value")], position);
}
