import { ANY_TYPE } from "../../model/expressions";
import type { TypeExpr } from "../../model/facts";
import { primitiveNamed } from "../jvm/family";
import type { SyntaxNode } from "../support/syntax-tree";
import type { TypeParameter } from "../support/walk/definitions";
import type { Parameter } from "../support/walk/functions";
import { childrenOfType, MAX_NAME_PARTS, type Walk } from "../support/walk/walk";

export function readType(walk: Walk, node: SyntaxNode): TypeExpr {
  switch (node.type) {
    case "type_identifier":
    case "stable_type_identifier":
      return primitiveNamed(node.text) ?? walk.namedType(nameParts(node));
    case "generic_type":
      return walk.namedType(nameParts(node.field("type")), walk.types(node.field("type_arguments")?.children));
    case "lazy_parameter_type":
    case "repeated_parameter_type":
    case "annotated_type":
    case "compound_type":
      return walk.type(node.firstChild) ?? ANY_TYPE;
    case "tuple_type":
      return node.children.length === 1
        ? (walk.type(node.firstChild) ?? ANY_TYPE)
        : { is: "tuple", of: walk.types(node.children) ?? [] };
    case "function_type":
      return {
        is: "function",
        parameters: walk.types(node.field("parameter_types")?.children) ?? [],
        returns: walk.type(node.field("return_type")) ?? ANY_TYPE,
      };
    case "singleton_type":
      return node.text === "this.type" && walk.receiver ? { is: "self", class: walk.receiver.index } : ANY_TYPE;
    default:
      return ANY_TYPE;
  }
}

export function nameParts(node: SyntaxNode | undefined): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  for (; node && parts.length <= MAX_NAME_PARTS; node = node.firstChild) {
    if (node.type.startsWith("stable_")) parts.unshift(...node.children.slice(-1));
    else if (node.type.endsWith("identifier")) parts.unshift(node);
  }
  return parts;
}

export function typeParametersOf(node: SyntaxNode): TypeParameter[] {
  return (node.child("type_parameters")?.children ?? []).flatMap((each) => {
    const at =
      each.fieldName === "name" ? each : each.type.endsWith("variant_type_parameter") ? each.field("name") : undefined;
    return at ? [{ at, bounds: at.next?.type === "upper_bound" ? at.next.fields("type") : [] }] : [];
  });
}

/** All the lists of a definition, as one. Those after the first may be left out, or be supplied by the compiler. */
export function parametersOf(node: SyntaxNode): Parameter[] {
  return childrenOfType(node, "parameters", "class_parameters").flatMap((list, place) =>
    list.children.map((each) => ({
      at: each.field("name"),
      type: each.field("type"),
      defaultValue: each.field("default_value"),
      isRepeated: each.field("type")?.type === "repeated_parameter_type",
      facts: place > 0 || isImplicit(list) ? { optional: true as const } : undefined,
    })),
  );
}

export function isImplicit(list: SyntaxNode): boolean {
  return (list.child("implicit") ?? list.child("using")) !== undefined;
}
