/** Statements and expressions. A node with no handler has the value of the last expression in it. */
import { ANY_TYPE, EXTERNAL, member, NULL, union, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { awaited, collectionOf, elementOf, typed } from "../support/values";
import { ARRAY, defineLambda } from "../support/walk/functions";
import { call, construct, skip } from "../support/walk/uses";
import type { Handler } from "../support/walk/walk";
import { runBody } from "./definitions";
import { argumentsIn, visitSequence } from "./selectors";
import { parametersIn, typeIn } from "./types";

const builtIn: Handler = (walk, node) => (visitSequence(walk, node.children), EXTERNAL);

export const CODE: Record<string, Handler> = {
  "label type_arguments": skip,
  identifier: (walk, node) => visitSequence(walk, [node])[0],
  identifier_dollar_escaped: (walk, node) => walk.builder.access("read", walk.value(node.text), node),
  type_identifier: (walk, node) => void typeIn(walk, [node]),
  this: (walk) => walk.self("self"),
  super: (walk) => walk.self("super"),
  null_literal: () => NULL,
  "string_literal decimal_integer_literal decimal_floating_point_literal true false set_or_map_literal": builtIn,
  "equality_expression relational_expression logical_and_expression logical_or_expression": builtIn,
  "additive_expression multiplicative_expression": (walk, node) => visitSequence(walk, node.children)[0],
  throw_expression: (walk, node) => (visitSequence(walk, node.children), NULL),
  await_expression: (walk, node) => awaited(visitSequence(walk, node.children)[0] ?? UNKNOWN),
  if_null_expression: (walk, node, position) => walk.hold(union(visitSequence(walk, node.children, position))),
  conditional_expression: (walk, node, position) =>
    walk.hold(union(visitSequence(walk, node.children, position).slice(1))),
  assignable_expression: (walk, node) => visitSequence(walk, node.children, {}, true)[0],
  list_literal(walk, node) {
    const written = typeIn(walk, node.child("type_arguments")?.children);
    const items = visitSequence(
      walk,
      node.children.filter(({ type }) => type !== "type_arguments"),
    );
    return collectionOf(ARRAY, written ? typed(written) : union(items));
  },
  type_cast_expression(walk, node) {
    visitSequence(walk, node.children.slice(0, -1));
    return typed(typeIn(walk, node.child("type_cast")?.children) ?? ANY_TYPE);
  },
  type_test_expression(walk, node) {
    const [subject, test] = [node.children.slice(0, -1), node.child("type_test")];
    const type = typeIn(walk, test?.children);
    visitSequence(walk, subject);
    // The name is promoted until the `if` ends, its `else` included.
    const isPromoted = subject.length === 1 && walk.local(subject[0]!.text) && test?.firstChild?.text === "is";
    if (isPromoted && /^(?:if_statement|logical_and_expression)$/.test(node.parent!.type))
      walk.narrow(subject[0]!.text, type);
    return EXTERNAL;
  },
  "new_expression const_object_expression"(walk, node) {
    const [type, named, args] = [
      typeIn(walk, node.children),
      node.child("identifier"),
      argumentsIn(walk, node.child("arguments")),
    ];
    if (named && type?.is === "named") return call(walk, { callee: member(type.name, named.text), at: named, args });
    return construct(walk, type, node.children.findLast((each) => each.type === "type_identifier") ?? node, args);
  },
  function_expression(walk, node, position) {
    const parameters = parametersIn(walk, node.field("parameters"));
    return defineLambda(walk, { parameters, run: (inner) => runBody(walk, node.field("body"), inner) }, position);
  },
  return_statement(walk, node) {
    walk.frame?.returns.push(...visitSequence(walk, node.children, { expected: walk.frame.expected }));
  },
  for_loop_parts(walk, node) {
    const at = node.field("name");
    const items: Expr | undefined = visitSequence(walk, at ? node.fields("value") : node.children)[0];
    walk.declareLocal(at, at && typeIn(walk, node.children), elementOf(items ?? UNKNOWN));
  },
  variable_pattern: (walk, node) => walk.declareLocal(node.child("identifier"), typeIn(walk, node.children)),
  catch_parameters: (walk, node) => node.children.forEach((at) => walk.declareLocal(at, undefined)),
};
