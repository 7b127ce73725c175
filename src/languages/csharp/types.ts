import { ANY_TYPE } from "../../model/expressions";
import type { TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { libraryType } from "../support/values";
import type { TypeParameter } from "../support/walk/definitions";
import { ARRAY, type Parameter } from "../support/walk/functions";
import { primitiveType } from "../support/walk/uses";
import { childrenOfType, MAX_NAME_PARTS, type Walk } from "../support/walk/walk";

export function readType(walk: Walk, node: SyntaxNode): TypeExpr {
  const inner = (): TypeExpr => walk.type(node.field("type") ?? node.firstChild) ?? ANY_TYPE;
  switch (node.type) {
    case "predefined_type":
      return node.text === "object" ? libraryType("Object") : primitiveType(node.text);
    case "nullable_type":
    case "ref_type":
    case "scoped_type":
    case "pointer_type":
    case "tuple_element":
    case "primary_constructor_base_type":
      return inner();
    case "array_type":
      return libraryType(ARRAY, inner());
    case "tuple_type":
      return { is: "tuple", of: walk.types(node.children) ?? [] };
    default: {
      const parts = nameParts(node);
      const [last, args] = [
        parts.at(-1)?.text,
        typeArgumentsOf(walk, node.type === "qualified_name" ? node.field("name") : node),
      ];
      if (last === "Func" && args) return { is: "function", parameters: args.slice(0, -1), returns: args.at(-1)! };
      if (last === "Action" || last === "Predicate")
        return { is: "function", parameters: args ?? [], returns: primitiveType(last === "Action" ? "void" : "bool") };
      return last === "dynamic" ? ANY_TYPE : walk.namedType(parts, args);
    }
  }
}

/** The names in `A.B<T>.C`. */
export function nameParts(node: SyntaxNode | undefined): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (; node && parts.length <= MAX_NAME_PARTS; node = node.field("qualifier")) {
    const last = node.type.endsWith("qualified_name") ? node.field("name") : node;
    const name = last?.type === "generic_name" ? last.firstChild : last;
    if (name?.type === "identifier") parts.unshift(name);
  }
  return parts;
}

export function typeArgumentsOf(walk: Walk, name: SyntaxNode | undefined): TypeExpr[] | undefined {
  return walk.types(name?.child("type_argument_list")?.children);
}

export function typeParametersOf(node: SyntaxNode): TypeParameter[] {
  const clauses = childrenOfType(node, "type_parameter_constraints_clause");
  return childrenOfType(node.child("type_parameter_list"), "type_parameter").map((each) => {
    const at = each.field("name");
    const constraints = clauses.find((clause) => clause.firstChild?.text === at?.text)?.children ?? [];
    const bounds = constraints.flatMap((constraint) => constraint.fields("type"));
    return { at, bounds: bounds.filter(({ text }) => text !== "notnull" && text !== "unmanaged") };
  });
}

export function parametersIn(list: SyntaxNode | undefined): Parameter[] {
  if (list?.type === "implicit_parameter") return [{ at: list }];
  const plain = childrenOfType(list, "parameter").map((each): Parameter => ({
    at: each.field("name"),
    type: each.field("type"),
    defaultValue: each.child("=")?.next,
  }));
  // The grammar leaves the parts of `params T[] name` directly in the list.
  const gathering = list?.field("name");
  return gathering ? [...plain, { at: gathering, type: list?.field("type"), facts: { rest: "positional" } }] : plain;
}

export function has(node: SyntaxNode, modifier: string): boolean {
  return childrenOfType(node, "modifier").some(({ text }) => text === modifier);
}
