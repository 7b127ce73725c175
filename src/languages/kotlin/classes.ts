import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { libraryType } from "../support/values";
import { declareHidden, defineAlias, defineAnonymous, defineType, defineVariable } from "../support/walk/definitions";
import { CONSTRUCTOR, defineFunction, parameterType } from "../support/walk/functions";
import { chainConstructor, construct } from "../support/walk/uses";
import { childrenOfType, type Handler, nameOf, type Walk } from "../support/walk/walk";
import { argumentsIn } from "./calls";
import { inInitializers } from "./members";
import { has, parametersIn, typeParametersOf, typesIn } from "./types";

export const CLASSES: Record<string, Handler> = {
  "class_declaration object_declaration": type,
  // Its members are the static members of the class around it.
  companion_object(walk, node) {
    const outer = walk.container;
    declareHidden(
      walk,
      node.field("name")?.text ?? "Companion",
      { is: "class", of: walk.ownType() },
      { receiver: "class" },
    );
    walk.container = { ...outer, isStatic: true };
    walk.visit(node.child("class_body"));
    walk.container = outer;
  },
  object_literal(walk, node) {
    const supertypes = supertypesOf(walk, node);
    const made = basesOf(node).findIndex(({ type }) => type === "constructor_invocation");
    const base = basesOf(node)[made];
    if (base) construct(walk, supertypes[made], base.firstChild?.firstChild ?? base, argumentsIn(base));
    return defineAnonymous(walk, node, supertypes, () => walk.visit(node.child("class_body")));
  },
  enum_entry(walk, node) {
    const [at, body, type] = [node.child("identifier"), node.child("class_body"), walk.ownType()];
    if (!at) return;
    const value = (entry: number): Expr => {
      const made = construct(walk, type, at, argumentsIn(node));
      return body
        ? walk.builder.inside(entry, () => defineAnonymous(walk, body, [type], () => walk.visit(body)))
        : made;
    };
    defineVariable(walk, { at, nodes: [node], body, isStatic: true, type, value });
  },
  type_alias(walk, node) {
    const at = node.field("type");
    if (at) defineAlias(walk, at, typeParametersOf(node), () => walk.type(typesIn(node)[0]));
  },
  secondary_constructor(walk, node) {
    const [at = node, chained, body] = [
      node.child("constructor"),
      node.child("constructor_delegation_call"),
      node.child("block"),
    ];
    const run = (): void => {
      chainConstructor(walk, chained?.child("this") ? "self" : "super", chained ?? at, chained && argumentsIn(chained));
      walk.visit(body);
    };
    defineFunction(walk, {
      at,
      name: CONSTRUCTOR,
      nodes: [node],
      body: chained ?? body,
      parameters: parametersIn(node.child("function_value_parameters")),
      run,
    });
  },
};

function basesOf(node: SyntaxNode): SyntaxNode[] {
  return node.child("delegation_specifiers")?.children.flatMap((each) => each.children.slice(-1)) ?? [];
}

function supertypesOf(walk: Walk, node: SyntaxNode): (TypeExpr | undefined)[] {
  return basesOf(node).map((base) => walk.type(base));
}

function type(walk: Walk, node: SyntaxNode): void {
  const [at, body] = [node.field("name"), node.child("class_body") ?? node.child("enum_class_body")];
  if (!at) return void walk.visitAll(node.children);
  defineType(walk, {
    kind: node.child("interface") ? "interface" : "class",
    at,
    nodes: [node],
    body,
    facts: has(node, "private") && !walk.receiver ? { fileOnly: true } : undefined,
    typeParameters: typeParametersOf(node),
    supertypes: () => [
      ...supertypesOf(walk, node),
      has(node, "enum") ? libraryType("Enum", walk.ownType()) : undefined,
    ],
    members() {
      walk.visit(node.child("modifiers"));
      const initializers = childrenOfType(body, "anonymous_initializer");
      primaryConstructor(walk, node, at, initializers);
      if (has(node, "data"))
        declareHidden(
          walk,
          "copy",
          { is: "function", parameters: [], returns: walk.ownType() },
          { values: [{ op: "external" }] },
        );
      walk.visitAll(body?.children.filter(({ type }) => type !== "anonymous_initializer") ?? []);
    },
  });
}

/** It runs the `init` blocks. Those of its parameters that are no properties are seen by initializers alone. */
function primaryConstructor(walk: Walk, node: SyntaxNode, at: SyntaxNode, initializers: SyntaxNode[]): void {
  const primary = node.child("primary_constructor");
  const parameters = parametersIn(primary?.child("class_parameters"));
  const run = (): void => {
    for (const base of basesOf(node)) {
      if (base.type === "constructor_invocation") chainConstructor(walk, "super", base, argumentsIn(base));
      else if (base.type === "explicit_delegation") walk.visit(base.children.at(-1));
    }
    walk.visitAll(initializers);
  };
  if (!primary) return run();
  defineFunction(walk, {
    at,
    name: CONSTRUCTOR,
    nodes: [primary, ...initializers],
    signature: at.text + primary.text,
    doc: "",
    parameters,
    run,
  });
  for (const [place, parameter] of parameters.entries()) {
    const [name, type] = [parameter.at, parameterType(walk, parameter)];
    if (has(node, "data")) declareHidden(walk, `component${place + 1}`, type);
    if (name?.parent!.child("val") ?? name?.parent!.child("var"))
      defineVariable(walk, { at: name, nodes: [name.parent!], type });
    else if (name) walk.bindLocal(inInitializers(nameOf(name)), walk.hold(undefined, type));
  }
}
