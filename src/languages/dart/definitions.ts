import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { defineAlias, defineExtension, defineType, defineVariable } from "../support/walk/definitions";
import { CONSTRUCTOR, defineFunction } from "../support/walk/functions";
import { call, chainConstructor, construct } from "../support/walk/uses";
import { childrenOfType, type Handler, type Position, type Walk } from "../support/walk/walk";
import { argumentsIn, visitSequence } from "./selectors";
import { parametersIn, typeIn, typeParametersOf, typesIn } from "./types";

export const DEFINITIONS: Record<string, Handler> = {
  "class_definition mixin_declaration enum_declaration extension_type_declaration": type,
  extension_declaration(walk, node) {
    const extended = node.fields("class");
    const members = (): void => visitMembers(walk, node.field("body"));
    const name = (node.field("name") ?? extended[0])?.text ?? "";
    defineExtension(walk, {
      name,
      facts: { outranked: true },
      typeParameters: typeParametersOf(node),
      type: () => typeIn(walk, extended),
      members,
    });
  },
  enum_constant(walk, node) {
    const [at, type] = [node.field("name"), walk.ownType()];
    const list = node.child("argument_part")?.child("arguments");
    if (at)
      defineVariable(walk, {
        at,
        nodes: [node],
        isStatic: true,
        type,
        value: list && (() => construct(walk, type, at, argumentsIn(walk, list))),
      });
  },
  type_alias(walk, node) {
    const [at, equals] = [node.child("type_identifier"), node.child("=")];
    if (at && equals)
      defineAlias(walk, at, typeParametersOf(node), () =>
        typeIn(
          walk,
          node.children.filter(({ start }) => start > equals.start),
        ),
      );
  },
  local_function_declaration(walk, node) {
    const [signature, body] = node.child("lambda_expression")?.children ?? [];
    if (signature) func(walk, signature, signature, body);
  },
  initialized_variable_definition(walk, node) {
    const type = typeIn(walk, node.children);
    for (const each of [node, ...childrenOfType(node, "initialized_identifier")]) variable(walk, each, node, type);
  },
};

/** A signature and its body are siblings. So are a top-level variable's type and its names. */
export function visitMembers(walk: Walk, holder: SyntaxNode | undefined): void {
  let before: SyntaxNode[] = [];
  for (const node of holder?.children ?? []) {
    const signature = [node, ...node.children].findLast(({ type }) => type.endsWith("_signature"));
    const list = node.type === "declaration" ? node.children.at(-1) : node;
    if (signature && /signature$|^declaration$/.test(node.type))
      func(walk, node, signature, node.next?.type === "function_body" ? node.next : undefined);
    else if (/^(?:static_final_declaration|initialized_identifier)_list$/.test(list?.type ?? "")) {
      const type = typeIn(walk, list === node ? before : node.children);
      for (const each of list!.children) variable(walk, each, list!.children.length > 1 ? each : node, type);
    } else if (/^(?:type_identifier|type_arguments|nullable_type|function_type)$/.test(node.type)) {
      before.push(node);
      continue;
    } else if (node.type !== "function_body") walk.visit(node);
    before = [];
  }
}

export function runBody(walk: Walk, body: SyntaxNode | undefined, position: Position): Expr | void {
  const value = visitSequence(walk, body?.children ?? [], position).at(-1);
  return body?.child("block") ? undefined : value;
}

function variable(walk: Walk, node: SyntaxNode, whole: SyntaxNode, type: TypeExpr | undefined): void {
  const [at, equals] = [node.child("identifier"), node.child("=")];
  const parts = node.children.filter(
    (each) => each.start > (equals?.start ?? Infinity) && each.type !== "initialized_identifier",
  );
  const value = equals && ((): Expr => visitSequence(walk, parts, { expected: type })[0] ?? { op: "unknown" });
  if (at) defineVariable(walk, { at, nodes: [whole], body: equals, isStatic: !!whole.child("static"), type, value });
}

function type(walk: Walk, node: SyntaxNode): void {
  const [at, body] = [node.field("name") ?? node.child("identifier"), node.field("body") ?? node.child("class_body")];
  if (!at) return;
  const base = node.field("superclass");
  // A later mixin comes before an earlier one, and all come before the base.
  const supertypes = (): TypeExpr[] => [
    ...typesIn(walk, (base ?? node).child("mixins")?.children).reverse(),
    ...[base, node, node.child("interfaces")].flatMap((each) => typesIn(walk, each?.children)),
  ];
  defineType(walk, {
    kind: "class",
    at,
    nodes: [node],
    body,
    typeParameters: typeParametersOf(node),
    supertypes,
    members: () => visitMembers(walk, body),
  });
}

/** A named constructor is a static method that returns its class. */
function func(walk: Walk, node: SyntaxNode, signature: SyntaxNode, body: SyntaxNode | undefined): void {
  const isConstructor = signature.type.includes("constructor");
  const [names, operator] = [childrenOfType(signature, "identifier"), signature.child("operator")?.next];
  const at = operator ?? names.at(-1);
  if (!at) return;
  const initializers = node.child("initializers") ?? node.child("redirection");
  const run = (position: Position): Expr | void => {
    for (const each of initializers?.type === "redirection" ? [initializers] : (initializers?.children ?? []))
      initializer(walk, each);
    return runBody(walk, body, position);
  };
  defineFunction(walk, {
    at,
    name: operator ? `operator${operator.text}` : isConstructor && names.length === 1 ? CONSTRUCTOR : at.text,
    nodes: body ? [node, body] : [node],
    body: initializers ?? body,
    isStatic: !!node.child("static") || (isConstructor && names.length > 1),
    facts: {
      accessor:
        signature.type === "getter_signature" ? "get" : signature.type === "setter_signature" ? "set" : undefined,
    },
    typeParameters: typeParametersOf(signature),
    parameters: parametersIn(walk, signature.child("formal_parameter_list")),
    returns: () => (isConstructor ? walk.ownType() : typeIn(walk, signature.children)),
    run: body || isConstructor || !walk.receiver ? run : undefined,
  });
}

function initializer(walk: Walk, node: SyntaxNode): void {
  const [list, name, to] = [
    node.child("arguments"),
    node.child("identifier"),
    node.child("super") ? "super" : "self",
  ] as const;
  if (!list) walk.visit(node);
  else if (name)
    call(walk, {
      callee: { op: "member", of: walk.self(to), name: name.text },
      at: name,
      args: argumentsIn(walk, list),
    });
  else chainConstructor(walk, to, node, argumentsIn(walk, list));
}
