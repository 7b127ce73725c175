/** Methods, constructors, properties and fields. */
import { ref } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { declareTypeParameters, defineVariable } from "../support/walk/definitions";
import { CONSTRUCTOR, defineFunction, type FunctionDefinition } from "../support/walk/functions";
import { headerOf } from "../support/walk/symbols";
import { chainConstructor } from "../support/walk/uses";
import { childrenOfType, type Handler, type Position, type Walk } from "../support/walk/walk";
import { argumentsIn } from "./code";
import { declareOutGivers } from "./out-parameters";
import { declareParts } from "./patterns";
import { has, parametersIn, typeParametersOf } from "./types";

const TEST_ATTRIBUTE = /^(?:\w+\.)*(?:Fact|Theory|Test|TestCase|TestCaseSource|TestMethod|DataTestMethod)$/;

export const MEMBERS: Record<string, Handler> = {
  "method_declaration local_function_statement"(walk, node) {
    const at = node.field("name");
    if (!at) return;
    const attributes = childrenOfType(node, "attribute_list").flatMap(({ children }) => children);
    const isTest = attributes.some((each) => TEST_ATTRIBUTE.test(each.field("name")?.text ?? ""));
    const distinction = node.child("explicit_interface_specifier")?.firstChild?.text;
    const index = defineFunction(walk, {
      ...method(walk, node, at),
      isTest,
      distinctions: distinction ? [distinction] : undefined,
    });
    const list = node.field("parameters");
    declareOutGivers(walk, index, list);
    addToExtended(walk, node, index);
    if (!has(list?.firstChild ?? node, "this")) return;
    const [receiver, ...parameters] = walk.builder.at(index).parameters!;
    declareOutGivers(walk, addAsExtension(walk, index, walk.builder.at(receiver!).type, parameters), list, 1);
  },
  // `extension(Cart cart) { … }`. Its members are shown as those of the class around it.
  extension_declaration(walk, node) {
    walk.within(walk.container, walk.receiver, () => {
      declareTypeParameters(walk, typeParametersOf(node));
      const receiver = node.child("receiver_parameter");
      walk.declareLocal(receiver?.field("name"), walk.type(receiver?.field("type")));
      walk.visit(node.child("extension_body"));
    });
  },
  "operator_declaration conversion_operator_declaration destructor_declaration"(walk, node) {
    const at = node.field("operator") ?? node.field("name") ?? node.field("type") ?? node;
    defineFunction(walk, { ...method(walk, node, at), name: node.child("~") ? `~${at.text}` : `operator ${at.text}` });
  },
  constructor_declaration(walk, node) {
    const [at, chained] = [node.field("name"), node.child("constructor_initializer")];
    if (!at) return;
    const isStatic = has(node, "static");
    const run = (): void => {
      if (!isStatic)
        chainConstructor(
          walk,
          chained?.child("this") ? "self" : "super",
          chained ?? at,
          chained && argumentsIn(chained.child("argument_list")),
        );
      walk.visit(node.field("body"));
    };
    defineFunction(walk, {
      ...method(walk, node, at),
      name: isStatic ? "static" : CONSTRUCTOR,
      body: chained ?? node.field("body"),
      run,
    });
  },
  "property_declaration indexer_declaration event_declaration": property,
  variable_declaration(walk, node) {
    const whole = node.parent!;
    const [type, declarators] = [walk.type(node.field("type")), childrenOfType(node, "variable_declarator")];
    for (const declarator of declarators) {
      const [at, value] = [declarator.field("name"), declarator.child("=")?.next];
      if (!at) declareParts(walk, declarator.child("tuple_pattern"), walk.visit(value));
      else
        defineVariable(walk, {
          at,
          nodes: [declarators.length === 1 ? whole : declarator],
          signature: walk.isAtMemberLevel ? `${headerOf(whole, declarators[0]!.start)} ${at.text}` : "",
          isStatic: has(whole, "static") || has(whole, "const"),
          type,
          value: value && (() => walk.visit(value, { expected: type })),
        });
    }
  },
};

