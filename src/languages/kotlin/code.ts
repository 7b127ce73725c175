/** Statements, and the expressions that are no calls. */
import { NULL, union, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { elementOf, indexOf, typed } from "../support/values";
import { annotation, constantList, stringOfType } from "../support/walk/constants";
import { returning } from "../support/walk/functions";
import { arithmetic, assign, callOperator, cast, either, lastValue, primitive, yielding } from "../support/walk/uses";
import { childrenOfType, type Handler, MAX_NAME_PARTS, nameOf, type Walk } from "../support/walk/walk";
import { argumentsIn, declareParts, runOn, THIS } from "./calls";
import { typesIn } from "./types";

const OPERATORS: Record<string, string> = {
  "+": "plus",
  "-": "minus",
  "*": "times",
  "/": "div",
  "+=": "plusAssign",
  "%": "rem",
  "-=": "minusAssign",
  "==": "equals",
  "!=": "equals",
  "<": "compareTo",
  "<=": "compareTo",
  ">": "compareTo",
  ">=": "compareTo",
};
const WORDS: Record<string, Expr> = {
  null: NULL,
  break: NULL,
  continue: NULL,
  true: primitive("boolean"),
  false: primitive("boolean"),
};

export const CODE: Record<string, Handler> = {
  identifier: (walk, node) =>
    Object.hasOwn(WORDS, node.text) ? WORDS[node.text] : walk.builder.access("read", walk.value(nameOf(node)), node),
  "user_type nullable_type function_type": (walk, node) => void walk.type(node),
  super_expression: (walk) => walk.self("super"),
  "string_literal multiline_string_literal": stringOfType("String"),
  collection_literal: constantList,
  annotation(walk, node) {
    const isOwners = /^(?:class|function)_declaration$/.test(node.parent?.parent?.type ?? "");
    for (const each of node.children) {
      const written = each.type === "constructor_invocation" ? each.firstChild : each;
      const named = written?.type === "user_type" ? walk.type(written) : undefined;
      annotation(walk, named?.is === "named" ? named.name : undefined, node, argumentsIn(each), isOwners);
    }
  },
  character_literal: () => primitive("char"),
  number_literal: (_, { text }) => primitive(text.endsWith("L") ? "long" : "int"),
  float_literal: (_, { text }) => primitive(/f$/i.test(text) ? "float" : "double"),
  is_expression: yielding("boolean"),
  in_expression(walk, node) {
    const [item = UNKNOWN, of = UNKNOWN] = node.children.map((each) => walk.visit(each));
    callOperator(walk, of, "contains", node, [item]);
    return primitive("boolean");
  },
  "block parenthesized_expression annotated_expression labeled_expression spread_expression callable_reference":
    lastValue,
  value_argument: (walk, node) => walk.visit(node.children.at(-1)),
  unary_expression(walk, node) {
    const value = walk.visit(node.field("argument"));
    return node.field("operator")?.type === "!" ? primitive("boolean") : value;
  },
  as_expression: (walk, node) => cast(walk, node.field("left"), node.field("right")),
  binary_expression(walk, node, position) {
    const [left, right, operator = node] = [node.field("left"), node.field("right"), node.field("operator")];
    if (operator.type === "?:") return either(walk, [left, right], position);
    const first = walk.visit(left);
    const second = walk.block(() => (narrowBy(walk, left, operator.type === "&&"), walk.visit(right)));
    if (Object.hasOwn(OPERATORS, operator.type) && right?.text !== "null")
      callOperator(walk, first, OPERATORS[operator.type]!, operator, [second]);
    return arithmetic(operator.type, first, second, "boolean");
  },
  index_expression(walk, node) {
    const [of = UNKNOWN, ...keys] = node.children.map((each) => walk.visit(each));
    callOperator(walk, of, "get", node, keys);
    return indexOf(of);
  },
  assignment(walk, node) {
    const [left, right, operator = node] = [node.field("left"), node.field("right"), node.field("operator")];
    const [of, at] = left?.type === "navigation_expression" ? left.children : [];
    if (operator.type !== "=") {
      const [held, operands] = [walk.visit(left), [walk.visit(right)]];
      // A type has `plusAssign` or `plus`, as one with both is ambiguous.
      for (const name of [OPERATORS[operator.type], OPERATORS[operator.type.slice(0, -1)]])
        if (name) callOperator(walk, held, name, operator, operands);
    } else if (at) assign(walk, walk.visit(of), at, right);
    else if (left?.type === "identifier")
      walk.visit(right, {
        expected: { is: "typeOf", of: walk.builder.access("write", walk.value(nameOf(left)), left) },
      });
    else if (left?.type === "index_expression") {
      const [of = UNKNOWN, ...keys] = left.children.map((each) => walk.visit(each));
      callOperator(walk, of, "set", left, [...keys, walk.visit(right)]);
    } else walk.visitAll(node.children);
  },
  return_expression(walk, node) {
    const value = node.children.find(({ fieldName }) => fieldName !== "label");
    if (node.field("label")) walk.visit(value);
    else returning(walk, value);
    return NULL;
  },
  throw_expression: (walk, node) => (walk.visit(node.firstChild), NULL),
  if_expression(walk, node, position) {
    const [condition, then, otherwise] = node.children;
    walk.visit(condition);
    const values = [then, otherwise].map((branch, place) =>
      walk.block(() => (narrowBy(walk, condition, place === 0), either(walk, [branch], position))),
    );
    if (/^(?:return|throw|continue|break)\b/.test((then?.type === "block" ? then.children.at(-1) : then)?.text ?? ""))
      narrowBy(walk, condition, false);
    return walk.hold(union(values));
  },
  when_expression(walk, node, position) {
    const subject = node.child("when_subject");
    const [value, declared] = [
      walk.visit(subject?.children.at(-1)),
      subject?.child("variable_declaration")?.firstChild,
    ];
    walk.declareLocal(declared, undefined, value);
    const entry: Handler = (_, each) => {
      const conditions = each.fields("condition");
      walk.visitAll(conditions);
      const run = (): Expr => either(walk, [each.children.at(-1)], position);
      const [only] = conditions.length === 1 ? conditions : [];
      if (only?.type === "type_test" && only.child("is"))
        return narrowed(walk, declared ?? subject?.firstChild, walk.type(only.firstChild), run);
      narrowBy(walk, only, true);
      return run();
    };
    return walk.hold(union(childrenOfType(node, "when_entry").map((each) => walk.visitWith(entry, each))));
  },
  try_expression: (walk, node, position) => node.children.map((each) => walk.visit(each, position))[0],
  catch_block(walk, node) {
    walk.declareLocal(node.child("identifier"), walk.type(typesIn(node)[0]));
    walk.visit(node.child("block"));
  },
  for_statement(walk, node) {
    const [declared, items, body] = node.children.filter(({ type }) => type !== "label");
    const item = elementOf(walk.visit(items));
    if (declared?.type === "variable_declaration")
      walk.declareLocal(declared.child("identifier"), walk.type(typesIn(declared)[0]), item);
    else declareParts(walk, declared, walk.hold(item));
    walk.visit(body);
  },
};

/** Walks a branch in which the subject has the type. Where that is `this`, the type's members need no prefix. */
function narrowed(walk: Walk, subject: SyntaxNode | undefined, type: TypeExpr | undefined, run: () => Expr): Expr {
  if (subject?.text !== THIS || !type) return (walk.narrow(subject?.text ?? "", type), run());
  const block = walk.builder.declare({ kind: "function", name: "", local: true });
  return walk.builder.inside(block, () => runOn(walk, typed(type), run));
}

/** A smart cast: what `is` says of a name, given that the condition holds or that it does not. */
function narrowBy(walk: Walk, condition: SyntaxNode | undefined, holds: boolean): void {
  for (let depth = 0; condition && depth < MAX_NAME_PARTS; condition = condition.field("left"), depth++) {
    const isJoined = condition.field("operator")?.type === (holds ? "&&" : "||");
    const test = isJoined ? condition.field("right") : condition;
    const name = test?.type === "is_expression" && !!test.child("is") === holds ? test.field("left") : undefined;
    if (name && /^(?:identifier|navigation_expression)$/.test(name.type))
      walk.narrow(name.text, walk.type(test!.field("right")));
    if (!isJoined) return;
  }
}
