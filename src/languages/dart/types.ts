/** The grammar has no node for a type: its name and its arguments are siblings. */
import { ANY_TYPE, EXTERNAL_TYPE } from "../../model/expressions";
import type { TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import type { TypeParameter } from "../support/walk/definitions";
import type { Parameter } from "../support/walk/functions";
import { childrenOfType, type Walk } from "../support/walk/walk";

/** The types that are spelled among the nodes, in order. */
export function typesIn(walk: Walk, nodes: readonly SyntaxNode[] = []): TypeExpr[] {
  return nodes.flatMap((node): TypeExpr[] => {
    if (node.type === "void_type" || node.type === "record_type") return [EXTERNAL_TYPE];
    const isQualifier = node.next?.type === "." && node.next.next?.type === "type_identifier";
    if ((node.type !== "function_type" && node.type !== "type_identifier") || isQualifier || !walk.builder.enter(node))
      return [];
    const type = node.type === "function_type" ? functionType(walk, node) : namedType(walk, node);
    walk.builder.leave();
    return [type];
  });
}

export function typeIn(walk: Walk, nodes: readonly SyntaxNode[] | undefined): TypeExpr | undefined {
  const [type] = typesIn(walk, nodes);
  return type?.is === "any" ? undefined : type;
}

export function typeParametersOf(node: SyntaxNode): TypeParameter[] {
  return childrenOfType(node.child("type_parameters"), "type_parameter").map((each) => ({
    at: each.child("type_identifier"),
    bounds: childrenOfType(each, "type_bound"),
  }));
}

export function parametersIn(walk: Walk, list: SyntaxNode | undefined): Parameter[] {
  const optional = list?.child("optional_formal_parameters");
  return [...childrenOfType(list, "formal_parameter"), ...childrenOfType(optional, "formal_parameter")].map((each) => {
    const passedOn = each.child("constructor_param") ?? each.child("super_formal_parameter");
    const at = (passedOn ?? each).child("identifier");
    const readType = (): TypeExpr | undefined => {
      if (passedOn && at) return { is: "typeOf", of: { op: "member", of: walk.self("self"), name: at.text } };
      const type = typeIn(walk, each.children);
      return each.child("formal_parameter_list") ? { is: "function", parameters: [], returns: type ?? ANY_TYPE } : type;
    };
    const isOptional = each.parent!.row === optional?.row;
    return { at, readType, facts: isOptional ? { optional: true, namedOnly: optional.child("{") && true } : undefined };
  });
}

function namedType(walk: Walk, name: SyntaxNode): TypeExpr {
  if (name.text === "dynamic" || name.text === "Function") return ANY_TYPE;
  const qualifier = name.previous?.type === "." ? name.previous.previous : undefined;
  const args = name.next?.type === "type_arguments" ? typesIn(walk, name.next.children) : undefined;
  return walk.namedType(qualifier ? [qualifier, name] : [name], args);
}

function functionType(walk: Walk, node: SyntaxNode): TypeExpr {
  const listed = childrenOfType(node.child("parameter_type_list"), "normal_parameter_type");
  const parameters = listed.map((each) => typeIn(walk, (each.child("typed_identifier") ?? each).children) ?? ANY_TYPE);
  return { is: "function", parameters, returns: typeIn(walk, node.children) ?? ANY_TYPE };
}
