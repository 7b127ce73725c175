/** Variables, assignments and the expressions that are no calls. */
import { EXTERNAL, member, NULL, union, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { TRUE } from "../support/constants";
import type { SyntaxNode } from "../support/syntax-tree";
import { elementOf, indexOf } from "../support/values";
import { constantList, recordOf, stringOfType, sum } from "../support/walk/constants";
import { defineVariable } from "../support/walk/definitions";
import { ARRAY, returning } from "../support/walk/functions";
import { assignUntyped, isLocal, narrowUntyped, readUntyped } from "../support/walk/untyped-locals";
import { callOperator, either, lastValue, readMember } from "../support/walk/uses";
import type { Handler, Walk } from "../support/walk/walk";
import { addItem, selfValue, send } from "./calls";
import { constantValue, keyOf } from "./definitions";

export const CODE: Record<string, Handler> = {
  self: selfValue,
  nil: () => NULL,
  true: () => TRUE,
  "heredoc_beginning chained_string regex integer float false range unary": (walk, node) => (
    walk.visitAll(node.children),
    EXTERNAL
  ),
  "string simple_symbol delimited_symbol bare_string bare_symbol": stringOfType(),
  "string_array symbol_array": constantList,
  "instance_variable class_variable": (walk, node) => member(walk.self("self"), node.text),
  "constant scope_resolution"(walk, node) {
    const value = constantValue(walk, node);
    return value
      ? walk.builder.access("read", value, node.field("name") ?? node)
      : readMember(walk, walk.visit(node.field("scope")), node.field("name"));
  },
  "block_body then else parenthesized_statements argument_list splat_argument": lastValue,
  "body_statement begin"(walk, node, position) {
    const isClause = ({ type }: SyntaxNode): boolean => type === "rescue" || type === "ensure";
    const value = walk.visitAll(
      node.children.filter((each) => !isClause(each)),
      position,
    );
    walk.visitAll(node.children.filter(isClause));
    return value;
  },
  "if unless elsif conditional if_modifier unless_modifier"(walk, node, position) {
    const condition = node.field("condition");
    walk.visit(condition);
    const first = walk.names.branch(() => {
      if (!node.type.startsWith("unless")) narrowBy(walk, condition);
      return either(walk, [node.field("consequence") ?? node.field("body")], position);
    });
    return walk.hold(union([first, either(walk, [node.field("alternative")], position)]));
  },
  case(walk, node, position) {
    walk.visit(node.field("value"));
    return either(
      walk,
      node.children.filter(({ fieldName }) => fieldName !== "value"),
      position,
    );
  },
  when(walk, node, position) {
    const patterns = node.fields("pattern");
    walk.visitAll(patterns);
    return walk.names.branch(() => {
      narrow(
        walk,
        node.parent!.field("value"),
        patterns.map(({ firstChild }) => firstChild),
      );
      return walk.visit(node.field("body"), position);
    });
  },
  for(walk, node) {
    assignTo(walk, node.field("pattern"), elementOf(walk.visit(node.field("value")?.firstChild)));
    walk.visit(node.field("body"));
  },
  exception_variable(walk, node) {
    const caught = node.parent!.field("exceptions")?.children.map((each) => constantValue(walk, each) ?? UNKNOWN) ?? [
      EXTERNAL,
    ];
    assignTo(walk, node.firstChild, union(caught.map((name): Expr => ({ op: "typed", type: { is: "named", name } }))));
  },
  "array_pattern hash_pattern find_pattern as_pattern keyword_pattern"(walk, node) {
    for (const each of node.children) {
      if (each.type === "identifier" || (each.type === "hash_key_symbol" && node.children.length === 1))
        assignUntyped(walk, each.text, UNKNOWN);
      else walk.visit(each);
    }
  },
  return(walk, node) {
    returning(walk, node.firstChild);
    walk.names.exitBranch();
    return NULL;
  },
  "array right_assignment_list": (walk, node) => ({
    op: "collection",
    class: ARRAY,
    items: node.children.map((each, key) => ({ slot: 0, key, value: walk.visit(each) })),
  }),
  hash: (walk, node) =>
    recordOf(
      "Hash",
      node.children.map(keyOf),
      node.children.map((each) => walk.visit(each)),
    ),
  pair: (walk, node) => (walk.visit(node.field("key")), walk.visit(node.field("value"))),
  element_reference(walk, node) {
    const [of = UNKNOWN, ...keys] = node.children.map((each) => walk.visit(each));
    callOperator(walk, of, "[]", node, keys);
    return indexOf(of);
  },
  binary(walk, node, position) {
    const [left, right, operator = node] = [node.field("left"), node.field("right"), node.field("operator")];
    if (/^(?:\|\||or)$/.test(operator.type)) return either(walk, [left, right], position);
    const first = walk.visit(left);
    if (/^(?:&&|and)$/.test(operator.type)) return walk.names.branch(() => (narrowBy(walk, left), walk.visit(right)));
    const second = walk.visit(right);
    if (operator.type === "<<") addItem(walk, left, ARRAY, second);
    if (first.op === "external") return operator.type === "+" ? sum(EXTERNAL, first, second) : EXTERNAL;
    return callOperator(walk, first, operator.type, operator, [second]);
  },
  "assignment operator_assignment"(walk, node) {
    const [left, right, operator] = [node.field("left"), node.field("right"), node.field("operator")?.type];
    if (left?.type === "constant" && walk.isAtMemberLevel)
      return defineVariable(walk, { at: left, nodes: [node], body: right, value: () => walk.visit(right) });
    const isLocalName = left?.type === "identifier" && isLocal(walk, left.text);
    const before = operator && isLocalName ? readUntyped(walk, left.text) : NULL;
    const value = walk.hold(walk.visit(right));
    const earlier = assignTo(walk, left, union([before, value]), operator !== undefined);
    return operator === "||=" ? walk.hold(union([before, earlier, value])) : value;
  },
};

function narrowBy(walk: Walk, condition: SyntaxNode | undefined): void {
  const test = condition?.field("operator")?.type === "&&" ? condition.field("left") : condition;
  if (/^(?:is_a|kind_of|instance_of)\?$/.test(test?.field("method")?.text ?? ""))
    narrow(walk, test!.field("receiver"), [test!.field("arguments")?.firstChild]);
}

/** For the rest of the branch, the local is of one of these classes. */
function narrow(walk: Walk, local: SyntaxNode | undefined, classes: (SyntaxNode | undefined)[]): void {
  if (local?.type !== "identifier" || !isLocal(walk, local.text)) return;
  const names = classes.flatMap((each) => (each && constantValue(walk, each)) ?? []);
  if (names.length === classes.length)
    narrowUntyped(walk, local.text, { is: "union", of: names.map((name) => ({ is: "named", name })) });
}

/** Returns what the target held before, where it `alsoReads` that. */
function assignTo(walk: Walk, target: SyntaxNode | undefined, value: Expr, alsoReads = false): Expr {
  if (!target || !walk.builder.enter(target)) return NULL;
  const method = target.field("method");
  let earlier = NULL;
  if (target.type === "identifier") assignUntyped(walk, target.text, value);
  else if (/^(?:instance|class)_variable$/.test(target.type) && walk.receiver) {
    walk.builder.assignField(walk.receiver.index, target.text, value);
    earlier = member(walk.self("self"), target.text);
  } else if (method) {
    const of = walk.visit(target.field("receiver"));
    if (alsoReads) earlier = send(walk, of, method, []);
    send(walk, of, method, [{ node: undefined, visit: () => value }], `${method.text}=`);
  } else if (target.type === "element_reference") {
    const [of = UNKNOWN, ...keys] = target.children.map((each) => walk.visit(each));
    if (alsoReads) callOperator(walk, of, "[]", target, keys);
    callOperator(walk, of, "[]=", target, [...keys, value]);
    addItem(walk, target.firstChild, "Hash", value);
  } else if (/assignment/.test(target.type))
    target.children.forEach((part, place) => assignTo(walk, part, indexOf(value, place)));
  walk.builder.leave();
  return earlier;
}