function method(walk: Walk, node: SyntaxNode, at: SyntaxNode): FunctionDefinition {
  const body = node.field("body");
  const isOpen =
    ["virtual", "override", "abstract"].some((word) => has(node, word)) ||
    walk.builder.at(walk.container.index).kind === "interface";
  const run = (position: Position): Expr | void => {
    walk.visitAll(childrenOfType(node, "attribute_list"));
    return runBody(walk, body, position);
  };
  return {
    at,
    nodes: [node],
    body,
    isStatic: has(node, "static"),
    facts: isOpen ? undefined : { final: true, viaInterface: node.child("explicit_interface_specifier") && true },
    typeParameters: typeParametersOf(node),
    parameters: parametersIn(node.field("parameters")),
    returns: () => walk.type(node.field("returns") ?? node.field("type")),
    run: body || !isOpen ? run : undefined,
  };
}

function runBody(walk: Walk, body: SyntaxNode | undefined, position: Position): Expr | void {
  return body?.type === "arrow_expression_clause" ? walk.visit(body.firstChild, position) : void walk.visit(body);
}

function addToExtended(walk: Walk, member: SyntaxNode, index: number): void {
  const receiver = member.parent?.parent?.child("receiver_parameter");
  if (receiver) addAsExtension(walk, index, walk.type(receiver.field("type")), walk.builder.at(index).parameters);
}

/** Gives the extended type a member that stands for the function. */
function addAsExtension(walk: Walk, index: number, extended: TypeExpr | undefined, parameters?: number[]): number {
  const { builder } = walk;
  const { name, type, typeParameters, accessor } = builder.at(index);
  const args = extended?.is === "named" ? extended.args : undefined;
  const variables = args?.map((arg): Expr => (arg.is === "named" ? arg.name : { op: "unknown" }));
  const extension = builder.declare({ kind: "extension", name: "", type: extended, typeParameters: variables });
  return builder.declare(
    { kind: "function", name, type, parameters, typeParameters, accessor, final: true, expandsTo: [ref(index)] },
    extension,
  );
}

/** A property with no code of its own is a variable. */
function property(walk: Walk, node: SyntaxNode): void {
  const [at, value] = [node.field("name") ?? node.child("this"), node.field("value")];
  if (!at) return;
  const isIndexer = node.type === "indexer_declaration";
  const accessors = childrenOfType(node.field("accessors"), "accessor_declaration");
  const written = accessors.filter((each) => each.field("body"));
  const readType = (): TypeExpr | undefined => walk.type(node.field("type"));
  const shared = {
    ...method(walk, node, at),
    name: isIndexer ? "this[]" : undefined,
    body: node.field("accessors") ?? value,
  };
  const isArrow = value?.type === "arrow_expression_clause";
  if (!isArrow && written.length === 0 && !isIndexer && shared.facts) {
    const type = readType();
    return defineVariable(walk, {
      ...shared,
      facts: undefined,
      type,
      value: value && (() => walk.visit(value, { expected: type })),
    });
  }
  for (const each of isArrow ? [undefined] : accessors) {
    const [body, isGetter] = [each ? each.field("body") : value, !each || each.field("name")?.type === "get"];
    const index = defineFunction(walk, {
      ...shared,
      nodes: [isGetter ? node : each!],
      signature: headerOf(node, shared.body!.start),
      role: isGetter ? undefined : "setter",
      facts: { ...shared.facts, accessor: isGetter ? (isIndexer ? undefined : "get") : "set" },
      parameters: isGetter ? shared.parameters : [{ at: undefined, name: "value", readType }],
      run: body || shared.run ? (position) => runBody(walk, body, position) : undefined,
    });
    addToExtended(walk, node, index);
  }
}
