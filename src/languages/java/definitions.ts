import type { Expr, TypeExpr } from "../../model/facts";
import { isJvmTestFile, isTestAnnotation } from "../jvm/family";
import { addImport } from "../jvm/imports";
import { annotation, constantList } from "../support/walk/constants";
import { defineAnonymous, defineType, defineVariable } from "../support/walk/definitions";
import { ARRAY, CONSTRUCTOR, defineFunction, type Parameter, parameterType } from "../support/walk/functions";
import { docBefore, headerOf } from "../support/walk/symbols";
import { chainConstructor, construct, positional } from "../support/walk/uses";
import { childrenOfType, type Walk, type Handler } from "../support/walk/walk";
import type { SyntaxNode } from "../support/syntax-tree";
import { libraryType } from "../support/values";
import { declareLombokMembers } from "./lombok";
import { arrayOf, nameParts, typeParametersOf } from "./types";

export const DEFINITIONS: Record<string, Handler> = {
  package_declaration(walk, node) {
    walk.builder.at(0).package = pathOf(node).join(".");
    walk.module.doc = walk.path.endsWith("package-info.java") ? docBefore(node) : undefined;
  },
  import_declaration: (walk, node) => addImport(walk, node, pathOf(node), !!node.child("asterisk")),
  "class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration": type,
  "method_declaration annotation_type_element_declaration": method,
  "constructor_declaration compact_constructor_declaration": constructor,
  "field_declaration constant_declaration local_variable_declaration": variables,
  enum_constant: enumConstant,
  explicit_constructor_invocation(walk, node) {
    const at = node.field("constructor") ?? node;
    walk.visit(node.field("object"));
    chainConstructor(walk, at.type === "this" ? "self" : "super", at, positional(node.field("arguments")?.children));
  },
  "annotation marker_annotation"(walk, node) {
    const named = walk.type(node.field("name"));
    const args = (node.field("arguments")?.children ?? []).map((each) =>
      each.type === "element_value_pair"
        ? { node: each.field("value"), name: each.field("key")?.text }
        : { node: each },
    );
    const isOwners = /^(?:class|interface|record|annotation_type|method)_declaration$/.test(
      node.parent?.parent?.type ?? "",
    );
    annotation(walk, named?.is === "named" ? named.name : undefined, node, args, isOwners);
  },
  element_value_array_initializer: constantList,
  module_declaration: () => undefined,
};

export function parametersIn(walk: Walk, list: SyntaxNode | undefined): Parameter[] {
  return childrenOfType(list, "formal_parameter", "spread_parameter").map((each) => {
    const declarator = each.child("variable_declarator");
    const type = each.field("type") ?? each.children.find((child) => child.type !== "modifiers");
    const readType = (): TypeExpr | undefined => arrayOf(walk.type(type), each.fields("dimensions"));
    return { at: (declarator ?? each).field("name"), type, readType, isRepeated: declarator !== undefined };
  });
}

function pathOf(node: SyntaxNode): string[] {
  return nameParts(childrenOfType(node, "scoped_identifier", "identifier")[0]).map(({ text }) => text);
}

function has(node: SyntaxNode, modifier: string): boolean {
  return node.child("modifiers")?.child(modifier) !== undefined;
}

function type(walk: Walk, node: SyntaxNode): void {
  const [at, body] = [node.field("name"), node.field("body")];
  if (!at) return void walk.visitAll(node.children);
  const isEnum = node.type === "enum_declaration";
  const listed = childrenOfType(node, "super_interfaces", "extends_interfaces")[0]?.firstChild?.children ?? [];
  defineType(walk, {
    kind: /^(?:interface|annotation)/.test(node.type) ? "interface" : "class",
    at,
    nodes: [node],
    body,
    typeParameters: typeParametersOf(node),
    supertypes: () => [
      isEnum ? libraryType("Enum", walk.ownType()) : walk.type(node.field("superclass")?.firstChild),
      ...listed.map((each) => walk.type(each)),
    ],
    members() {
      walk.visit(node.child("modifiers"));
      if (node.type === "record_declaration") recordMembers(walk, node, at);
      if (isEnum) enumMembers(walk);
      walk.visit(body);
      declareLombokMembers(walk, node);
    },
  });
}

/** The methods that the compiler writes are library code with a known result. */
function enumMembers(walk: Walk): void {
  for (const [name, returns] of [
    ["values", libraryType(ARRAY, walk.ownType())],
    ["valueOf", walk.ownType()],
  ] as const) {
    const type: TypeExpr = { is: "function", parameters: [], returns };
    walk.declare({ kind: "variable", name, receiver: "class", type, values: [{ op: "external" }] });
  }
}

