import { EXTERNAL_TYPE, NULL } from "../../model/expressions";
import type { Declaration, Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { annotation, libraryType } from "./annotations";
import type { Walk } from "./walk";

export type Parameter = Omit<Declaration, "parent">;

/** Reads a parameter list. Its defaults and annotations are code of whatever holds the function. */
export function readParameters(walk: Walk, list: SyntaxNode | undefined): Parameter[] {
  const parameters: Parameter[] = [];
  let afterStar = false;
  for (const node of list?.children ?? []) {
    const pattern = node.type === "typed_parameter" ? node.firstChild : (node.field("name") ?? node);
    const rest =
      pattern?.type === "list_splat_pattern"
        ? "positional"
        : pattern?.type === "dictionary_splat_pattern"
          ? "named"
          : undefined;
    const name = rest ? pattern!.firstChild : pattern;
    if (name?.type === "identifier") {
      const parameter: Parameter = { kind: "parameter", name: name.text };
      const calls: Expr[] = [];
      const type = annotation(walk, node.field("type"), calls);
      if (calls.length > 0) parameter.annotations = calls;
      const fallback = node.field("value");
      const value = fallback ? walk.uncounted(() => walk.visit(fallback)) : NULL;
      if (type) parameter.type = rest ? gathered(rest, type) : type;
      if (value !== NULL) parameter.values = [value];
      if (fallback) parameter.optional = true;
      if (rest) parameter.rest = rest;
      else if (afterStar) parameter.namedOnly = true;
      parameters.push(parameter);
    }
    if (node.type === "positional_separator") for (const before of parameters) before.positionOnly = true;
    afterStar ||= rest === "positional" || node.type === "keyword_separator";
  }
  return parameters;
}

/** The annotation of `*args` or `**options` describes one argument, while the name holds them all. */
function gathered(rest: "positional" | "named", type: TypeExpr): TypeExpr {
  return rest === "positional" ? libraryType("tuple", type) : libraryType("dict", EXTERNAL_TYPE, type);
}

/** Declares the parameters of the function being walked. */
export function declareParameters(walk: Walk, parameters: Parameter[]): void {
  walk.owner.parameters = parameters.map((parameter) => {
    const declaration = walk.builder.declare(parameter);
    walk.names.bindParameter(declaration);
    return declaration;
  });
}
