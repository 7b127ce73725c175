/** What C++ runs unasked on objects: operators, copies and conversions. A pointer has the same type, and runs none. */
import { member, NULL, UNKNOWN } from "../../model/expressions";
import type { Argument, Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { typed } from "../support/values";
import { CONSTRUCTOR } from "../support/walk/functions";
import type { Walk } from "../support/walk/walk";

export interface Operand {
  node: SyntaxNode | undefined;
  value: Expr;
}

/** A second name for a field that is an object itself. */
export function heldByValue(field: string): string {
  return `${field} by value`;
}

/** Says of a local or a parameter whether it is an object, or a reference to one. */
export function noteObject(walk: Walk, name: string, type: SyntaxNode | undefined, declarator?: SyntaxNode): void {
  if (walk.path.endsWith(".c")) return;
  const isNamed = type !== undefined && /identifier$|^template_type$/.test(type.type);
  const head = declarator?.type === "init_declarator" ? declarator.field("declarator") : declarator;
  const isPointer = head !== undefined && head.type !== "function_declarator" && /[*[]/.test(head.text);
  walk.bindLocal(heldByValue(name), isNamed && !isPointer ? NULL : UNKNOWN);
}

/** The operand, as far as it is known to be no pointer. */
function objectOf(walk: Walk, { node, value }: Operand): Expr | undefined {
  if (!node || walk.path.endsWith(".c")) return undefined;
  if (node.type === "pointer_expression") return node.text.startsWith("*") ? value : undefined;
  if (node.type === "field_expression" && value.op === "member") return member(value.of, heldByValue(value.name));
  if (node.type !== "identifier") return undefined;
  if (walk.local(node.text)) return walk.local(heldByValue(node.text)) === NULL ? value : undefined;
  return walk.receiver && member(walk.self("self"), heldByValue(node.text));
}

/** What a function returns is taken for a temporary, though it may be a reference. */
function isTemporary(node: SyntaxNode | undefined): boolean {
  return node !== undefined && /^(?:call|compound_literal|binary)_expression$/.test(node.type);
}

function argumentOf({ node, value }: Operand): Argument {
  return { value, isTemporary: isTemporary(node) };
}

/** Most operators may be a method of the left operand or a function that takes both. */
export function runOperator(walk: Walk, operator: string, at: SyntaxNode, left: Operand, ...others: Operand[]): void {
  const name = `operator${operator}`;
  const [receiver, ...rest] = [left, ...others].map((each) => objectOf(walk, each));
  if (receiver) walk.builder.call("implicit", member(receiver, name), at, { name, args: others.map(argumentOf) });
  if (operator === "=" || operator === "[]" || !(receiver ?? rest[0])) return;
  const args = [left, ...others].map(({ node, value }, place) => ({
    value: [receiver, ...rest][place] ?? (node?.type.endsWith("_literal") ? value : UNKNOWN),
  }));
  const { site } = walk.builder.call("implicit", walk.names.use(name), at, { name, args });
  walk.builder.siteAt(site).mustFit = true;
}

/** An object that starts as another value. One that a call has just made is built in place. */
export function makeFrom(walk: Walk, type: TypeExpr | undefined, from: Operand, isMoved = false): void {
  const { node, value } = from;
  if (type?.is !== "named" || !node || walk.path.endsWith(".c")) return;
  const movesNamed = /^(?:std::)?move\(/.test(node.text);
  if (!movesNamed && !/^(?:identifier|field_expression|pointer_expression)$|_literal$/.test(node.type)) return;
  const args = [{ value, isTemporary: isMoved || movesNamed }];
  const { site } = walk.builder.call("implicit", member(typed(type), CONSTRUCTOR), node, { args });
  walk.builder.siteAt(site).mustFit = true;
}
