/** Which receivers are constants, which chooses between `begin()` and `begin() const`. */
import { NULL, UNKNOWN } from "../../model/expressions";
import type { SyntaxNode } from "../support/syntax-tree";
import { childrenOfType, type Walk } from "../support/walk/walk";

/** How smart pointers and iterators that lead to a constant are spelled. */
const TO_CONSTANT = /<\s*const\b|\bconst\s*>|const_|Const(?![a-z])/;

export function isConstant(node: SyntaxNode | undefined): boolean {
  return childrenOfType(node, "type_qualifier").some(({ text }) => text === "const");
}

/** Whether `->` on what the declaration declares or returns reaches a constant. */
export function leadsToConstant(declaration: SyntaxNode, isPointer: boolean): boolean {
  return isPointer ? isConstant(declaration) : TO_CONSTANT.test(declaration.field("type")?.text ?? "");
}

/** Says so of `this`, or of a local or a parameter, given its declaration. */
export function noteConstness(
  walk: Walk,
  name: string,
  declaration: SyntaxNode | undefined,
  declarator?: SyntaxNode,
): void {
  const note = (key: string, constant: boolean): void => walk.bindLocal(key, constant ? NULL : UNKNOWN);
  note(`const ${name}`, isConstant(declaration));
  const head = declarator?.type === "init_declarator" ? declarator.field("declarator") : declarator;
  if (declaration)
    note(`const *${name}`, leadsToConstant(declaration, name === "this" || head?.type === "pointer_declarator"));
}

/** An item is as constant as its container. */
export function noteItemOf(walk: Walk, name: string, container: SyntaxNode | undefined): void {
  const constant = isConstantValue(walk, container);
  if (constant !== undefined) walk.bindLocal(`const ${name}`, constant ? NULL : UNKNOWN);
}

/** Undefined where the code at hand does not tell. */
export function isCalledOnConstant(walk: Walk, callee: SyntaxNode): boolean | undefined {
  if (callee.type === "identifier") return noted(walk, "this");
  return isConstantValue(walk, callee.field("argument"), callee.field("operator")?.type === "->");
}

/** @param isFollowed it is asked of what the node points to */
export function isConstantValue(walk: Walk, node: SyntaxNode | undefined, isFollowed = false): boolean | undefined {
  if (node?.type === "this") return noted(walk, "this");
  const cast = node?.field("function");
  if (cast?.type === "template_function" && cast.field("name")?.text.endsWith("_cast"))
    return isConstant(cast.field("arguments")?.firstChild);
  if (node?.type === "parenthesized_expression" && node.firstChild?.field("operator")?.type === "*" && !isFollowed)
    return node.firstChild.type === "pointer_expression"
      ? isConstantValue(walk, node.firstChild.firstChild, true)
      : undefined;
  if (node?.type !== "identifier") return undefined;
  if (walk.local(node.text)) return noted(walk, isFollowed ? `*${node.text}` : node.text);
  // A field is as constant as its object, but what it points to is not.
  return isFollowed ? undefined : noted(walk, "this");
}

function noted(walk: Walk, name: string): boolean | undefined {
  const mark = walk.local(`const ${name}`);
  return mark && mark === NULL;
}
