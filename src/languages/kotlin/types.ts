import { ANY_TYPE } from "../../model/expressions";
import type { TypeExpr } from "../../model/facts";
import { primitiveNamed } from "../jvm/family";
import type { SyntaxNode } from "../support/syntax-tree";
import { libraryType } from "../support/values";
import type { TypeParameter } from "../support/walk/definitions";
import type { Parameter } from "../support/walk/functions";
import { childrenOfType, type Walk } from "../support/walk/walk";

export function readType(walk: Walk, node: SyntaxNode): TypeExpr {
  if (node.type === "user_type") {
    const parts = childrenOfType(node, "identifier");
    return primitiveNamed(node.text) ?? walk.namedType(parts, walk.types(node.child("type_arguments")?.children));
  }
  if (node.text === "*") return libraryType("Object");
  if (node.type !== "function_type") return walk.type(typesIn(node)[0]) ?? ANY_TYPE;
  const parameters = walk.types(node.child("function_type_parameters")?.children) ?? [];
  const receiver = node.child(".") && walk.type(node.firstChild);
  return { is: "function", parameters, returns: walk.type(node.children.at(-1)) ?? ANY_TYPE, receiver };
}

export function typesIn(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter(({ type }) => type.endsWith("_type")) ?? [];
}

export function typeParametersOf(node: SyntaxNode): TypeParameter[] {
  const constraints = node.child("type_constraints")?.children ?? [];
  return childrenOfType(node.child("type_parameters"), "type_parameter").map((each) => {
    const at = each.child("identifier");
    return {
      at,
      bounds: [each, ...constraints.filter(({ firstChild }) => firstChild?.text === at?.text)].flatMap(typesIn),
    };
  });
}

/** A default value and `vararg` stand inside a class's parameter, and beside a function's. */
export function parametersIn(list: SyntaxNode | undefined): Parameter[] {
  return childrenOfType(list, "parameter", "class_parameter", "variable_declaration").map((each) => ({
    at: each.child("identifier"),
    type: typesIn(each)[0],
    defaultValue: (each.child("=") ?? (each.next?.type === "=" ? each.next : undefined))?.next,
    isRepeated: /\bvararg\b/.test((each.child("modifiers") ?? each.previous)?.text ?? ""),
  }));
}

export function has(node: SyntaxNode, ...modifiers: string[]): boolean {
  return node.child("modifiers")?.children.some(({ text }) => modifiers.includes(text)) === true;
}