/** A component is one symbol, its accessor, unless the record spells that out. */
function recordMembers(walk: Walk, node: SyntaxNode, name: SyntaxNode): void {
  const list = node.field("parameters");
  const components = parametersIn(walk, list);
  const members = node.field("body")?.children ?? [];
  const typesOf = (parameters: Parameter[]): string => parameters.map(({ type }) => type?.text).join();
  const takes = (each: SyntaxNode, types: string): boolean =>
    typesOf(parametersIn(walk, each.field("parameters"))) === types;
  const isCanonical = (each: SyntaxNode): boolean =>
    each.type === "compact_constructor_declaration" ||
    (each.type === "constructor_declaration" && takes(each, typesOf(components)));
  if (list && !members.some(isCanonical)) {
    const signature = name.text + list.text;
    defineFunction(walk, { at: name, name: CONSTRUCTOR, nodes: [list], signature, parameters: components, run() {} });
  }
  for (const component of components) {
    const { at } = component;
    if (!at) continue;
    const returns = (): TypeExpr | undefined => parameterType(walk, component);
    walk.declare({ kind: "variable", name: at.text, type: returns() });
    if (members.some((each) => each.field("name")?.text === at.text && takes(each, ""))) continue;
    defineFunction(walk, { at, nodes: [at.parent!], parameters: [], returns, run() {} });
  }
}

function method(walk: Walk, node: SyntaxNode): void {
  const [at, body] = [node.field("name"), node.field("body")];
  if (!at) return;
  const parameters = parametersIn(walk, node.field("parameters"));
  const annotations = childrenOfType(node.child("modifiers"), "annotation", "marker_annotation");
  const isJUnit3Test =
    /^test/.test(at.text) && parameters.length === 0 && has(node, "public") && isJvmTestFile(walk.path);
  const index = defineFunction(walk, {
    at,
    nodes: [node],
    body,
    isStatic: has(node, "static"),
    isTest: isJUnit3Test || annotations.some((each) => isTestAnnotation(each.field("name")?.text ?? "")),
    facts: has(node, "private") || has(node, "final") ? { final: true } : undefined,
    typeParameters: typeParametersOf(node),
    parameters,
    returns: () => arrayOf(walk.type(node.field("type")), node.fields("dimensions")),
    run: body || has(node, "native") ? () => void walk.visit(body) : undefined,
  });
  walkHeader(walk, node, index);
}

function walkHeader(walk: Walk, node: SyntaxNode, index: number): void {
  walk.builder.inside(index, () => {
    walk.visit(node.child("modifiers"));
    walk.types(node.child("throws")?.children);
  });
}

function constructor(walk: Walk, node: SyntaxNode): void {
  const [at, body] = [node.field("name"), node.field("body")];
  if (!at) return;
  const index = defineFunction(walk, {
    at,
    name: CONSTRUCTOR,
    nodes: [node],
    body,
    typeParameters: typeParametersOf(node),
    parameters: parametersIn(walk, node.field("parameters") ?? node.parent?.parent?.field("parameters")),
    run() {
      if (!body?.child("explicit_constructor_invocation")) chainConstructor(walk, "super", body ?? at);
      walk.visit(body);
    },
  });
  walkHeader(walk, node, index);
}

function variables(walk: Walk, node: SyntaxNode): void {
  const declarators = node.fields("declarator");
  const written = walk.type(node.field("type"));
  const prefix = walk.isAtMemberLevel ? headerOf(node, declarators[0]?.start ?? node.end) : "";
  walk.visit(node.child("modifiers"));
  for (const declarator of declarators) {
    const [at, value] = [declarator.field("name"), declarator.field("value")];
    if (!at) continue;
    const type = arrayOf(written, declarator.fields("dimensions"));
    defineVariable(walk, {
      at,
      nodes: [declarators.length === 1 ? node : declarator],
      signature: `${prefix} ${at.text}`,
      isStatic: has(node, "static") || node.type === "constant_declaration",
      type,
      value: value && (() => walk.visit(value, { expected: type })),
    });
  }
}

function enumConstant(walk: Walk, node: SyntaxNode): void {
  const [at, body] = [node.field("name"), node.field("body")];
  if (!at) return;
  const type = walk.ownType();
  const value = (constant: number): Expr => {
    const made = construct(walk, type, at, positional(node.field("arguments")?.children));
    if (!body) return made;
    // Inside the constant, so that its methods have its name in their ids.
    return walk.builder.inside(constant, () => defineAnonymous(walk, body, [type], () => walk.visit(body)));
  };
  defineVariable(walk, { at, nodes: [node], body, isStatic: true, type, value });
}
