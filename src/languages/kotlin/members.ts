/** Functions and properties, with or without a receiver. */
import { UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import { isTestAnnotation } from "../jvm/family";
import type { SyntaxNode } from "../support/syntax-tree";
import { typed } from "../support/values";
import { defineExtension, defineVariable, type TypeParameter } from "../support/walk/definitions";
import { defineFunction, defineLambda } from "../support/walk/functions";
import { callOperator } from "../support/walk/uses";
import { childrenOfType, type Handler, nameOf, type Position, type Walk } from "../support/walk/walk";
import { declareParts, runOn, THIS } from "./calls";
import { has, parametersIn, typeParametersOf, typesIn } from "./types";

export const MEMBERS: Record<string, Handler> = {
  function_declaration: func,
  property_declaration: property,
  anonymous_function(walk, node, position) {
    const parameters = parametersIn(node.child("function_value_parameters"));
    return defineLambda(
      walk,
      { parameters, run: (inner) => runBody(walk, node.child("function_body"), inner) },
      position,
    );
  },
};

function runBody(walk: Walk, body: SyntaxNode | undefined, position: Position): Expr | void {
  return body?.child("=") ? walk.visit(body.firstChild, position) : void walk.visit(body?.firstChild);
}

/** The body of an extension runs on a value of the extended type. */
function runMember(walk: Walk, body: SyntaxNode | undefined, position: Position): Expr | void {
  const { builder, receiver } = walk;
  const { kind, type } = builder.at(builder.at(builder.owner).parent);
  if (kind !== "extension" || !type || !receiver) return runBody(walk, body, position);
  walk.bindLocal(`${THIS}@${receiver.name}`, typed(type));
  return runOn(walk, typed(type), () => runBody(walk, body, position));
}

/** What a parameter of the primary constructor is bound as, outside the code that sees it. */
export function inInitializers(name: string): string {
  return `init ${name}`;
}

/** A delegate gives the property its value. The summary has `lazy` give that itself. */
function initialValue(walk: Walk, value: SyntaxNode, expected: TypeExpr | undefined): Expr {
  const isMember = walk.builder.at(walk.builder.owner).kind === "class";
  for (const word of new Set(isMember ? value.text.match(/[\p{L}\d_]+/gu) : [])) {
    const parameter = walk.local(inInitializers(word));
    if (parameter) walk.bindLocal(word, parameter);
  }
  if (value.parent?.type !== "property_delegate" || /^lazy\b/.test(value.text)) return walk.visit(value, { expected });
  return callOperator(walk, walk.visit(value), "getValue", value, [UNKNOWN, UNKNOWN]);
}

/** Walks a definition, inside an extension if it has a receiver. */
function withReceiver(
  walk: Walk,
  node: SyntaxNode,
  receiver: SyntaxNode | undefined,
  label: string,
  define: (own: TypeParameter[]) => void,
): void {
  const typeParameters = typeParametersOf(node);
  if (!receiver) return define(typeParameters);
  const name = /[^<?]*/.exec(receiver.text)![0].replace(/\s+/g, "");
  defineExtension(walk, { name, label, typeParameters, type: () => walk.type(receiver), members: () => define([]) });
}

function func(walk: Walk, node: SyntaxNode): void {
  const [list, body] = [node.child("function_value_parameters"), node.child("function_body")];
  const before = typesIn(node).find(({ start }) => start < (list?.start ?? 0));
  // After a generic receiver, the grammar takes the function's name for part of the type.
  const at = node.field("name")?.text ? node.field("name") : before?.children.at(-1);
  if (!at) return;
  const type = before?.type === "user_type" && at.parent!.row === before.row ? before.firstChild : before;
  const annotations = childrenOfType(node.child("modifiers"), "annotation");
  const isOpen =
    !before &&
    (has(node, "open", "abstract", "override") || walk.builder.at(walk.container.index).kind === "interface");
  const define = (typeParameters: TypeParameter[]): void =>
    void defineFunction(walk, {
      at,
      nodes: [node],
      body,
      isTest: annotations.some(({ text }) => isTestAnnotation(/[\w.]+/.exec(text)?.[0] ?? "")),
      facts: {
        final: isOpen ? undefined : true,
        fileOnly: (!walk.receiver && has(node, "private")) || undefined,
        prototype: has(node, "expect") || undefined,
      },
      typeParameters,
      parameters: parametersIn(list),
      returns: () =>
        walk.type(typesIn(node).find(({ start }) => start > (list?.start ?? 0))) ??
        (body?.child("=") ? undefined : { is: "external" }),
      run: body || !isOpen ? (position) => (walk.visitAll(annotations), runMember(walk, body, position)) : undefined,
    });
  if (type?.type !== "identifier") return withReceiver(walk, node, type, nameOf(at), define);
  const generic = (): TypeExpr => walk.namedType([type], walk.types(before!.child("type_arguments")?.children));
  defineExtension(walk, {
    name: type.text,
    label: nameOf(at),
    typeParameters: typeParametersOf(node),
    type: generic,
    members: () => define([]),
  });
}

function property(walk: Walk, node: SyntaxNode): void {
  const [declared, value] = [
    node.child("variable_declaration"),
    node.child("=")?.next ?? node.child("property_delegate")?.firstChild,
  ];
  const at = declared?.child("identifier");
  if (!at) {
    return declareParts(walk, node.child("multi_variable_declaration"), walk.hold(walk.visit(value)));
  }
  const readType = (): TypeExpr | undefined => walk.type(typesIn(declared)[0]);
  const accessors = childrenOfType(node, "getter", "setter").filter((each) => each.child("function_body"));
  withReceiver(walk, node, typesIn(node)[0], nameOf(at), () => {
    const facts = { fileOnly: (!walk.receiver && has(node, "private")) || undefined };
    if (!accessors.some(({ type }) => type === "getter")) {
      const type = readType();
      defineVariable(walk, {
        at,
        nodes: [node],
        body: value,
        facts,
        type,
        value: value && (() => initialValue(walk, value, type)),
      });
    } else if (value) walk.block(() => initialValue(walk, value, undefined));
    for (const each of accessors) {
      const isGetter = each.type === "getter";
      defineFunction(walk, {
        at,
        nodes: [isGetter ? node : each],
        body: isGetter ? each : each.child("function_body"),
        facts: { ...facts, accessor: isGetter ? "get" : "set" },
        parameters: isGetter ? [] : [{ at: each.child("identifier"), readType }],
        returns: readType,
        run: (position) => runMember(walk, each.child("function_body"), position),
      });
    }
  });
}
