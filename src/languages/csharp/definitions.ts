/** Namespaces, `using` and types. */
import { ANY_TYPE } from "../../model/expressions";
import type { TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { annotation } from "../support/walk/constants";
import {
  declareHidden,
  defineAlias,
  defineType,
  defineVariable,
  fullName,
  inNamespace,
} from "../support/walk/definitions";
import { CONSTRUCTOR, defineFunction, parameterType } from "../support/walk/functions";
import { chainConstructor } from "../support/walk/uses";
import { type Handler, moduleNamed, type Walk } from "../support/walk/walk";
import { argumentsIn } from "./code";
import { has, nameParts, parametersIn, typeParametersOf } from "./types";

export const DEFINITIONS: Record<string, Handler> = {
  using_directive: using,
  namespace_declaration: (walk, node) =>
    inNamespace(walk, namesOf(node.field("name")), () => walk.visit(node.field("body"))),
  "class_declaration struct_declaration record_declaration interface_declaration enum_declaration": type,
  delegate_declaration(walk, node) {
    const at = node.field("name");
    const target = (): TypeExpr => ({
      is: "function",
      parameters: parametersIn(node.field("parameters")).map((each) => parameterType(walk, each) ?? ANY_TYPE),
      returns: walk.type(node.field("type")) ?? ANY_TYPE,
    });
    if (at) defineAlias(walk, at, typeParametersOf(node), target);
  },
  enum_member_declaration(walk, node) {
    const at = node.field("name");
    if (at) defineVariable(walk, { at, nodes: [node], isStatic: true, type: walk.ownType() });
  },
  attribute(walk, node) {
    const name = nameParts(node.field("name")).at(-1);
    const spelled = name?.text.replace(/(?:Attribute)?$/, "Attribute");
    const named = name && walk.builder.access("read", walk.names.unbound(spelled!), name);
    const args = (node.child("attribute_argument_list")?.children ?? []).map((each) => {
      const value = each.children.at(-1);
      const isAssigned = value?.type === "assignment_expression";
      return isAssigned
        ? { node: value.field("right"), name: value.field("left")?.text }
        : { node: value, name: each.children.length > 1 ? each.firstChild!.text : undefined };
    });
    annotation(walk, named, node, args, /^(?:class|record|method)_declaration$/.test(node.parent?.parent?.type ?? ""));
  },
};

/** A namespace that ends in `;` holds the rest of the file. */
export function visitFile(walk: Walk, root: SyntaxNode): void {
  const all = root.children;
  const start = all.findIndex(({ type }) => type === "file_scoped_namespace_declaration");
  walk.builder.at(0).package = "";
  walk.visitAll(start < 0 ? all : all.slice(0, start));
  if (start >= 0) inNamespace(walk, namesOf(all[start]!.field("name")), () => walk.visitAll(all.slice(start + 1)));
}

function namesOf(node: SyntaxNode | undefined): string[] {
  return nameParts(node).map(({ text }) => text);
}

function using(walk: Walk, node: SyntaxNode): void {
  const [alias, target] = [node.field("name")?.text, node.children.at(-1)];
  const names = namesOf(target);
  const namesAType = alias !== undefined || node.child("static") !== undefined;
  const specifier = (namesAType ? names.slice(0, -1) : names).join(".");
  if (!namesAType) {
    walk.builder.addImport(node, { specifier });
    if (node.child("global")) (walk.builder.at(0).sharedOpens ??= []).push(moduleNamed(specifier));
    else walk.open(moduleNamed(specifier));
    // It may be named from any namespace around it.
    const around = walk.builder.at(walk.namespace).package?.split(".").filter(Boolean) ?? [];
    for (; around.length > 0; around.pop()) walk.open(moduleNamed([...around, specifier].join(".")));
    return;
  }
  const value = { op: "member", of: moduleNamed(specifier), name: names.at(-1) ?? "" } as const;
  walk.builder.addImport(node, { specifier, name: value.name, alias });
  if (alias) walk.importAs(alias, value);
  else walk.open(value);
}

function type(walk: Walk, node: SyntaxNode): void {
  const [at, body, bases] = [node.field("name"), node.field("body"), node.child("base_list")];
  if (!at) return;
  const typeParameters = typeParametersOf(node);
  defineType(walk, {
    kind: node.type === "interface_declaration" ? "interface" : "class",
    at,
    nodes: [node],
    body,
    facts: has(node, "partial") ? { partOf: `${fullName(walk, at.text)} ${typeParameters.length}` } : undefined,
    typeParameters,
    supertypes: () =>
      bases?.children.filter(({ type }) => type !== "argument_list").map((each) => walk.type(each)) ?? [],
    members() {
      walk.visitAll(node.children.filter(({ type }) => type === "attribute_list"));
      const list = node.child("parameter_list");
      if (list)
        primaryConstructor(walk, at, list, bases?.child("argument_list") ?? bases?.firstChild?.child("argument_list"));
      // A nullable value has the type of what it holds, and `Value` takes that out.
      if ((node.child("struct") ?? node.child("enum")) && !/\bValue\b/.test(node.text))
        declareHidden(walk, "Value", walk.ownType());
      walk.visit(body);
    },
  });
}

/** Its parameters are in scope in the whole type. */
function primaryConstructor(walk: Walk, at: SyntaxNode, list: SyntaxNode, baseArguments: SyntaxNode | undefined): void {
  const parameters = parametersIn(list);
  const run = (): void => chainConstructor(walk, "super", at, baseArguments && argumentsIn(baseArguments));
  defineFunction(walk, { at, name: CONSTRUCTOR, nodes: [list], signature: at.text + list.text, parameters, run });
  for (const each of parameters) declareHidden(walk, each.at?.text ?? "", parameterType(walk, each));
}
