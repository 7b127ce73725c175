import type { Declaration } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { stringValue } from "./syntax";

/** Keeps the `"use server"` or the like that a module or a function's body opens with. */
export function noteDirective(declaration: Declaration, { firstChild: first }: SyntaxNode): void {
  const isString = first?.type === "expression_statement" && first.firstChild?.type === "string";
  const text = isString ? stringValue(first.firstChild) : undefined;
  if (text?.startsWith("use ") && text !== "use strict") declaration.directive = text;
}
