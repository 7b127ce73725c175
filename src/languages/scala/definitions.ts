import { ref } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { isTestAnnotation } from "../jvm/family";
import type { SyntaxNode } from "../support/syntax-tree";
import {
  declareHidden,
  defineAlias,
  defineExtension,
  defineType,
  defineVariable,
  fullName,
} from "../support/walk/definitions";
import { CONSTRUCTOR, defineFunction, parameterType } from "../support/walk/functions";
import { chainConstructor } from "../support/walk/uses";
import { childrenOfType, type Handler, nameOf, type Walk } from "../support/walk/walk";
import { argumentsIn, bindPattern } from "./code";
import { isImplicit, parametersOf, typeParametersOf } from "./types";

export const DEFINITIONS: Record<string, Handler> = {
  "class_definition object_definition trait_definition enum_definition full_enum_case simple_enum_case": type,
  "function_definition function_declaration": func,
  "val_definition var_definition val_declaration var_declaration"(walk, node) {
    const [at, value, type] = [
      node.field("pattern") ?? node.field("name"),
      node.field("value"),
      walk.type(node.field("type")),
    ];
    if (at?.type !== "identifier")
      return walk.isAtMemberLevel ? void walk.visit(value) : bindPattern(walk, at, walk.visit(value));
    defineVariable(walk, {
      at,
      nodes: [node],
      body: value,
      type,
      value: value && (() => walk.visit(value, { expected: type })),
    });
  },
  type_definition(walk, node) {
    const at = node.field("name");
    if (at) defineAlias(walk, at, typeParametersOf(node), () => walk.type(node.field("type")));
  },
  extension_definition: (walk, node) => extend(walk, node, () => walk.visitAll(node.fields("body"))),
  self_type(walk, node) {
    const [name, type] = node.children;
    walk.bindLocal(name?.text ?? "", walk.self("self"));
    const required = walk.type(type);
    if (required?.is === "named") walk.open(required.name);
  },
};

function extend(walk: Walk, node: SyntaxNode, members: () => void): void {
  const [receiver] = parametersOf(node);
  defineExtension(walk, {
    name: /[^[]*/.exec(receiver?.type?.text ?? "")![0].replace(/\s+/g, ""),
    typeParameters: typeParametersOf(node),
    facts: { outranked: true },
    type: () => walk.type(receiver?.type),
    members: () => (walk.bindLocal(receiver?.at?.text ?? "", walk.self("self")), members()),
  });
}

/** A class and its companion object are two parts of one type. */
function type(walk: Walk, node: SyntaxNode): void {
  const [at, body, bases] = [node.field("name"), node.field("body"), node.field("extend")];
  if (!at) return;
  if (node.child("modifiers")?.child("implicit") && node.type === "class_definition" && parametersOf(node).length > 0)
    return extend(walk, node, () => walk.visit(body));
  const isObject = node.type === "object_definition";
  const enumeration = node.type.endsWith("enum_case") ? walk.ownType() : undefined;
  const companions = node.parent!.children.filter(
    (each) => each.row !== node.row && each.field("name")?.text === at.text,
  );
  defineType(walk, {
    kind: node.type === "trait_definition" ? "interface" : "class",
    at,
    nodes: [node],
    body,
    role: isObject && companions.length > 0 ? "object" : undefined,
    facts:
      companions.length > 0
        ? { partOf: `${walk.path} ${fullName(walk, at.text)} ${walk.isAtMemberLevel ? "" : walk.builder.owner}` }
        : undefined,
    typeParameters: typeParametersOf(node),
    supertypes: () => [
      enumeration,
      ...(bases?.children ?? []).filter(({ type }) => type !== "arguments").map((each) => walk.type(each)),
    ],
    members() {
      const baseArguments = bases?.child("arguments");
      const run = (): void =>
        baseArguments && chainConstructor(walk, "super", baseArguments, argumentsIn(baseArguments));
      const hasApply = companions.some((each) =>
        each.field("body")?.children.some((inner) => inner.field("name")?.text === "apply"),
      );
      if (node.child("class_parameters")) primaryConstructor(walk, node, at, run, !hasApply || !!node.child("case"));
      else run();
      if (node.child("case"))
        declareHidden(
          walk,
          "copy",
          { is: "function", parameters: [], returns: walk.ownType() },
          { values: [{ op: "external" }] },
        );
      walk.visit(body);
    },
  });
}

/** Its parameters are in scope in the whole class. `A(…)` calls an `apply` that the compiler may write. */
function primaryConstructor(walk: Walk, node: SyntaxNode, at: SyntaxNode, run: () => void, getsApply: boolean): void {
  const [lists, parameters] = [childrenOfType(node, "class_parameters"), parametersOf(node)];
  const signature = at.text + lists.map(({ text }) => text).join("");
  const index = defineFunction(walk, { at, name: CONSTRUCTOR, nodes: lists, signature, doc: "", parameters, run });
  const apply = {
    name: "apply",
    type: walk.ownType(),
    parameters: walk.builder.at(index).parameters,
    expandsTo: [ref(index)],
  };
  if (getsApply) walk.declare({ kind: "function", receiver: "class", final: true, ...apply });
  for (const each of parameters)
    if (each.at) defineVariable(walk, { at: each.at, nodes: [each.at.parent!], type: parameterType(walk, each) });
}

/** A method with no parameters to pass runs when it is named. */
function func(walk: Walk, node: SyntaxNode): void {
  const [at, body] = [node.field("name"), node.field("body")];
  if (!at) return;
  const isGetter =
    childrenOfType(node, "parameters").every(isImplicit) && walk.isAtMemberLevel && walk.receiver !== undefined;
  defineFunction(walk, {
    at,
    name: at.text === "this" ? CONSTRUCTOR : nameOf(at),
    nodes: [node],
    body,
    isTest: childrenOfType(node, "annotation").some((each) => isTestAnnotation(each.field("name")?.text ?? "")),
    facts: isGetter ? { accessor: "get" } : undefined,
    typeParameters: typeParametersOf(node),
    parameters: parametersOf(node),
    returns: () => walk.type(node.field("return_type")),
    run: body && ((position): Expr => walk.visit(body, position)),
  });
}
