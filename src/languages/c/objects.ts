/** What C++ runs unasked on objects: operators, copies and conversions. A pointer has the same type, and runs none. */
import { EXTERNAL, member, NULL, UNKNOWN } from "../../model/expressions";
import type { Argument, Expr, Site, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { isOpaque, typed } from "../support/values";
import { CONSTRUCTOR } from "../support/walk/functions";
import { isPrimitive } from "../support/walk/uses";
import type { Walk } from "../support/walk/walk";
import { isConstantValue } from "./constness";

/** What `noteObject` knows of a local. */
const OBJECT = NULL;
const POINTER = EXTERNAL;
const NOT_OF_POINTERS = /^(?:<<|>>|[*/%|&^])=?$/;
/** Projects often have a macro of their own for it. */
export const MOVES = /^(?:(?:std::)?move|[A-Z\d_]*MOVE)$/;
const MAX_OPERAND_DEPTH = 8;

export interface Operand {
  node: SyntaxNode | undefined;
  value: Expr;
}

/** A second name for a field that is an object itself. */
export function heldByValue(field: string): string {
  return `${field} by value`;
}

export function operandAt(walk: Walk, node: SyntaxNode | undefined): Operand {
  return { node, value: walk.visit(node) };
}

/** Says of a local or a parameter whether it is an object or a reference to one, a pointer, or neither for sure. */
export function noteObject(walk: Walk, name: string, type: SyntaxNode | undefined, declarator?: SyntaxNode): void {
  if (walk.path.endsWith(".c")) return;
  const isNamed = type !== undefined && /identifier$|^template_type$/.test(type.type);
  const head = declarator?.type === "init_declarator" ? declarator.field("declarator") : declarator;
  const isIndirect = head !== undefined && head.type !== "function_declarator" && /[*[]/.test(head.text);
  walk.bindLocal(heldByValue(name), isIndirect ? POINTER : isNamed ? OBJECT : UNKNOWN);
}

/** A local whose type is inferred is an object if what it starts as is one. */
export function noteInferred(walk: Walk, name: string, initial: Operand): void {
  const object = walk.local(heldByValue(name)) === UNKNOWN ? objectOf(walk, initial) : undefined;
  if (object) walk.bindLocal(heldByValue(name), object);
}

/** Whether the code at hand shows that it is a plain pointer. */
export function isPointer(walk: Walk, node: SyntaxNode | undefined): boolean {
  if (node?.type === "identifier") return walk.local(heldByValue(node.text)) === POINTER;
  return node?.type === "this" || (node?.type === "pointer_expression" && node.field("operator")?.type === "&");
}

/** The operand, as far as it is known to be no pointer. */
function objectOf(walk: Walk, { node, value }: Operand, depth = 0): Expr | undefined {
  if (!node || walk.path.endsWith(".c") || depth > MAX_OPERAND_DEPTH) return undefined;
  switch (node.type) {
    case "pointer_expression":
      return isPointer(walk, node) ? undefined : value;
    case "field_expression":
      return value.op === "member" ? member(value.of, heldByValue(value.name)) : undefined;
    case "call_expression":
    case "compound_literal_expression":
      if (value.op === "result") return { ...value, isObject: true };
      return value.op === "typed" && !node.firstChild!.text.includes("*") ? value : undefined;
    case "parenthesized_expression":
    case "unary_expression":
    case "update_expression":
    case "binary_expression": {
      // These have the value of their first operand, unless that of a comparison or a number.
      const first = value.op === "union" && value.of.length === 1 ? value.of[0]! : value;
      return isPrimitive(first) ? undefined : objectOf(walk, { node: node.firstChild, value: first }, depth + 1);
    }
    case "identifier": {
      if (!walk.local(node.text)) return walk.receiver && member(walk.self("self"), heldByValue(node.text));
      const noted = walk.local(heldByValue(node.text));
      return noted === OBJECT ? value : noted === POINTER || noted === UNKNOWN ? undefined : noted;
    }
    default:
      return undefined;
  }
}

/** What a function returns is taken for a temporary, though it may be a reference. */
function isTemporary(node: SyntaxNode | undefined): boolean {
  return node !== undefined && /^(?:call|compound_literal|binary)_expression$/.test(node.type);
}

function argumentOf({ node, value }: Operand): Argument {
  return { value, isTemporary: isTemporary(node) };
}

/** Runs a method that takes nothing, if the operand is an object that has it. `otherwise` is taken for one. */
export function runMethod(walk: Walk, name: string, at: SyntaxNode, operand: Operand, otherwise?: Expr): void {
  const object = objectOf(walk, operand) ?? otherwise;
  if (object)
    addOperatorSite(walk, member(object, name), name, at, []).onConstant = isConstantValue(walk, operand.node);
}

/** Most operators may be a method of the left operand or a function that takes both. */
export function runOperator(walk: Walk, operator: string, at: SyntaxNode, left: Operand, ...others: Operand[]): void {
  if (walk.path.endsWith(".c")) return;
  const [name, operands] = [`operator${operator}`, [left, ...others]];
  const isSurelyObject = (each: Operand): boolean =>
    NOT_OF_POINTERS.test(operator) && !isPointer(walk, each.node) && !isOpaque(each.value) && !isPrimitive(each.value);
  const objects = operands.map((each) => (isSurelyObject(each) ? each.value : objectOf(walk, each)));
  if (objects[0]) {
    const otherwise = operator === "!" ? "operator bool" : undefined;
    const site = addOperatorSite(
      walk,
      { op: "member", of: objects[0], name, otherwise },
      name,
      at,
      others.map(argumentOf),
    );
    site.onConstant = isConstantValue(walk, left.node);
  }
  if (operator === "=" || operator === "[]" || !objects.some(Boolean)) return;
  const args = operands.map(({ value }, place) => ({
    value: objects[place] ?? (isPrimitive(value) ? value : UNKNOWN),
  }));
  addOperatorSite(walk, walk.names.use(name), name, at, args).mustFit = true;
}

function addOperatorSite(walk: Walk, callee: Expr, name: string, at: SyntaxNode, args: Argument[]): Site {
  return walk.builder.siteAt(walk.builder.call("implicit", callee, at, { name, args }).site);
}

/** An object that starts as another value. One that a call has just made is built in place. */
export function makeFrom(walk: Walk, type: TypeExpr | undefined, from: Operand, isMoved = false): void {
  const { node, value } = from;
  if (type?.is !== "named" || !node || walk.path.endsWith(".c")) return;
  const movesNamed = MOVES.test(node.field("function")?.text ?? "");
  if (!movesNamed && !/^(?:identifier|field_expression|pointer_expression)$|_literal$/.test(node.type)) return;
  const args = [{ value, isTemporary: isMoved || movesNamed }];
  const { site } = walk.builder.call("implicit", member(typed(type), CONSTRUCTOR), node, { args });
  walk.builder.siteAt(site).mustFit = true;
}
