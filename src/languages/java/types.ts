import { ANY_TYPE } from "../../model/expressions";
import type { TypeExpr } from "../../model/facts";
import type { TypeParameter } from "../support/walk/definitions";
import { ARRAY } from "../support/walk/functions";
import { primitiveType } from "../support/walk/uses";
import { childrenOfType, type Walk, MAX_NAME_PARTS } from "../support/walk/walk";
import type { SyntaxNode } from "../support/syntax-tree";
import { libraryType } from "../support/values";

export function readType(walk: Walk, node: SyntaxNode): TypeExpr {
  switch (node.type) {
    case "integral_type":
    case "floating_point_type":
    case "boolean_type":
    case "void_type":
      return primitiveType(node.text);
    case "identifier":
    case "type_identifier":
      return node.text === "var" ? ANY_TYPE : walk.namedType([node]);
    case "scoped_identifier":
    case "scoped_type_identifier":
      return walk.namedType(nameParts(node));
    case "generic_type":
      return walk.namedType(nameParts(node), walk.types(node.child("type_arguments")?.children));
    case "array_type":
      return arrayOf(walk.type(node.field("element")), node.fields("dimensions")) ?? ANY_TYPE;
    case "annotated_type":
      return walk.type(node.children.at(-1)) ?? ANY_TYPE;
    case "wildcard":
      return walk.type(node.children.findLast(({ type }) => type.includes("type"))) ?? libraryType("Object");
    case "catch_type":
      return { is: "union", of: walk.types(node.children) ?? [] };
    default:
      return ANY_TYPE;
  }
}

/** The names of `a.b.C<T>.D`, in order. */
export function nameParts(node: SyntaxNode | undefined): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (; node && parts.length <= MAX_NAME_PARTS; node = node.firstChild) {
    if (node.type.startsWith("scoped_")) parts.push(...node.children.slice(-1));
    else if (node.type.endsWith("identifier")) parts.push(node);
  }
  return parts.reverse();
}

/** The type with one array around it for each pair of brackets. */
export function arrayOf(type: TypeExpr | undefined, dimensions: readonly SyntaxNode[]): TypeExpr | undefined {
  const brackets = dimensions.flatMap((each) => each.allChildren).filter((each) => each.type === "[");
  return brackets.slice(0, MAX_NAME_PARTS).reduce((inner) => libraryType(ARRAY, inner ?? ANY_TYPE), type);
}

export function typeParametersOf(node: SyntaxNode): TypeParameter[] {
  return childrenOfType(node.child("type_parameters"), "type_parameter").map((each) => ({
    at: each.child("type_identifier"),
    bounds: each.child("type_bound")?.children,
  }));
}
