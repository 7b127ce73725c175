import { ref } from "../../model/expressions";
import type { TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { walkDecorators } from "./calls";
import { destructure } from "./patterns";
import { annotation } from "./types";
import { typed } from "./values";
import type { Walk } from "./walk";

const PROPERTY_MODIFIERS = ["accessibility_modifier", "readonly", "override_modifier"];

/** An argument for such a parameter may be left out. */
function takesVoid(type: SyntaxNode | undefined): boolean {
  return type?.type === "union_type"
    ? type.children.some(takesVoid)
    : type?.type === "predefined_type" && type.text === "void";
}

/** Declares and binds a function's parameters. An annotated `this` becomes the receiver instead. */
export function declareParameters(walk: Walk, owner: SyntaxNode, docTypes?: ReadonlyMap<string, TypeExpr>): number[] {
  const single = owner.field("parameter");
  const parameters: number[] = [];
  for (const node of single ? [single] : (owner.field("parameters")?.children ?? [])) {
    const isTypeScript = node.type.endsWith("_parameter");
    const hasDefault = node.type === "assignment_pattern";
    const pattern = isTypeScript ? node.field("pattern") : hasDefault ? node.field("left") : node;
    if (!pattern || node.type === "ERROR") continue;
    const isRest = pattern.type === "rest_pattern";
    const target = (isRest && pattern.firstChild) || pattern;
    const name = target.type === "identifier" ? target.text : "";
    const type = isTypeScript ? annotation(walk, node) : docTypes?.get(name);
    if (pattern.type === "this") {
      if (type && type.is !== "any" && type.is !== "self") walk.receiver = { value: typed(type) };
      continue;
    }
    const initial = isTypeScript ? node.field("value") : hasDefault ? node.field("right") : undefined;
    const index = walk.builder.declare({
      kind: "parameter",
      name,
      type,
      values: initial && [walk.visit(initial, { expected: type })],
      rest: isRest ? "positional" : undefined,
      optional:
        initial || node.type === "optional_parameter" || takesVoid(node.field("type")?.firstChild) ? true : undefined,
    });
    parameters.push(index);
    if (name) walk.names.bindParameter(index);
    else {
      destructure(walk, target, ref(index), ({ text }, value) => {
        walk.names.bindLocal(text);
        walk.names.assign(text, value);
      });
    }
    if (!isTypeScript || node.start === pattern.start) continue;
    walk.builder.annotate(index, walkDecorators(walk, node));
    if (walk.receiver.class !== undefined && PROPERTY_MODIFIERS.some((modifier) => node.child(modifier))) {
      walk.builder.assignField(walk.receiver.class, name, ref(index), type, target);
    }
  }
  return parameters;
}
