import { union } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { returning } from "../support/walk/functions";
import { callOperator, lastValue, primitive, skip } from "../support/walk/uses";
import type { Walk, Handler } from "../support/walk/walk";
import type { SyntaxNode } from "../support/syntax-tree";
import { elementOf } from "../support/values";
import { arrayOf } from "./types";

export const STATEMENTS: Record<string, Handler> = {
  return_statement: (walk, node) => returning(walk, node.firstChild),
  "break_statement continue_statement": skip,
  labeled_statement: (walk, node) => walk.visit(node.children.at(-1)),
  "expression_statement switch_rule yield_statement": lastValue,
  enhanced_for_statement(walk, node) {
    const items = walk.visit(node.field("value"));
    callOperator(walk, items, "iterator", node, []);
    const type = arrayOf(walk.type(node.field("type")), node.fields("dimensions"));
    walk.declareLocal(node.field("name"), type, elementOf(items));
    walk.visit(node.field("body"));
  },
  resource(walk, node) {
    const at = node.field("name");
    const value = walk.visit(node.field("value") ?? node.firstChild);
    walk.declareLocal(at, walk.type(node.field("type")), value);
    callOperator(walk, at ? walk.value(at.text) : value, "close", node, []);
  },
  catch_formal_parameter: (walk, node) => walk.declareLocal(node.field("name"), walk.type(node.child("catch_type"))),
  "type_pattern record_pattern_component"(walk, node) {
    const [type, at] = node.children.slice(-2);
    walk.declareLocal(at, walk.type(type));
  },
  instanceof_expression(walk, node) {
    walk.visit(node.field("left"));
    walk.declareLocal(node.field("name"), walk.type(node.field("right")));
    walk.visit(node.field("pattern"));
    return primitive("boolean");
  },
  switch_expression: switchOver,
};

function switchOver(walk: Walk, node: SyntaxNode): Expr {
  walk.visit(node.field("condition"));
  const values = walk.block(() => node.field("body")?.children.map((each) => walk.visit(each)) ?? []);
  const known = values.filter(({ op }) => op !== "unknown");
  return known.length > 0 ? walk.hold(union(known)) : { op: "unknown" };
}
