/** Statements and expressions. */
import { EXTERNAL, member, NULL, ref, union, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { collectionOf, elementOf, indexOf, typed } from "../support/values";
import { ARRAY, defineLambda, defineTitled, returning } from "../support/walk/functions";
import { addToUntyped, assignUntyped, declareUntyped, isLocal, readUntyped } from "../support/walk/untyped-locals";
import { call, either, lastValue, positional, readMember } from "../support/walk/uses";
import { type Handler, moduleNamed, type Walk } from "../support/walk/walk";
import { codeOf, inTable, lookedUpIn } from "./tables";

export const CODE: Record<string, Handler> = {
  identifier: (walk, node) => walk.builder.access("read", nameValue(walk, node.text), node),
  nil: () => NULL,
  "string number true false unary_expression": (walk, node) => (walk.visit(node.field("operand")), EXTERNAL),
  parenthesized_expression: lastValue,
  dot_index_expression: (walk, node) => readMember(walk, walk.visit(node.field("table")), node.field("field")),
  bracket_index_expression: (walk, node) => indexOf(node.children.map((each) => walk.visit(each))[0] ?? UNKNOWN),
  binary_expression(walk, node, position) {
    const operator = node.field("operator")?.type;
    if (operator === "or") return either(walk, node.children, position);
    const last = walk.visitAll(node.children);
    return operator === "and" ? last : EXTERNAL;
  },
  function_definition: (walk, node, position) => defineLambda(walk, codeOf(walk, node), position),
  table_constructor(walk, node) {
    if (!node.children.some((field) => field.field("name")?.type === "identifier"))
      return collectionOf(ARRAY, union(node.children.map((field) => walk.visitAll(field.children))));
    const object = walk.builder.declare({ kind: "object", name: "", local: true });
    for (const field of node.children)
      walk.builder.declare(
        { kind: "variable", name: field.field("name")?.text ?? "", values: [walk.visit(field.field("value"))] },
        object,
      );
    return ref(object);
  },
  function_call: invocation,
  return_statement(walk, node) {
    const [first, ...others] = node.firstChild?.children ?? [];
    if (walk.builder.owner === 0 && first) walk.module.moduleValue = walk.visit(first);
    else returning(walk, first);
    walk.visitAll(others);
    walk.names.exitBranch();
  },
  for_numeric_clause: (walk, node) => (
    walk.visitAll(node.children.slice(1)),
    declareUntyped(walk, node.firstChild?.text ?? "", EXTERNAL)
  ),
  for_generic_clause(walk, node) {
    const [names, source] = [node.child("variable_list")?.children ?? [], node.child("expression_list")?.firstChild];
    const table = /^i?pairs$/.test(source?.field("name")?.text ?? "")
      ? source!.field("arguments")?.firstChild
      : undefined;
    const items = walk.visit(table ?? source);
    names.forEach(({ text }, place) => declareUntyped(walk, text, table && place === 1 ? elementOf(items) : UNKNOWN));
  },
};

export function isLuaTestFile(path: string): boolean {
  return /(?:^|\/)(?:tests?|spec)\/|_(?:test|spec)\.lua$/.test(path);
}

function nameValue(walk: Walk, name: string): Expr {
  return isLocal(walk, name) ? readUntyped(walk, name) : walk.names.use(name);
}

function invocation(walk: Walk, node: SyntaxNode): Expr | void {
  const [target = node, nodes = []] = [node.field("name"), node.field("arguments")?.children];
  const [first, second] = nodes;
  const name = target.type.endsWith("identifier") || target.type === "dot_index_expression" ? target.text : "";
  if (name === "require" && first?.type === "string") {
    const specifier = first.field("content")?.text ?? "";
    walk.builder.addImport(node, { specifier, deferred: walk.frame && true });
    return moduleNamed(specifier);
  }
  if (name === "setmetatable" && first) return setMetatable(walk, first, second);
  if (name === "table.insert" && first)
    return (walk.visitAll(nodes.slice(0, -1)), addToUntyped(walk, first.text, ARRAY, walk.visit(nodes.at(-1))));
  if (
    /^(?:it|test|describe)$/.test(name) &&
    first?.type === "string" &&
    second?.type === "function_definition" &&
    isLuaTestFile(walk.path)
  )
    return defineTitled(walk, first, node, name !== "describe", () => walk.visit(second.field("body")));
  const at =
    target.type === "bracket_index_expression" ? target : (target.field("method") ?? target.field("field") ?? target);
  const callee =
    at !== target
      ? member(walk.visit(target.field("table")), at.text)
      : name
        ? nameValue(walk, name)
        : walk.visit(target);
  const result = call(walk, { callee, at, args: positional(nodes) });
  return name === "assert" && result.op === "result" ? walk.builder.siteAt(result.site).args?.[0]?.value : result;
}

/** The table becomes an instance of what its metatable looks up in, or, if it is a class, inherits from that. */
function setMetatable(walk: Walk, table: SyntaxNode, metatable: SyntaxNode | undefined): Expr {
  const [own, base] = [walk.visit(table), lookedUpIn(metatable)];
  if (base?.row !== metatable?.row)
    walk.visitAll(metatable?.children.filter((field) => field.field("value")?.row !== base?.row) ?? []);
  if (!base) return own;
  const inherited = walk.visit(base);
  if (
    !isLocal(walk, table.text) &&
    inTable(walk, table.text, () =>
      walk.builder.at(walk.container.index).supertypes!.push({ is: "typeOf", of: inherited }),
    )
  )
    return own;
  const instance =
    base.text === "self" || isLocal(walk, base.text) ? inherited : typed({ is: "named", name: inherited });
  if (isLocal(walk, table.text)) assignUntyped(walk, table.text, instance);
  return instance;
}
