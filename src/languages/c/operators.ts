/** Operators and conditions, which on an object run its methods. */
import { union, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { awaited, indexOf } from "../support/values";
import { arithmetic, primitive } from "../support/walk/uses";
import type { Handler, Walk } from "../support/walk/walk";
import { isPointer, type Operand, operandAt, runMethod, runOperator } from "./objects";

const TO_BOOL = "operator bool";

export const OPERATORS: Record<string, Handler> = {
  update_expression(walk, node) {
    const [operand, operator = node] = [operandAt(walk, node.field("argument")), node.field("operator")];
    const postfixMark = operator.start > node.start ? [{ node: undefined, value: primitive("int") }] : [];
    runOperator(walk, operator.type, operator, operand, ...postfixMark);
    return operand.value;
  },
  unary_expression(walk, node) {
    const [operand, operator = node] = [operandAt(walk, node.field("argument")), node.field("operator")];
    const isNegation = /^(?:!|not)$/.test(operator.type);
    runOperator(walk, isNegation ? "!" : operator.type, operator, operand);
    return isNegation ? primitive("bool") : operand.value;
  },
  pointer_expression(walk, node) {
    const [operand, operator = node] = [operandAt(walk, node.field("argument")), node.field("operator")];
    return operator.type === "*" ? pointedTo(walk, operator, operand) : operand.value;
  },
  binary_expression(walk, node) {
    const operator = node.field("operator") ?? node;
    const sides = [node.field("left"), node.field("right")];
    if (/^(?:&&|\|\||and|or)$/.test(operator.type)) {
      for (const side of sides) test(walk, side);
      return primitive("bool");
    }
    const [left, right] = [operandAt(walk, sides[0]), operandAt(walk, sides[1])];
    runOperator(walk, operator.type, operator, left, right);
    return arithmetic(operator.type, left.value, right.value, "bool");
  },
  subscript_expression(walk, node) {
    const [of, list] = [operandAt(walk, node.firstChild), node.children.at(-1) ?? node];
    const keys = (list.type === "subscript_argument_list" ? list.children : node.children.slice(1)).map((each) =>
      operandAt(walk, each),
    );
    runOperator(walk, "[]", list, of, ...keys);
    return indexOf(of.node ? of.value : UNKNOWN);
  },
  user_defined_literal(walk, node) {
    const suffix = node.child("literal_suffix")?.text;
    const callee = union([`operator""${suffix}`, `operator"" ${suffix}`].map((name) => walk.names.use(name)));
    return walk.builder.call("implicit", callee, node, { args: [{ value: UNKNOWN, spread: true }] });
  },
  condition_clause(walk, node) {
    for (const each of node.children)
      if (each.fieldName === "value") test(walk, each);
      else walk.visit(each);
  },
};

/** Walks what stands where a truth value is wanted. */
export function test(walk: Walk, node: SyntaxNode | undefined): void {
  const operand = operandAt(walk, node);
  if (node) runMethod(walk, TO_BOOL, node, operand);
}

/** What `*` or `->` leads to. An iterator or a smart pointer of the project's says that itself. */
export function pointedTo(walk: Walk, operator: SyntaxNode, operand: Operand): Expr {
  const [plain, via] = [awaited(operand.value), `operator${operator.type}`];
  if (plain.op !== "awaited" || walk.path.endsWith(".c") || isPointer(walk, operand.node)) return plain;
  runMethod(walk, via, operator, operand, operand.value);
  return { ...plain, via };
}
