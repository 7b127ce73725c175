/** Statements and expressions. A property's name keeps its `$`, which sets it apart from a method's. */
import { EXTERNAL, member, NULL, union, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { joinedText } from "../support/constants";
import type { SyntaxNode } from "../support/syntax-tree";
import { elementOf, indexOf, typed } from "../support/values";
import { recordOf, stringOfType } from "../support/walk/constants";
import { ARRAY, returning } from "../support/walk/functions";
import { docBefore } from "../support/walk/symbols";
import {
  addedTo,
  addToUntyped,
  assignUntyped,
  isLocal,
  narrowUntyped,
  readUntyped,
} from "../support/walk/untyped-locals";
import { type ArgumentSyntax, call, callOperator, either, lastValue } from "../support/walk/uses";
import { childrenOfType, type Handler, type Walk } from "../support/walk/walk";
import { nameValue } from "./namespaces";
import { documentedType, globalType } from "./types";

const NAME = /^(?:name|qualified_name|relative_name|relative_scope)$/;

const OFFSET_METHODS = { read: "offsetGet", isset: "offsetExists", unset: "offsetUnset" };
const LOOP_METHODS = ["getIterator", "rewind", "valid", "current", "next"];
const MAX_CONDITION_DEPTH = 6;

export const CODE: Record<string, Handler> = {
  variable_name: (walk, { text }) =>
    text === "$this" ? walk.self("self") : isLocal(walk, text) ? readUntyped(walk, text) : UNKNOWN,
  "name qualified_name relative_name relative_scope": (walk, node) =>
    walk.builder.access("read", nameValue(walk, node.text), node),
  null: () => NULL,
  "string encapsed_string": stringOfType(),
  "heredoc nowdoc integer float boolean unary_op_expression": (walk, node) => (walk.visitAll(node.children), EXTERNAL),
  cast_expression(walk, node) {
    const value = walk.visit(node.field("value"));
    if (node.field("type")?.text === "string") callOperator(walk, value, "__toString", node, []);
    return EXTERNAL;
  },
  clone_expression(walk, node) {
    const value = walk.hold(walk.visit(node.firstChild));
    callOperator(walk, value, "__clone", node, []);
    return value;
  },
  "parenthesized_expression argument array_element_initializer variadic_unpacking error_suppression_expression":
    lastValue,
  throw_expression: (walk, node) => (walk.visit(node.firstChild), walk.names.exitBranch(), NULL),
  return_statement: (walk, node) => (returning(walk, node.firstChild), walk.names.exitBranch()),
  "if_statement else_if_clause"(walk, node) {
    const [condition, body] = [node.field("condition"), node.field("body")];
    walk.visit(condition);
    walk.names.branch(() => (narrowBy(walk, condition, true), walk.visit(body)));
    walk.visitAll(node.fields("alternative"));
    const last = body?.type === "compound_statement" ? body.children.at(-1) : body;
    if (/^(?:return|throw|continue|break)\b/.test(last?.text ?? "")) narrowBy(walk, condition, false);
  },
  foreach_statement(walk, node) {
    const [items, written] = node.children;
    const [target, list] = [written?.type === "pair" ? written.children[1] : written, walk.visit(items)];
    for (const method of LOOP_METHODS) callOperator(walk, list, method, node, []);
    if (written?.type === "pair") callOperator(walk, list, "key", node, []);
    const type = documentedType(walk, undefined, docBefore(node), "var", target?.text);
    assignTo(walk, target, walk.hold(elementOf(list), type));
    walk.visit(node.field("body"));
  },
  global_declaration(walk, node) {
    for (const { text } of node.children) assignUntyped(walk, text, walk.hold(undefined, globalType(walk, node, text)));
  },
  catch_clause(walk, node) {
    const type = walk.type(
      node.field("type")?.children.length === 1 ? node.field("type")!.firstChild : node.field("type"),
    );
    assignTo(walk, node.field("name"), type ? typed(type) : UNKNOWN);
    walk.visit(node.field("body"));
  },
  conditional_expression(walk, node, position) {
    const [condition, body] = [node.field("condition"), node.field("body")];
    if (!body) return either(walk, [condition, node.field("alternative")], position);
    walk.visit(condition);
    const values = [body, node.field("alternative")].map((each) =>
      walk.names.branch(() => (narrowBy(walk, condition, each === body), walk.visit(each, position))),
    );
    return walk.hold(union(values));
  },
  binary_expression(walk, node, position) {
    const operator = node.field("operator")?.type;
    if (operator === "??") return either(walk, node.children, position);
    if (operator === "&&" || operator === "||") {
      const left = node.field("left");
      walk.visit(left);
      walk.names.branch(() => (narrowBy(walk, left, operator === "&&"), walk.visit(node.field("right"))));
      return EXTERNAL;
    }
    const operands = node.children.map((each) => walk.visit(each));
    return operator === "." ? joinedText(operands) : EXTERNAL;
  },
  match_expression: (walk, node, position) => (
    walk.visit(node.field("condition")),
    either(walk, node.field("body")?.children ?? [], position)
  ),
  "match_conditional_expression match_default_expression": lastValue,
  array_creation_expression(walk, node) {
    const values = node.children.map((each) => walk.visit(each));
    // `[$this, 'name']` is a method.
    const [first, name] = [node.firstChild?.text ?? "", node.children[1]?.child("string")];
    if (values.length !== 2 || !name || !/^\$this$|::class$/.test(first))
      return recordOf(ARRAY, node.children.map(keyOf), values);
    return walk.builder.access("read", member(values[0]!, name.text.slice(1, -1)), name);
  },
  subscript_expression(walk, node) {
    const [of = UNKNOWN, ...keys] = node.children.map((each) => walk.visit(each));
    callOperator(walk, of, OFFSET_METHODS[useOf(node) ?? "read"], node, keys);
    return indexOf(of);
  },
  "member_access_expression nullsafe_member_access_expression scoped_property_access_expression class_constant_access_expression"(
    walk,
    node,
  ) {
    const { of, name, at } = accessOf(walk, node);
    if (!name || name === "class") return name ? of : UNKNOWN;
    const [read, use] = [member(of, name), useOf(node)];
    return walk.builder.access("read", use && read.op === "member" ? { ...read, otherwise: `__${use}` } : read, at);
  },
  "assignment_expression reference_assignment_expression augmented_assignment_expression"(walk, node) {
    const [left, operator] = [node.field("left"), node.field("operator")?.type];
    const before = operator ? walk.visit(left) : NULL;
    const value = walk.hold(
      union([before, walk.visit(node.field("right"))]),
      documentedType(walk, undefined, node.parent && docBefore(node.parent), "var"),
    );
    assignTo(walk, left, value);
    return value;
  },
  "function_call_expression object_creation_expression"(walk, node) {
    const at = node.firstChild ?? node;
    if (at.type === "anonymous_class") return walk.visit(at);
    const callee = NAME.test(at.type) ? nameValue(walk, at.text) : walk.visit(at);
    const name = NAME.test(at.type)
      ? at.text.split("\\").at(-1)
      : at.type === "variable_name"
        ? at.text.slice(1)
        : undefined;
    const result = invoke(walk, node, callee, at, name);
    const counted = name === "count" && result.op === "result" && walk.builder.siteAt(result.site).args?.[0];
    if (counted) callOperator(walk, counted.value, name, at, []);
    return name === "compact" ? compacted(walk, node) : result;
  },
  "member_call_expression nullsafe_member_call_expression scoped_call_expression"(walk, node) {
    const [of, at = node] = [walk.visit(node.firstChild), node.field("name")];
    return invoke(
      walk,
      node,
      at.type === "name" ? member(of, at.text) : (walk.visit(at), UNKNOWN),
      at,
      at.type === "name" ? at.text : undefined,
    );
  },
};

/** These two do not read what they are given. */
function useOf({ parent }: SyntaxNode): "isset" | "unset" | undefined {
  if (parent?.type === "unset_statement") return "unset";
  return parent?.type === "argument" && parent.parent!.parent!.field("function")?.text === "isset"
    ? "isset"
    : undefined;
}

function keyOf({ children: [key, value] }: SyntaxNode): string | undefined {
  return value && key?.type.endsWith("string") && key.children.length === 1 && !key.text.includes("$")
    ? key.text.slice(1, -1)
    : undefined;
}

/** `f(...)` only names the function. */
function invoke(walk: Walk, node: SyntaxNode, callee: Expr, at: SyntaxNode, name: string | undefined): Expr {
  const list = node.child("arguments");
  if (list?.child("variadic_placeholder")) return walk.builder.access("read", callee, at);
  const args = childrenOfType(list, "argument").map((each): ArgumentSyntax => ({
    node: each.children.at(-1),
    name: each.field("name")?.text,
    spread: !!each.child("variadic_unpacking"),
  }));
  return call(walk, {
    kind: node.type === "object_creation_expression" ? "construct" : "call",
    callee,
    at,
    name,
    args,
    receiverName: node.type.includes("member_call") ? receiverName(node.firstChild) : undefined,
  });
}

/** That of the variable, the property or the getter. */
function receiverName(receiver: SyntaxNode | undefined): string | undefined {
  if (!receiver || receiver.text === "$this") return undefined;
  return (receiver.type === "variable_name" ? receiver : receiver.field("name"))?.text ?? "";
}

function accessOf(walk: Walk, node: SyntaxNode): { of: Expr; name?: string; at: SyntaxNode } {
  const [holder, at = node] = node.children;
  const isProperty = node.type.includes("member");
  const name = isProperty ? (at.type === "name" ? `$${at.text}` : undefined) : at.text;
  return { of: walk.visit(holder), name, at };
}

/** What `instanceof` says of a local, given that the condition holds or that it does not. */
function narrowBy(walk: Walk, test: SyntaxNode | undefined, holds: boolean, depth = 0): void {
  if (!test || depth > MAX_CONDITION_DEPTH) return;
  const [operator, left, right] = [test.field("operator")?.type, test.field("left"), test.field("right")];
  if (test.type === "parenthesized_expression") narrowBy(walk, test.firstChild, holds, depth + 1);
  else if (test.type === "unary_op_expression" && test.text.startsWith("!"))
    narrowBy(walk, test.children.at(-1), !holds, depth + 1);
  else if (operator === (holds ? "&&" : "||")) for (const each of [left, right]) narrowBy(walk, each, holds, depth + 1);
  else if (operator === "instanceof" && left && right && NAME.test(right.type)) {
    const name = left.text.replace(/^!\s*/, "");
    if (holds === (name === left.text) && isLocal(walk, name))
      narrowUntyped(walk, name, { is: "named", name: nameValue(walk, right.text) });
  }
}

function assignTo(walk: Walk, target: SyntaxNode | undefined, value: Expr): void {
  if (!target || !walk.builder.enter(target)) return;
  if (target.type === "variable_name") assignUntyped(walk, target.text, value);
  else if (target.type === "list_literal" || target.type === "by_ref")
    for (const part of target.children) assignTo(walk, part, target.type === "by_ref" ? value : elementOf(value));
  else if (target.type === "subscript_expression") {
    const [holder, key] = target.children;
    walk.visit(key);
    if (holder?.type === "variable_name") callOperator(walk, walk.visit(holder), "offsetSet", target, [value]);
    if (holder?.type === "variable_name") addToUntyped(walk, holder.text, ARRAY, value);
    else assignTo(walk, holder, addedTo(ARRAY, value));
  } else if (target.type.endsWith("access_expression")) {
    const { of, name, at } = accessOf(walk, target);
    if (name) walk.builder.access("write", member(of, name), at);
    if (name && walk.receiver && /^(?:\$this|self|static)$/.test(target.firstChild!.text))
      walk.builder.assignField(walk.receiver.index, name, value);
    else if (name) walk.builder.assignMember(of, name, value);
  } else walk.visit(target);
  walk.builder.leave();
}

/** `compact('boat')` is `['boat' => $boat]`. */
function compacted(walk: Walk, call: SyntaxNode): Expr {
  const names = (call.field("arguments")?.children ?? []).map(({ text }) => text.slice(1, -1));
  return recordOf(
    ARRAY,
    names,
    names.map((name) => (isLocal(walk, `$${name}`) ? readUntyped(walk, `$${name}`) : UNKNOWN)),
  );
}
