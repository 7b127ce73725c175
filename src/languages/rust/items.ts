import { ANY_TYPE, ref } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { libraryType } from "../support/values";
import { declareHidden, defineAlias, defineExtension, defineType, defineVariable } from "../support/walk/definitions";
import { defineFunction, type Parameter } from "../support/walk/functions";
import { skip } from "../support/walk/uses";
import { childrenOfType, type Handler, type Walk } from "../support/walk/walk";
import { attributesOf } from "./imports";
import { partsOf } from "./paths";
import { bindPattern } from "./patterns";
import { associated, boundsIn, typeParametersOf } from "./types";

export const ITEMS: Record<string, Handler> = {
  "attribute_item inner_attribute_item associated_type lifetime label": skip,
  "struct_item union_item enum_item trait_item": type,
  impl_item: impl,
  "function_item function_signature_item": (walk, node) => func(walk, node),
  "const_item static_item"(walk, node) {
    const [at, value, type] = [node.field("name"), node.field("value"), walk.type(node.field("type"))];
    if (at)
      defineVariable(walk, {
        at,
        nodes: [node],
        body: value,
        isStatic: true,
        type,
        value: value && (() => walk.visit(value)),
      });
  },
  type_item(walk, node) {
    const at = node.field("name");
    if (at) defineAlias(walk, at, typeParametersOf(node), () => walk.type(node.field("type")));
  },
};

export function parametersIn(walk: Walk, list: SyntaxNode | undefined): Parameter[] {
  const written = (list?.allChildren ?? []).filter(({ type }) => /^(?:parameter|identifier|_|\w+_pattern)$/.test(type));
  return written
    .filter((each) => !isReceiver(each))
    .map((each) => {
      const pattern = each.type === "parameter" ? each.field("pattern") : each;
      const type = each.type === "parameter" ? each.field("type") : undefined;
      if (pattern?.type === "identifier") return { at: pattern, type };
      return { at: undefined, type, bind: (value: Expr) => bindPattern(walk, pattern, value) };
    });
}

function isReceiver(parameter: SyntaxNode): boolean {
  return parameter.type === "self_parameter" || parameter.field("pattern")?.type === "self";
}

function type(walk: Walk, node: SyntaxNode): void {
  const [at, body] = [node.field("name"), node.field("body")];
  if (!at) return;
  const isTrait = node.type === "trait_item";
  defineType(walk, {
    kind: isTrait ? "interface" : "class",
    at,
    nodes: [node],
    body,
    typeParameters: typeParametersOf(node),
    supertypes: () => boundsIn(node.field("bounds")).map((each) => walk.type(each)),
    members() {
      if (!isTrait) return data(walk, body, true);
      for (const each of childrenOfType(body, "associated_type")) {
        const [name, type] = [each.field("name")?.text ?? "", walk.type(boundsIn(each.field("bounds"))[0])];
        walk.names.bind(
          associated(name),
          ref(walk.builder.declare({ kind: "typeParameter", name, local: true, type })),
        );
      }
      walk.visit(body);
    },
  });
}

/** A variant is a subtype of its enum, with fields of its own. */
function data(walk: Walk, body: SyntaxNode | undefined, isShown: boolean): void {
  body?.fields("type").forEach((each, position) => declareHidden(walk, `${position}`, walk.type(each)));
  for (const field of childrenOfType(body, "field_declaration")) {
    const [at, type] = [field.field("name"), walk.type(field.field("type"))];
    if (at && isShown) defineVariable(walk, { at, nodes: [field], type });
    else if (at) declareHidden(walk, at.text, type);
  }
  const { receiver } = walk;
  const whole = walk.ownType();
  for (const variant of childrenOfType(body, "enum_variant")) {
    const members = (): void => {
      // `Self` in a variant's fields is the enum.
      walk.receiver = receiver;
      data(walk, variant.field("body"), false);
    };
    defineType(walk, {
      kind: "class",
      isHidden: true,
      at: variant.field("name") ?? variant,
      nodes: [variant],
      supertypes: () => [whole],
      members,
    });
  }
}

function impl(walk: Walk, node: SyntaxNode): void {
  const [trait, target, body] = [node.field("trait"), node.field("type"), node.field("body")];
  const plain = target?.type === "reference_type" ? target.field("type") : target;
  const traitName = partsOf(trait).at(-1)?.text;
  const aliases = childrenOfType(body, "type_item");
  const alias = (name: string): TypeExpr =>
    walk.type(aliases.find((each) => each.field("name")?.text === name)?.field("type")) ?? ANY_TYPE;
  const supertype = (): TypeExpr | undefined => {
    if (traitName === "Deref") return alias("Target");
    if (traitName === "Iterator") return libraryType(traitName, alias("Item"));
    return walk.type(trait);
  };
  defineExtension(walk, {
    name: (partsOf(plain?.field("trait") ?? plain).at(-1)?.text ?? "").replace(/\s+/g, ""),
    typeParameters: typeParametersOf(node),
    facts: trait && { outranked: true },
    type: () => walk.type(target),
    supertypes: () => [supertype()],
    members() {
      for (const each of aliases) {
        const [name, type] = [each.field("name")?.text ?? "", walk.type(each.field("type"))];
        walk.names.bind(associated(name), ref(walk.builder.declare({ kind: "typeAlias", name, local: true, type })));
      }
      const distinction = trait?.text.replace(/\w+::|\s+/g, "");
      for (const each of body?.children ?? []) {
        if (each.type === "function_item") walk.visitWith(() => func(walk, each, distinction), each);
        else if (each.type !== "type_item") walk.visit(each);
      }
    },
  });
}

function func(walk: Walk, node: SyntaxNode, distinction?: string): void {
  const [at, body, list] = [node.field("name"), node.field("body"), node.field("parameters")];
  if (!at) return;
  const holder = walk.builder.at(walk.container.index).kind;
  const attributes = attributesOf(node);
  defineFunction(walk, {
    at,
    nodes: [...attributes, node],
    signature: node.tree.source.slice(node.start, body?.start ?? node.end).replace(/[\s;]+$/, ""),
    distinctions: [distinction ?? ""],
    isStatic: !list?.children.some(isReceiver),
    isTest: attributes.some(({ text }) => /^#\[(?:\w+::)*(?:test|rstest|bench|quickcheck)\b/.test(text)),
    facts: { final: holder === "interface" ? undefined : true },
    typeParameters: typeParametersOf(node),
    parameters: parametersIn(walk, list),
    returns: () => walk.type(node.field("return_type")) ?? { is: "external" },
    run: body || holder !== "interface" ? (position) => walk.visit(body, position) : undefined,
  });
}
