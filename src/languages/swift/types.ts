import { ANY_TYPE } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { libraryType } from "../support/values";
import type { TypeParameter } from "../support/walk/definitions";
import { ARRAY, type Parameter } from "../support/walk/functions";
import { childrenOfType, nameOf, type Walk } from "../support/walk/walk";

/** An optional has the type of what it holds. */
export function readType(walk: Walk, node: SyntaxNode): TypeExpr {
  const parts = (): TypeExpr[] => walk.types(typesIn(node)) ?? [];
  switch (node.type) {
    case "user_type": {
      const names = childrenOfType(node, "type_identifier");
      if (node.text === "Self" && walk.receiver) return { is: "self", class: walk.receiver.index };
      if (names.length > 1 && names.at(-1)!.text === "Type")
        return { is: "class", of: walk.namedType(names.slice(0, -1)) };
      return walk.namedType(names, walk.types(node.child("type_arguments")?.children));
    }
    case "array_type":
      return libraryType(ARRAY, ...parts());
    case "dictionary_type":
      return libraryType("Dictionary", ...parts());
    case "protocol_composition_type":
      return { is: "union", of: parts() };
    case "tuple_type":
      return node.children.length === 1
        ? (walk.type(node.firstChild) ?? ANY_TYPE)
        : { is: "tuple", of: walk.types(node.children) ?? [] };
    case "function_type":
      return {
        is: "function",
        parameters: walk.types(node.field("params")?.children) ?? [],
        returns: walk.type(typesIn(node).at(-1)) ?? ANY_TYPE,
      };
    default:
      return walk.type(typesIn(node)[0]) ?? ANY_TYPE;
  }
}

export function typesIn(node: SyntaxNode | undefined): SyntaxNode[] {
  return node?.children.filter(({ type }) => type.endsWith("_type") && type !== "lambda_function_type") ?? [];
}

export function typeParametersOf(node: SyntaxNode): TypeParameter[] {
  const constraints = node.child("type_constraints")?.children.flatMap(({ children }) => children) ?? [];
  return childrenOfType(node.child("type_parameters"), "type_parameter").map((each) => {
    const at = each.child("type_identifier");
    return {
      at,
      bounds: [each, ...constraints.filter(({ firstChild }) => firstChild?.text === at?.text)].flatMap(typesIn),
    };
  });
}

/** Callers know a parameter by its label, and the body by its name. */
export function parametersIn(walk: Walk, node: SyntaxNode | undefined): Parameter[] {
  return childrenOfType(node, "parameter", "lambda_parameter").map((each) => {
    const names = childrenOfType(each, "simple_identifier");
    const [label, at] = [names[0] ? nameOf(names[0]) : "_", names.at(-1)];
    const isLabelled =
      label !== "_" && each.type === "parameter" && (node!.type !== "subscript_declaration" || names.length > 1);
    return {
      at,
      name: isLabelled ? label : "",
      type: typesIn(each)[0],
      defaultValue: each.next?.type === "=" ? each.next.next : undefined,
      isRepeated: each.text.endsWith("..."),
      facts: isLabelled ? { namedOnly: true } : undefined,
      bind: (value: Expr) => at && walk.bindLocal(nameOf(at), value),
    };
  });
}

export function has(node: SyntaxNode, ...modifiers: string[]): boolean {
  const written = [...(node.child("modifiers")?.children ?? []), ...node.allChildren.slice(0, 2)];
  return written.some((each) => each.end - each.start < 20 && modifiers.includes(each.text));
}
