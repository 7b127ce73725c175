/** Interfaces, object types, aliases and enums. */
import { ANY_TYPE, EXTERNAL, EXTERNAL_TYPE, ref } from "../../model/expressions";
import type { Declaration, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { docOf } from "./docs";
import { defineFunction, withOverloads } from "./functions";
import { header, propertyName, wholeStatement } from "./syntax";
import { TRAITS } from "./traits";
import { mentionTypesIn } from "./type-mentions";
import { annotation, declareTypeParameter, declareTypeParameters, readType } from "./types";
import { type Naming, receiverOf, type Walk } from "./walk";

export function defineInterface(walk: Walk, node: SyntaxNode): void {
  const body = node.field("body");
  defineType(walk, node, "interface", header(node, body), (declaration, index) => {
    declaration.structural = true;
    walk.withReceiver(receiverOf(index), () => {
      declaration.supertypes = node.child("extends_type_clause")?.children.map((type) => readType(walk, type));
      if (body) defineTypeMembers(walk, body, index, true);
    });
  });
}

export function defineTypeAlias(walk: Walk, node: SyntaxNode): void {
  defineType(walk, node, "typeAlias", node.text.replace(/;$/, ""), (declaration) => {
    declaration.type = annotation(walk, node, "value");
  });
}

/** Its members are numbers and strings, so it is a class that inherits what those have from outside. */
export function defineEnum(walk: Walk, node: SyntaxNode): void {
  const body = node.field("body");
  defineType(walk, node, "class", header(node, body), (declaration, owner) => {
    declaration.supertypes = [EXTERNAL_TYPE];
    declaration.isClosed = true;
    for (const each of body?.children ?? []) {
      const at = each.field("name") ?? each;
      walk.names.within("block", () => walk.visit(each.field("value")));
      const index = walk.builder.declare({ kind: "variable", name: propertyName(at), values: [EXTERNAL] }, owner);
      walk.builder.members.add(index, { at, node: each, holder: body, doc: docOf([each]) });
    }
  });
}

export function objectType(walk: Walk, node: SyntaxNode): TypeExpr {
  const first = node.firstChild;
  // On its own, `{}` is mostly what is left of a type. Elsewhere it stands for anything.
  if (!first && node.parent?.type !== "type_alias_declaration" && node.parent?.type !== "type_annotation")
    return ANY_TYPE;
  const keys = first?.child("mapped_type_clause")?.field("type");
  // A type mapped over the keys of another has that one's members.
  if (keys?.type === "index_type_query") {
    const mapped = readType(walk, keys.firstChild);
    mentionTypesIn(walk, node);
    return mapped;
  }
  if (first?.type === "construct_signature" && node.children.length === 1) {
    mentionTypesIn(walk, first.field("type_parameters"), first.field("parameters"));
    return { is: "class", of: readType(walk, first.field("type")?.firstChild) };
  }
  const index = walk.builder.declare({ kind: "interface", name: "" });
  defineTypeMembers(walk, node, index, false);
  return { is: "named", name: ref(index) };
}

/** Declares the methods that stand for `[key: string]: T`. */
export function defineIndexSignature(walk: Walk, node: SyntaxNode, owner: number): void {
  const type = walk.names.within("block", () => {
    const key = node.child("mapped_type_clause")?.field("name");
    mentionTypesIn(walk, node.child("mapped_type_clause"), node.field("index_type"));
    if (key) declareTypeParameter(walk, key.text);
    return annotation(walk, node);
  });
  const { index, missingMember } = TRAITS.methods;
  for (const name of node.field("index_type")?.text === "number" ? [index] : [index, missingMember]) {
    walk.builder.declare({ kind: "function", name, type, parameters: [], abstract: true }, owner);
  }
}

function defineType(
  walk: Walk,
  node: SyntaxNode,
  kind: Declaration["kind"],
  signature: string,
  fill: (declaration: Declaration, index: number) => void,
): void {
  const at = node.field("name");
  if (!at) return;
  const { builder, names } = walk;
  const index = walk.declare({ kind, name: at.text }, walk.containerOf());
  const nodes = [wholeStatement(node)];
  walk.show(index, { kind: "class", at, nodes, signature, doc: docOf(nodes) });
  walk.bind(at.text, ref(index));
  builder.inside(index, () =>
    names.within("block", () => {
      builder.at(index).typeParameters = declareTypeParameters(walk, node);
      fill(builder.at(index), index);
    }),
  );
}

function defineTypeMembers(walk: Walk, body: SyntaxNode, owner: number, areSymbols: boolean): void {
  for (const { node, overloads } of withOverloads(body.children)) {
    const at = node.field("name") ?? node;
    const addField = (index: number): void =>
      walk.builder.members.add(index, { at, node, holder: body, doc: docOf([node]) });
    if (node.type === "index_signature") defineIndexSignature(walk, node, owner);
    else if (node.type === "property_signature") {
      const type = annotation(walk, node);
      addField(walk.builder.declare({ kind: "variable", name: propertyName(at), type }, owner));
    } else if (node.type.endsWith("_signature")) {
      const isMethod = node.type === "method_signature";
      const name = isMethod ? propertyName(at) : TRAITS.methods.call;
      const kind = isMethod && areSymbols ? "method" : undefined;
      const naming: Naming = { name, at, nodes: [...overloads, node], kind, memberOf: owner };
      const index = defineFunction(walk, node, { naming, receiver: walk.receiver }, overloads);
      if (isMethod && !areSymbols) addField(index);
    }
  }
}
