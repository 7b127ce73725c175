import { ANY_TYPE, member, NULL, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { collectionOf, typed } from "../support/values";
import { CONSTRUCTOR, defineLambda, returning } from "../support/walk/functions";
import {
  type ArgumentSyntax,
  call,
  cast,
  either,
  lastValue,
  positional,
  primitive,
  primitiveType,
  readMember,
  readName,
  yielding,
} from "../support/walk/uses";
import type { Handler, Walk } from "../support/walk/walk";
import { isCalledOnConstant } from "./constness";
import { makeFrom, MOVES, operandAt, runMethod, runOperator } from "./objects";
import { pointedTo, test } from "./operators";
import { OPERATOR_WORDS } from "./tokens";
import { nameValue, parametersIn, partsOf, spelling, templateArguments } from "./types";

/** What a function of this name returns where it is not the project's. It tells overloads apart. */
const USUAL_RESULTS: Record<string, string> = {
  c_str: "char*",
  strerror: "char*",
  what: "char*",
  size: "size_t",
  length: "size_t",
  strlen: "size_t",
  str: "string",
  string: "string",
  substr: "string",
  to_string: "string",
};

export const EXPRESSIONS: Record<string, Handler> = {
  "identifier type_identifier": readName,
  "qualified_identifier template_function": (walk, node) =>
    walk.builder.access("read", nameValue(walk, node), partsOf(node).at(-1) ?? node),
  type_descriptor: (walk, node) => void walk.type(node),
  this: (walk) => walk.self("self"),
  null: () => NULL,
  "true false": yielding("bool"),
  char_literal: () => primitive("char"),
  "string_literal concatenated_string raw_string_literal": () => primitive("char*"),
  number_literal: (_, { text }) => primitive(text.includes(".") ? "double" : "int"),
  sizeof_expression: yielding("size_t"),
  "parenthesized_expression comma_expression": lastValue,
  cast_expression: (walk, node) => cast(walk, node.field("value"), node.field("type")),
  conditional_expression(walk, node, position) {
    test(walk, node.field("condition"));
    return either(walk, [node.field("consequence"), node.field("alternative")], position);
  },
  field_expression: (walk, node) => readMember(walk, receiverOf(walk, node), partsOf(node.field("field")).at(-1)),
  assignment_expression(walk, node) {
    const [left, right] = [node.field("left"), node.field("right")];
    const [field, value] = [left?.field("field"), walk.visit(right)];
    const of = left && field && receiverOf(walk, left);
    const target = of ? walk.builder.access("write", member(of, field.text), field) : walk.visit(left);
    const operator = node.field("operator") ?? node;
    runOperator(walk, operator.type, operator, { node: left, value: target }, { node: right, value });
    if (of && mayBeFunction(walk, right)) walk.builder.assignMember(of, field.text, value);
    return value;
  },
  call_expression: invocation,
  "new_expression compound_literal_expression"(walk, node) {
    const [written, list] = [node.field("type"), node.field("arguments") ?? node.field("value")];
    const type = walk.type(written);
    walk.visitAll([...node.fields("placement"), ...node.fields("declarator")]);
    if (type?.is !== "named" || walk.path.endsWith(".c") || list?.child("initializer_pair"))
      return initialize(walk, list, type);
    return constructAs(walk, type, partsOf(written).at(-1) ?? node, positional(list?.children), "construct");
  },
  lambda_expression(walk, node, position) {
    const parameters = parametersIn(walk, node.field("declarator")?.field("parameters"));
    return defineLambda(walk, { parameters, run: () => void walk.visit(node.field("body")) }, position);
  },
  return_statement(walk, node) {
    const [given, { frame }] = [node.firstChild, walk];
    returning(walk, given);
    if (!given || !frame || !returnsObject(node)) return;
    const isLocal = given.type === "identifier" && walk.local(given.text) !== undefined;
    makeFrom(walk, frame.expected, { node: given, value: frame.returns.at(-1)! }, isLocal);
  },
};

/** Whether the function around the node returns neither a pointer nor a reference. */
function returnsObject(node: SyntaxNode): boolean {
  let around = node.parent;
  while (around && around.type !== "function_definition") around = around.parent;
  return around?.field("declarator")?.type === "function_declarator";
}

/** An object that is only declared is `implicit`: it runs a constructor if its class has one. */
export function constructAs(
  walk: Walk,
  type: Extract<TypeExpr, { is: "named" }>,
  at: SyntaxNode,
  args: ArgumentSyntax[],
  kind: "construct" | "implicit",
): Expr {
  const callee = kind === "implicit" ? member(typed(type), CONSTRUCTOR) : type.name;
  call(walk, { kind, callee, at, args, typeArgs: type.args });
  return typed(type);
}

/** A function that a list puts in a named field is what a call of that field runs. */
export function initialize(walk: Walk, node: SyntaxNode | undefined, type: TypeExpr | undefined): Expr {
  if (node?.type !== "initializer_list" || !walk.builder.enter(node)) return walk.visit(node);
  for (const each of node.children) {
    const [field, value] = [
      each.field("designator")?.child("field_identifier"),
      each.type === "initializer_pair" ? each.field("value") : each,
    ];
    const held = initialize(walk, value, field ? undefined : type);
    if (field && type && mayBeFunction(walk, value)) walk.builder.assignMember(typed(type), field.text, held);
  }
  walk.builder.leave();
  return typed(type ?? ANY_TYPE);
}

function mayBeFunction(walk: Walk, node: SyntaxNode | undefined): boolean {
  const name = node?.type === "pointer_expression" ? node.field("argument") : node;
  return name?.type === "identifier" && !walk.local(name.text);
}

function receiverOf(walk: Walk, access: SyntaxNode): Expr {
  const [operand, operator] = [operandAt(walk, access.field("argument")), access.field("operator")];
  return operator?.type === "->" && !walk.path.endsWith(".c") ? pointedTo(walk, operator, operand) : operand.value;
}

function invocation(walk: Walk, node: SyntaxNode): Expr {
  let target = node.field("function") ?? node;
  while (target.type === "parenthesized_expression" && target.firstChild) target = target.firstChild;
  const args = positional(node.field("arguments")?.children);
  const name = target.field("field") ?? target;
  const isNamed = /identifier$|^template_|_name$/.test(name.type);
  const at = isNamed ? partsOf(name).at(-1)! : target;
  const typeArgs = isNamed ? templateArguments(walk, name) : undefined;
  if (target.type === "primitive_type") return cast(walk, args[0]?.node, target);
  if (isNamed && OPERATOR_WORDS.has(at.text)) return walk.visitAll(node.field("arguments")?.children ?? []);
  const [first] = typeArgs ?? [];
  if (first && at.text.endsWith("_cast")) {
    runMethod(walk, `operator ${name.field("arguments")?.firstChild?.text}`, at, operandAt(walk, args[0]?.node));
    return typed(first);
  }
  if (first?.is === "named" && /^make_(?:unique|shared)$/.test(at.text)) {
    // The project may have a function of that name itself.
    if (!target.text.startsWith("std::"))
      walk.builder.call("implicit", nameValue(walk, target), at, { args: [{ value: UNKNOWN, spread: true }] });
    return collectionOf("unique_ptr", constructAs(walk, first, at, args, "construct"));
  }
  if (!isNamed) return call(walk, { callee: walk.visit(target), at, args });
  const callee =
    name !== target
      ? member(receiverOf(walk, target), spelling(at))
      : target.type === "qualified_identifier"
        ? nameValue(walk, target)
        : walk.value(at.text);
  const externalResult = Object.hasOwn(USUAL_RESULTS, at.text) ? primitiveType(USUAL_RESULTS[at.text]!) : undefined;
  const result = call(walk, { callee, at, name: spelling(at), args, typeArgs, externalResult });
  if (result.op !== "result") return result;
  const site = walk.builder.siteAt(result.site);
  site.onConstant = isCalledOnConstant(walk, target);
  site.args?.forEach((arg, place) => {
    if (MOVES.test(args[place]!.node!.field("function")?.text ?? "")) arg.isTemporary = true;
  });
  return MOVES.test(target.text) && site.args?.length === 1 ? site.args[0]!.value : result;
}
