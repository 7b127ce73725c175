/** Which receivers are constants, which chooses between `begin()` and `begin() const`. */
import { NULL, UNKNOWN } from "../../model/expressions";
import type { SyntaxNode } from "../support/syntax-tree";
import { childrenOfType, type Walk } from "../support/walk/walk";

export function isConstant(node: SyntaxNode | undefined): boolean {
  return childrenOfType(node, "type_qualifier").some(({ text }) => text === "const");
}

/** Says so of a local, a parameter or `this`. */
export function noteConstness(walk: Walk, name: string, constant: boolean): void {
  walk.bindLocal(`const ${name}`, constant ? NULL : UNKNOWN);
}

/** Undefined where the code at hand does not tell. */
export function isCalledOnConstant(walk: Walk, callee: SyntaxNode): boolean | undefined {
  const noted = (name: string): boolean | undefined => {
    const mark = walk.local(`const ${name}`);
    return mark && mark === NULL;
  };
  const receiver = callee.field("argument");
  if (callee.type === "identifier" || receiver?.type === "this") return noted("this");
  if (receiver?.type !== "identifier") return undefined;
  if (walk.local(receiver.text)) return noted(receiver.text);
  // A field is as constant as its object, but what it points to is not.
  return callee.field("operator")?.type === "." ? noted("this") : undefined;
}
