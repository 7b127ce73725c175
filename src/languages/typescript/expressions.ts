import { EXTERNAL, member, union } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { isText, joinedText } from "../support/constants";
import type { SyntaxNode } from "../support/syntax-tree";
import { isExportsObject, OWN_EXPORTS } from "./commonjs";
import { assume } from "./narrowing";
import { computedName, isFunctionExpression, stringValue, unwrap } from "./syntax";
import { readType } from "./types";
import { indexOf, typed } from "./values";
import type { Position, Walk } from "./walk";

/** Keys that are symbols by their look. They name one member, unlike other subscripts. */
const SYMBOL_KEY = /^(?:Symbol\.\w+|[\w$.]*(?:[sS]ymbol\w*|TypeId)|k[A-Z]\w+)$/;

/** Like a visit, but a name or member is not noted as read, because it is about to be called. */
export function evaluateCallee(walk: Walk, node: SyntaxNode): Expr {
  switch (node.type) {
    case "identifier":
      return isExportsObject(walk, node) ? OWN_EXPORTS : walk.useValue(node.text);
    case "member_expression":
    case "subscript_expression": {
      if (isExportsObject(walk, node)) return OWN_EXPORTS;
      const of = walk.visit(node.field("object"));
      const name = memberNameOf(node);
      // A prototype has the methods that its class has.
      if (name !== undefined) return name === "prototype" ? of : member(of, name);
      const key = node.field("index");
      walk.visit(key);
      return indexOf(of, key?.type === "number" ? Number(key.text) || 0 : undefined);
    }
    default:
      return walk.visit(node);
  }
}

/** The member that `a.name` or `a["name"]` takes. */
export function memberNameOf(node: SyntaxNode): string | undefined {
  if (node.type === "member_expression") return node.field("property")?.text;
  const key = node.field("index");
  if (!key) return undefined;
  const isName = key.type === "identifier" || key.type === "member_expression";
  return isName && key.end - key.start < 80 && SYMBOL_KEY.test(key.text) ? computedName(key) : stringValue(key);
}

/** The position of one of several alternatives, none of which can take the name. */
export function unnamed(position: Position): Position {
  return position.naming ? { ...position, naming: undefined } : position;
}

export function evaluateCast(walk: Walk, node: SyntaxNode, position: Position): Expr {
  const [first, second] = node.children;
  const [inner, typeNode] = node.type === "type_assertion" ? [second, first?.firstChild] : [first, second];
  const type = typeNode && typeNode.text !== "const" ? readType(walk, typeNode) : undefined;
  if (!inner || !type || type.is === "any") return walk.visit(inner, position);
  const ownsKeys = position.ownsKeys && node.type === "satisfies_expression";
  const value = walk.visit(inner, { ...position, expected: type, slot: undefined, ownsKeys });
  const core = unwrap(inner);
  if (node.type === "satisfies_expression" || isFunctionExpression(core) || core.type === "class") return value;
  if (core.type === "object" || core.type === "array") return walk.hold(value, type);
  return isText(value) ? { op: "typed", type, constant: value } : typed(type);
}

/** Long chains such as `a + b + c` lean left, and are walked without recursion. */
export function evaluateBinary(walk: Walk, node: SyntaxNode, position: Position): Expr {
  const chain: SyntaxNode[] = [];
  let first: SyntaxNode | undefined = node;
  for (; first?.type === "binary_expression"; first = first.field("left")) chain.push(first);
  let values = [walk.visit(first)];
  for (const link of chain.reverse()) {
    const operator = link.field("operator")?.type;
    if (operator !== "&&" && operator !== "||" && operator !== "??") {
      const operands = [union(values), walk.visit(link.field("right"))];
      const mayBeText = operator === "+" && (operands.some(isText) || operands.every(({ op }) => op !== "external"));
      values = [mayBeText ? joinedText(operands) : EXTERNAL];
      continue;
    }
    walk.builder.countDecisions();
    // What `&&` gives of its left side is falsy, so nothing to call.
    if (operator === "&&") values = [];
    walk.names.branch(() => {
      if (operator !== "??") assume(walk, link.field("left"), operator === "&&");
      values.push(walk.visit(link.field("right"), position));
    });
  }
  return union(values);
}

export function evaluateTernary(walk: Walk, node: SyntaxNode, position: Position): Expr {
  const condition = node.field("condition");
  walk.builder.countDecisions();
  walk.visit(condition);
  const arm = (field: string, outcome: boolean): Expr =>
    walk.names.branch(() => {
      assume(walk, condition, outcome);
      return walk.visit(node.field(field), position);
    });
  return union([arm("consequence", true), arm("alternative", false)]);
}
