import { EXTERNAL, union } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { isText, joinedText } from "../support/constants";
import type { SyntaxNode } from "../support/syntax-tree";
import { collection, collectionOf, elementOf, entriesFrom } from "./containers";
import { isBuiltInValue, type Walk } from "./walk";
import { stringValue, withoutParentheses } from "./literals";
import { assume } from "./narrowing";
import { percentFormatted } from "./strings";

export const OPERATOR_NAMES = new Map(
  Object.entries({
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "truediv",
    "//": "floordiv",
    "%": "mod",
    "**": "pow",
    "@": "matmul",
    "&": "and",
    "|": "or",
    "^": "xor",
    "<<": "lshift",
    ">>": "rshift",
  }),
);
const UNARY_METHODS: Record<string, string> = { "-": "__neg__", "+": "__pos__", "~": "__invert__" };
/** The methods tried on the left operand, and on the right one when the left is built in. */
const COMPARISON_METHODS: Record<string, [string | string[], string | string[]]> = {
  "==": ["__eq__", "__eq__"],
  "!=": [
    ["__ne__", "__eq__"],
    ["__ne__", "__eq__"],
  ],
  "<": ["__lt__", "__gt__"],
  ">": ["__gt__", "__lt__"],
  "<=": ["__le__", "__ge__"],
  ">=": ["__ge__", "__le__"],
};
export const TRUTH_METHODS = ["__bool__", "__len__"];
/** Joining literals nests their items, which must stop somewhere in a long chain. */
const MAX_JOINED_ITEMS = 64;

/** The operators of `a + b + c`, innermost first. Long chains are common, so they are not walked by recursion. */
function leftSpine(node: SyntaxNode, belongs: (node: SyntaxNode) => boolean): SyntaxNode[] {
  const spine = [node];
  for (let left = node.field("left"); left && belongs(left); left = left.field("left")) spine.push(left);
  return spine.reverse();
}

export function visitBinaryOperator(walk: Walk, node: SyntaxNode): Expr {
  const spine = leftSpine(node, ({ type }) => type === "binary_operator");
  const first = spine[0]!.field("left");
  const text = first && stringValue(withoutParentheses(first));
  let left = walk.visit(first);
  for (const step of spine) {
    const right = walk.visit(step.field("right"));
    const operator = step.field("operator") ?? step;
    const name = OPERATOR_NAMES.get(operator.type);
    if (text !== undefined && name === "mod") {
      formatWithPercent(walk, text, right, operator);
      left = step === spine[0] ? percentFormatted(text, right) : EXTERNAL;
    } else left = applyOperator(walk, left, name, right, operator);
  }
  return left;
}

function applyOperator(walk: Walk, left: Expr, name: string | undefined, right: Expr, at: SyntaxNode): Expr {
  const joined = name === "add" && isText(left) ? joinedText([left, right]) : EXTERNAL;
  const result = isBuiltInValue(left)
    ? union([joined, ...(isBuiltInValue(right) ? [] : [walk.callMethod(right, `__r${name}__`, at, EXTERNAL)])])
    : walk.callMethod(left, `__${name}__`, at, right);
  const literal = left.op === "collection" ? left : right;
  if (literal.op !== "collection") return result;
  if (name !== "add" && name !== "or") return literal === left ? left : result;
  if (literal.items.length > MAX_JOINED_ITEMS) return literal;
  const other = literal === left ? right : left;
  if (literal.class === "dict") return collection("dict", [...literal.items, ...entriesFrom([{ value: other }])]);
  return collectionOf(literal.class, [...literal.items.map(({ value }) => value), elementOf(other)]);
}

function formatWithPercent(walk: Walk, format: string, values: Expr, at: SyntaxNode): void {
  const conversions = format.replaceAll("%%", "").match(/(?<=%)[-#+ \d.]*[a-z]/g) ?? [];
  const items = values.op === "collection" ? values.items.map(({ value }) => value) : [values];
  items.forEach((value, position) => {
    const conversion = conversions[position]?.at(-1);
    if (conversion === "s" || conversion === "r")
      walk.callMethod(value, conversion === "s" ? "__str__" : "__repr__", at);
  });
}

export function visitUnaryOperator(walk: Walk, node: SyntaxNode): Expr {
  const operand = walk.visit(node.field("argument"));
  const method = UNARY_METHODS[node.field("operator")?.type ?? ""];
  return method ? walk.callMethod(operand, method, node) : operand;
}

export function visitComparison(walk: Walk, node: SyntaxNode): Expr {
  const operands = node.children.map((operand) => walk.visit(operand));
  // `not in` and `is not` may be two tokens with one name.
  const operators = node.fields("operators").filter((operator) => operator.previous?.type !== operator.type);
  operators.forEach((operator, position) => {
    const [left, right] = [operands[position], operands[position + 1]];
    if (!left || !right) return;
    const methods = COMPARISON_METHODS[operator.type];
    if (operator.type.endsWith("in")) walk.callMethod(right, "__contains__", operator, left);
    else if (methods && isBuiltInValue(left)) walk.callMethod(right, methods[1], operator, left);
    else if (methods) walk.callMethod(left, methods[0], operator, right);
  });
  return EXTERNAL;
}

/** Walks an expression whose truth is asked for. */
export function testTruth(walk: Walk, condition: SyntaxNode | undefined): Expr {
  if (!condition) return EXTERNAL;
  const node = withoutParentheses(condition);
  if (node.type === "boolean_operator") return walk.visitWith(() => visitBooleanOperator(walk, node, true), node);
  const value = walk.visit(node);
  walk.callMethod(value, TRUTH_METHODS, node);
  return value;
}

export function visitNot(walk: Walk, node: SyntaxNode): Expr {
  testTruth(walk, node.firstChild);
  return EXTERNAL;
}

export function visitBooleanOperator(walk: Walk, node: SyntaxNode, isTested = false): Expr {
  const operator = node.field("operator")?.type;
  const spine = leftSpine(node, (left) => left.field("operator")?.type === operator);
  walk.countDecisions(spine.length);
  let previous = spine[0]!.field("left");
  const values = [testTruth(walk, previous)];
  walk.branch(() => {
    for (const step of spine) {
      assume(walk, previous, operator === "and");
      previous = step.field("right");
      values.push(step === node && !isTested ? walk.visit(previous) : testTruth(walk, previous));
    }
  });
  // What `and` gives early is false, and nothing is called on that.
  return operator === "and" ? values.at(-1)! : union(values);
}

export function visitConditional(walk: Walk, node: SyntaxNode): Expr {
  const [whenTrue, condition, whenFalse] = node.children;
  walk.countDecisions();
  testTruth(walk, condition);
  const arm = (value: SyntaxNode | undefined, outcome: boolean): Expr =>
    walk.branch(() => {
      assume(walk, condition, outcome);
      return walk.visit(value);
    });
  return union([arm(whenTrue, true), arm(whenFalse, false)]);
}
