/** `out var x` has the type of its parameter. A method with no symbol returns that type, beside the one that is called. */
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { childrenOfType, type Walk } from "../support/walk/walk";

function giverName(method: string, position: number): string {
  return `${method} out ${position}`;
}

/** @param skipped how many of the written parameters the declaration lacks */
export function declareOutGivers(walk: Walk, index: number, list: SyntaxNode | undefined, skipped = 0): void {
  const { builder } = walk;
  const { name, parent, local, receiver, parameters = [], typeParameters } = builder.at(index);
  childrenOfType(list, "parameter")
    .slice(skipped)
    .forEach((written, position) => {
      const parameter = parameters[position];
      if (parameter === undefined || !written.allChildren.some(({ text }) => text === "out")) return;
      const { type } = builder.at(parameter);
      const giver = { name: giverName(name, position), type, receiver, parameters, typeParameters };
      if (local) walk.declare({ kind: "function", final: true, ...giver });
      else builder.declare({ kind: "function", final: true, ...giver }, parent);
    });
}

/** Gives each `out var` of the call its value. `named` is what a method of that name would be at this call. */
export function bindOutVariables(
  walk: Walk,
  call: Expr,
  list: SyntaxNode | undefined,
  named: (name: string) => Expr,
): void {
  if (call.op !== "result") return;
  const { name = "", args, typeArgs } = walk.builder.siteAt(call.site);
  childrenOfType(list, "argument").forEach((argument, position) => {
    const declared = argument.child("declaration_expression");
    if (declared?.field("type")?.text !== "var") return;
    const giver = giverName(name, position);
    const value = walk.builder.call("implicit", named(giver), declared, { name: giver, args, typeArgs });
    walk.declareLocal(declared.field("name"), undefined, value);
  });
}
