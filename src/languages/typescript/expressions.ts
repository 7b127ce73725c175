import { EXTERNAL, member, NULL, ref, union, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { FALSE, isText, joinedText, textConstant, TRUE } from "../support/constants";
import type { SyntaxNode } from "../support/syntax-tree";
import { evaluateAssignment, evaluateCompoundAssignment } from "./assignments";
import { evaluateCall, evaluateNew } from "./calls";
import { defineClass } from "./classes";
import { isExportsObject, OWN_EXPORTS } from "./commonjs";
import { defineFunction } from "./functions";
import { evaluateJsx } from "./jsx";
import { evaluateArray, evaluateObject } from "./literals";
import { assume } from "./narrowing";
import { defineConstructorFunction } from "./prototypes";
import { walkStatement } from "./statements";
import { computedName, isFunctionExpression, stringValue, unwrap } from "./syntax";
import { readType } from "./types";
import { awaited, elementOf, indexOf, typed } from "./values";
import type { Position, Walk } from "./walk";

/** Keys that are symbols by their look. They name one member, unlike other subscripts. */
const SYMBOL_KEY = /^(?:Symbol\.\w+|[\w$.]*(?:[sS]ymbol\w*|TypeId)|k[A-Z]\w+)$/;
const NOWHERE: Position = {};

/** Walks an expression, recording its sites, and gives its value. */
export function evaluate(walk: Walk, node: SyntaxNode | undefined, position = NOWHERE): Expr {
  if (!node || !walk.builder.enter(node)) return UNKNOWN;
  const value = dispatch(walk, node, position);
  walk.builder.leave();
  return value;
}

/** Like `evaluate`, but a name or member is not noted as read, because it is about to be called. */
export function evaluateCallee(walk: Walk, node: SyntaxNode): Expr {
  switch (node.type) {
    case "identifier":
      return isExportsObject(walk, node) ? OWN_EXPORTS : walk.useValue(node.text);
    case "member_expression":
    case "subscript_expression": {
      if (isExportsObject(walk, node)) return OWN_EXPORTS;
      const of = evaluate(walk, node.field("object"));
      const name = memberNameOf(node);
      // A prototype has the methods that its class has.
      if (name !== undefined) return name === "prototype" ? of : member(of, name);
      const key = node.field("index");
      evaluate(walk, key);
      return indexOf(of, key?.type === "number" ? Number(key.text) || 0 : undefined);
    }
    default:
      return evaluate(walk, node);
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

function dispatch(walk: Walk, node: SyntaxNode, position: Position): Expr {
  switch (node.type) {
    case "identifier":
    case "member_expression":
    case "subscript_expression":
      return walk.builder.access("read", evaluateCallee(walk, node), node.field("property") ?? node);
    case "shorthand_property_identifier":
      return walk.builder.access("read", walk.useValue(node.text), node);
    case "string":
      return textConstant(stringValue(node));
    case "true":
      return TRUE;
    case "false":
      return FALSE;
    case "number":
    case "regex":
    case "meta_property":
    case "jsx_text":
      return EXTERNAL;
    case "null":
    case "undefined":
      return NULL;
    case "this":
      return walk.receiver.value;
    case "super":
      return walk.receiver.class === undefined ? UNKNOWN : { op: "super", class: walk.receiver.class };
    case "call_expression":
      return evaluateCall(walk, node, position);
    case "new_expression":
      return evaluateNew(walk, node);
    case "arrow_function":
    case "function_expression":
    case "generator_function":
      return ref(
        (position.naming && defineConstructorFunction(walk, node, position.naming)) ??
          defineFunction(walk, node, position),
      );
    case "class":
      return ref(defineClass(walk, node, position.naming));
    case "object":
      return evaluateObject(walk, node, position);
    case "array":
      return evaluateArray(walk, node, position);
    case "parenthesized_expression":
    case "non_null_expression":
    case "instantiation_expression":
    case "jsx_expression":
      return evaluate(walk, node.firstChild, position);
    case "as_expression":
    case "satisfies_expression":
    case "type_assertion":
      return evaluateCast(walk, node, position);
    case "assignment_expression":
      return evaluateAssignment(walk, node, position);
    case "augmented_assignment_expression":
    case "update_expression":
      return evaluateCompoundAssignment(walk, node);
    case "binary_expression":
      return evaluateBinary(walk, node, unnamed(position));
    case "ternary_expression":
      return evaluateTernary(walk, node, unnamed(position));
    case "await_expression":
      return awaited(evaluate(walk, node.firstChild));
    case "yield_expression": {
      const value = evaluate(walk, node.firstChild);
      walk.frame?.yields.push(node.child("*") ? elementOf(value) : value);
      return UNKNOWN;
    }
    case "sequence_expression":
      return node.children.map((part) => evaluate(walk, part)).at(-1) ?? UNKNOWN;
    case "unary_expression":
      evaluate(walk, node.field("argument"));
      return node.child("void") ? NULL : EXTERNAL;
    case "template_string":
      return joinedText(
        node.children.map((part) =>
          part.type === "template_substitution" ? evaluate(walk, part.firstChild) : part.text,
        ),
      );
    case "jsx_element":
    case "jsx_self_closing_element":
      return evaluateJsx(walk, node, position);
    case "internal_module":
      walkStatement(walk, node);
      return UNKNOWN;
    default:
      // Mostly an ERROR node, whose parts may be whole statements and expressions.
      for (const part of node.children) walkStatement(walk, part);
      return UNKNOWN;
  }
}

/** The position of one of several alternatives, none of which can take the name. */
function unnamed(position: Position): Position {
  return position.naming ? { ...position, naming: undefined } : position;
}

function evaluateCast(walk: Walk, node: SyntaxNode, position: Position): Expr {
  const [first, second] = node.children;
  const [inner, typeNode] = node.type === "type_assertion" ? [second, first?.firstChild] : [first, second];
  const type = typeNode && typeNode.text !== "const" ? readType(walk, typeNode) : undefined;
  if (!inner || !type || type.is === "any") return evaluate(walk, inner, position);
  const ownsKeys = position.ownsKeys && node.type === "satisfies_expression";
  const value = evaluate(walk, inner, { ...position, expected: type, slot: undefined, ownsKeys });
  const core = unwrap(inner);
  if (node.type === "satisfies_expression" || isFunctionExpression(core) || core.type === "class") return value;
  if (core.type === "object" || core.type === "array") return walk.hold(value, type);
  return isText(value) ? { op: "typed", type, constant: value } : typed(type);
}

/** Long chains such as `a + b + c` lean left, and are walked without recursion. */
function evaluateBinary(walk: Walk, node: SyntaxNode, position: Position): Expr {
  const chain: SyntaxNode[] = [];
  let first: SyntaxNode | undefined = node;
  for (; first?.type === "binary_expression"; first = first.field("left")) chain.push(first);
  let values = [evaluate(walk, first)];
  for (const link of chain.reverse()) {
    const operator = link.field("operator")?.type;
    if (operator !== "&&" && operator !== "||" && operator !== "??") {
      const operands = [union(values), evaluate(walk, link.field("right"))];
      const mayBeText = operator === "+" && (operands.some(isText) || operands.every(({ op }) => op !== "external"));
      values = [mayBeText ? joinedText(operands) : EXTERNAL];
      continue;
    }
    walk.builder.countDecisions();
    // What `&&` gives of its left side is falsy, so nothing to call.
    if (operator === "&&") values = [];
    walk.names.branch(() => {
      if (operator !== "??") assume(walk, link.field("left"), operator === "&&");
      values.push(evaluate(walk, link.field("right"), position));
    });
  }
  return union(values);
}

function evaluateTernary(walk: Walk, node: SyntaxNode, position: Position): Expr {
  const condition = node.field("condition");
  walk.builder.countDecisions();
  evaluate(walk, condition);
  const arm = (field: string, outcome: boolean): Expr =>
    walk.names.branch(() => {
      assume(walk, condition, outcome);
      return evaluate(walk, node.field(field), position);
    });
  return union([arm("consequence", true), arm("alternative", false)]);
}
