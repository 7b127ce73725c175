import { ANY_TYPE, EXTERNAL_TYPE, NULL_TYPE } from "../../model/expressions";
import type { TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { libraryType } from "../support/values";
import type { TypeParameter } from "../support/walk/definitions";
import { ARRAY, type Parameter, parameterType } from "../support/walk/functions";
import { setOf, type Walk } from "../support/walk/walk";

const BUILT_IN = setOf(`bool byte rune string error uintptr float32 float64 complex64 complex128
  int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64`);

/** A type's name is read as an expression where the grammar cannot tell, as in `new(T)` and `(*T)(x)`. */
export function readType(walk: Walk, node: SyntaxNode): TypeExpr {
  const inner = (field: string): TypeExpr => walk.type(node.field(field)) ?? ANY_TYPE;
  switch (node.type) {
    case "identifier":
    case "type_identifier":
      return BUILT_IN.has(node.text) ? EXTERNAL_TYPE : node.text === "any" ? ANY_TYPE : walk.namedType([node]);
    case "qualified_type":
    case "selector_expression":
      return walk.namedType(node.children);
    case "generic_type": {
      const base = inner("type");
      return base.is === "named" ? { ...base, args: walk.types(node.field("type_arguments")?.children) } : base;
    }
    case "pointer_type":
    case "parenthesized_type":
    case "parenthesized_expression":
    case "unary_expression":
    case "negated_type":
      return walk.type(node.firstChild) ?? ANY_TYPE;
    case "type_elem":
    case "type_constraint":
      return node.children.length > 1
        ? { is: "union", of: walk.types(node.children)! }
        : (walk.type(node.firstChild) ?? ANY_TYPE);
    case "slice_type":
    case "array_type":
    case "implicit_length_array_type":
      return libraryType(ARRAY, inner("element"));
    case "map_type":
      return libraryType("Map", inner("key"), inner("value"));
    case "channel_type":
      return libraryType("Channel", inner("value"));
    case "function_type":
      return {
        is: "function",
        parameters: typesIn(walk, node.field("parameters")),
        returns: resultOf(walk, node) ?? NULL_TYPE,
      };
    case "struct_type":
    case "interface_type":
      return node.text.endsWith("{}") ? ANY_TYPE : { is: "named", name: walk.visit(node) };
    default:
      return ANY_TYPE;
  }
}

export function parametersIn(list: SyntaxNode | undefined): Parameter[] {
  return (list?.children ?? []).flatMap((each) => {
    const names = each.fields("name");
    const shared = { type: each.field("type"), isRepeated: each.type === "variadic_parameter_declaration" };
    return (names.length > 0 ? names : [undefined]).map((at) => ({ at, ...shared }));
  });
}

/** Several results are a tuple. */
export function resultOf(walk: Walk, signature: SyntaxNode): TypeExpr | undefined {
  const result = signature.field("result");
  if (result?.type !== "parameter_list") return walk.type(result);
  const types = typesIn(walk, result);
  return types.length > 1 ? { is: "tuple", of: types } : types[0];
}

export function typeParametersOf(node: SyntaxNode): TypeParameter[] {
  return (node.field("type_parameters")?.children ?? []).flatMap((each) =>
    each.fields("name").map((at) => ({ at, bounds: each.fields("type") })),
  );
}

/** The name in `*pkg.T[A]`. */
export function baseName(type: SyntaxNode | undefined): SyntaxNode | undefined {
  while (type && type.type !== "type_identifier") type = type.field("name") ?? type.firstChild;
  return type;
}

function typesIn(walk: Walk, list: SyntaxNode | undefined): TypeExpr[] {
  return parametersIn(list).map((each) => parameterType(walk, each) ?? ANY_TYPE);
}
