import { member, NULL, union, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { collectionOf, indexOf, typed } from "../support/values";
import { ARRAY, defineLambda } from "../support/walk/functions";
import {
  type ArgumentSyntax,
  call,
  callOperator,
  cast,
  construct,
  either,
  lastValue,
  primitive,
  readMember,
  readName,
  yielding,
} from "../support/walk/uses";
import { childrenOfType, type Handler, MAX_NAME_PARTS, nameOf, type Position, type Walk } from "../support/walk/walk";
import { runBody } from "./definitions";
import { parametersIn, typesIn } from "./types";

export const EXPRESSIONS: Record<string, Handler> = {
  simple_identifier: (walk, node) =>
    node.text === "Self" ? { op: "classOf", of: walk.self("self") } : readName(walk, node),
  "user_type array_type dictionary_type": (walk, node) => ({ op: "classOf", of: cast(walk, undefined, node) }),
  self_expression: (walk) => walk.self("self"),
  super_expression: (walk) => walk.self("super"),
  nil: () => NULL,
  "line_string_literal multi_line_string_literal raw_string_literal": yielding("String"),
  "integer_literal real_literal dictionary_literal": (walk, node) => (walk.visitAll(node.children), { op: "external" }),
  "boolean_literal equality_expression comparison_expression conjunction_expression disjunction_expression check_expression":
    yielding("Bool"),
  "try_expression await_expression": lastValue,
  postfix_expression: (walk, node) => walk.visit(node.field("target")),
  prefix_expression(walk, node, position) {
    if (node.field("operation")?.type !== ".")
      return node.text.startsWith("!")
        ? (walk.visit(node.field("target")), primitive("Bool"))
        : walk.visit(node.field("target"));
    return readMember(walk, expectedClass(position), node.field("target"));
  },
  tuple_expression(walk, node, position) {
    const values = node.fields("value").map((each) => walk.visit(each, position));
    return values.length === 1
      ? values[0]
      : { op: "collection", class: ARRAY, items: values.map((value, key) => ({ slot: 0, key, value })) };
  },
  array_literal: (walk, node) => collectionOf(ARRAY, union(node.children.map((each) => walk.visit(each)))),
  as_expression: (walk, node) => cast(walk, node.field("expr"), typesIn(node)[0]),
  nil_coalescing_expression: (walk, node, position) => either(walk, node.children, position),
  ternary_expression(walk, node, position) {
    walk.visit(node.field("condition"));
    return either(walk, [node.field("if_true"), node.field("if_false")], position);
  },
  navigation_expression(walk, node) {
    const [of, at] = [receiverOf(walk, node), node.field("suffix")?.field("suffix")];
    return at?.text === "self" ? of : readMember(walk, of, at);
  },
  call_expression: invocation,
  constructor_expression(walk, node) {
    const written = node.field("constructed_type");
    return construct(
      walk,
      walk.type(written),
      childrenOfType(written, "type_identifier").at(-1) ?? node,
      argumentsIn(node.child("constructor_suffix")),
    );
  },
  lambda_literal(walk, node, position) {
    const written = node.field("type")?.child("lambda_function_type_parameters");
    const shorthands = ["$0", "$1"].slice(0, node.text.includes("$1") ? 2 : Number(node.text.includes("$0")));
    const parameters = written ? parametersIn(walk, written) : shorthands.map((name) => ({ at: undefined, name }));
    const returns = (): TypeExpr | undefined => walk.type(typesIn(node.field("type"))[0]);
    return defineLambda(walk, { parameters, returns, run: (inner) => runBody(walk, node, inner) }, position);
  },
};

/** What `.name` is a member of. */
function expectedClass({ expected }: Position): Expr {
  return expected ? { op: "classOf", of: typed(expected) } : UNKNOWN;
}

function argumentsIn(suffix: SyntaxNode | undefined): ArgumentSyntax[] {
  const listed = childrenOfType(suffix?.child("value_arguments"), "value_argument").map((each) => ({
    node: each.field("value"),
    name: each.field("name")?.text,
  }));
  const closures = childrenOfType(suffix, "lambda_literal");
  return [...listed, ...closures.map((node, place) => ({ node, trailing: place === closures.length - 1 }))];
}

function invocation(walk: Walk, node: SyntaxNode, position: Position): Expr {
  const suffix = node.child("call_suffix");
  const args = argumentsIn(suffix);
  let target = lastOperand(walk, node.firstChild ?? node);
  if (
    target.type === "call_expression" &&
    !suffix?.child("value_arguments") &&
    !target.child("call_suffix")?.child("lambda_literal")
  ) {
    args.unshift(...argumentsIn(target.child("call_suffix")));
    target = target.firstChild ?? target;
  }
  if (suffix?.text.startsWith("[")) {
    const of = walk.visit(target);
    callOperator(
      walk,
      of,
      "subscript",
      suffix,
      args.map((each) => walk.visit(each.node)),
    );
    return indexOf(of);
  }
  if (target.text === "defer") return walk.visit(args[0]?.node?.child("statements"));
  const isImplicit = target.field("operation")?.type === ".";
  const at = (isImplicit ? target.field("target") : target.field("suffix")?.field("suffix")) ?? target;
  const of = isImplicit ? expectedClass(position) : at === target ? undefined : receiverOf(walk, target);
  const isName = at.type === "simple_identifier" && at.text !== "Self";
  const callee = of ? member(of, nameOf(at)) : isName ? walk.value(nameOf(at)) : walk.visit(target);
  const made = call(walk, {
    callee,
    at,
    args,
    externalResult: /^[A-Z]/.test(at.text) && isName ? { is: "external", name: at.text } : undefined,
  });
  return isImplicit && at.text === "init" && position.expected ? typed(position.expected) : made;
}

/** The grammar binds `try`, `await`, `!` and operators tighter than a call's brackets. This walks what comes before. */
function lastOperand(walk: Walk, node: SyntaxNode): SyntaxNode {
  for (let depth = 0; depth < MAX_NAME_PARTS && isLoose(node); depth++) {
    walk.visitAll(node.children.slice(0, -1));
    node = node.children.at(-1)!;
  }
  return node;
}

function receiverOf(walk: Walk, navigation: SyntaxNode): Expr {
  const target = navigation.field("target");
  return walk.visit(target && lastOperand(walk, target));
}

function isLoose(node: SyntaxNode): boolean {
  if (node.type === "prefix_expression") return node.field("operation")?.type !== "." && node.firstChild !== undefined;
  return /^(?:try|await|additive|multiplicative|comparison|equality|conjunction|disjunction|nil_coalescing|range|infix)_expression$/.test(
    node.type,
  );
}
