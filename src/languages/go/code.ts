/** Statements and expressions. */
import { ANY_TYPE, EXTERNAL, member, NULL, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { elementOf, typed } from "../support/values";
import { stringOfType, sum } from "../support/walk/constants";
import { defineLambda, returning } from "../support/walk/functions";
import { call, cast, lastValue, readMember, readName } from "../support/walk/uses";
import { childrenOfType, type Handler, type Walk } from "../support/walk/walk";
import { codeOf, valuesFor } from "./definitions";

export const CODE: Record<string, Handler> = {
  identifier: readName,
  nil: () => NULL,
  "int_literal float_literal imaginary_literal rune_literal true false iota": () => EXTERNAL,
  "interpreted_string_literal raw_string_literal": stringOfType(),
  "type_identifier qualified_type slice_type array_type map_type channel_type pointer_type function_type generic_type":
    (walk, node) => typed(walk.type(node) ?? ANY_TYPE),
  "parenthesized_expression literal_element variadic_argument": lastValue,
  unary_expression(walk, node) {
    const operand = walk.visit(node.field("operand"));
    return node.field("operator")?.type === "<-" ? elementOf(operand) : operand;
  },
  binary_expression(walk, node) {
    const [left, right] = [walk.visit(node.field("left")), walk.visit(node.field("right"))];
    const operator = node.field("operator")?.type ?? "";
    if (/^(?:[<>=!]=|[<>]|&&|\|\|)$/.test(operator)) return EXTERNAL;
    const result = left.op === "external" ? right : left;
    return operator === "+" ? sum(result, left, right) : result;
  },
  selector_expression: (walk, node) => readMember(walk, walk.visit(node.field("operand")), node.field("field")),
  "index_expression slice_expression"(walk, node) {
    const [operand = UNKNOWN] = node.children.map((each) => walk.visit(each));
    return node.type === "index_expression" ? elementOf(operand) : operand;
  },
  type_assertion_expression: (walk, node) => cast(walk, node.field("operand"), node.field("type")),
  type_conversion_expression(walk, node) {
    const [type, operand] = [node.field("type"), node.field("operand")];
    // `f[A, B](x)` cannot be told from a conversion.
    if (type?.type !== "generic_type") return cast(walk, operand, type);
    const typeArgs = walk.types(type.field("type_arguments")?.children);
    return call(walk, { ...calleeOf(walk, type.field("type") ?? type), args: [{ node: operand }], typeArgs });
  },
  call_expression: invocation,
  func_literal: (walk, node, position) => defineLambda(walk, codeOf(walk, node), position),
  composite_literal(walk, node) {
    const type = walk.type(node.field("type"));
    fill(walk, node.field("body"), type);
    return typed(type ?? ANY_TYPE);
  },
  return_statement(walk, node) {
    const values = node.firstChild?.children ?? [];
    if (values.length === 1) returning(walk, values[0]);
    else walk.visitAll(values);
  },
  "short_var_declaration receive_statement assignment_statement": assignment,
  range_clause(walk, node) {
    const items = walk.hold(walk.visit(node.field("right")));
    const [first, second] = node.child(":=") ? (node.field("left")?.children ?? []) : [];
    walk.declareLocal(first, undefined, member(items, "range"));
    walk.declareLocal(second, undefined, elementOf(items));
  },
  type_switch_statement(walk, node) {
    walk.visit(node.field("initializer"));
    const [alias, value] = [node.field("alias")?.firstChild, walk.visit(node.field("value"))];
    for (const each of childrenOfType(node, "type_case", "default_case")) {
      const types = walk.types(each.children.filter(({ fieldName }) => fieldName === "type"));
      walk.visitWith(() => {
        walk.declareLocal(alias, types?.length === 1 ? types[0] : undefined, value);
        walk.visit(each.child("statement_list"));
      }, each);
    }
  },
};

function calleeOf(walk: Walk, node: SyntaxNode): { callee: Expr; at: SyntaxNode } {
  if (node.type.endsWith("identifier")) return { callee: walk.value(node.text), at: node };
  const [of, at] = node.children;
  if (node.type === "qualified_type" && of && at) return { callee: member(walk.value(of.text), at.text), at };
  if (node.type === "selector_expression" && at) return { callee: member(walk.visit(of), at.text), at };
  return { callee: walk.visit(node), at: node };
}

function invocation(walk: Walk, node: SyntaxNode): Expr {
  let target = node.field("function") ?? node;
  const nodes = node.field("arguments")?.children ?? [];
  const builtIn = target.type === "identifier" && !walk.local(target.text) ? target.text : "";
  if (builtIn === "new" && nodes[0] && !nodes[0].type.includes("type")) return walk.visit(nodes[0]);
  if (builtIn === "make" || builtIn === "new") return cast(walk, nodes[1], nodes[0]);
  if (builtIn === "append") return nodes.map((each) => walk.visit(each))[0] ?? UNKNOWN;
  if (
    target.type === "parenthesized_expression" &&
    target.text.startsWith("(*") &&
    !walk.local(target.text.slice(2, -1))
  )
    return cast(walk, nodes[0], target);
  let typeArgs = walk.types(node.field("type_arguments")?.children);
  const [generic, index] = [target.field("operand"), target.field("index")];
  if (generic && index && namesAType(walk, index) && !walk.local(generic.text))
    [target, typeArgs] = [generic, walk.types([index])];
  const args = nodes.map((each) => ({ node: each, spread: each.type === "variadic_argument" }));
  return call(walk, { ...calleeOf(walk, target), args, typeArgs });
}

/** Whether `f[x](…)` gives a type argument, rather than calling an element. */
function namesAType(walk: Walk, index: SyntaxNode): boolean {
  const text = index.text.replace(/^\*/, "");
  return /^[\p{L}_][\p{L}\d_.]*$/u.test(text) && !walk.local(text.split(".")[0]!);
}

/** A function that a literal puts in a field is what a call of that field runs. */
function fill(walk: Walk, body: SyntaxNode | undefined, type: TypeExpr | undefined): void {
  if (!body || !walk.builder.enter(body)) return;
  const isContainer = type?.is === "named" && type.name.op === "global" && type.name.from === undefined;
  for (const element of body.children) {
    const [key, value] = [element.field("key")?.firstChild, (element.field("value") ?? element).firstChild];
    const isField = key?.type === "identifier" && !isContainer;
    if (isField) readMember(walk, typed(type ?? ANY_TYPE), key);
    else walk.visit(key);
    if (value?.type === "literal_value") fill(walk, value, isContainer ? type.args?.at(-1) : undefined);
    else {
      const held = walk.visit(value);
      if (isField && type && mayBeFunction(value)) walk.builder.assignMember(typed(type), key.text, held);
    }
  }
  walk.builder.leave();
}

function mayBeFunction(node: SyntaxNode | undefined): boolean {
  return /^(?:identifier|selector_expression|func_literal)$/.test(node?.type ?? "");
}

function assignment(walk: Walk, node: SyntaxNode): void {
  const [left = [], right] = [node.field("left")?.children, node.field("right")];
  const sources = right?.type === "expression_list" ? right.children : right ? [right] : [];
  const values = valuesFor(walk, left.length, sources);
  left.forEach((target, position) => {
    const field = target.field("field");
    if (node.child(":=")) walk.declareLocal(target, undefined, values[position] ?? EXTERNAL);
    else if (target.type === "identifier") walk.builder.access("write", walk.value(target.text), target);
    else if (!field) walk.visit(target);
    else {
      const of = walk.visit(target.field("operand"));
      walk.builder.access("write", member(of, field.text), field);
      if (mayBeFunction(sources[position])) walk.builder.assignMember(of, field.text, values[position]!);
    }
  });
}
