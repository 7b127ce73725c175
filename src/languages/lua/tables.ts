/** A table that a file puts functions in is taken for a class, whether it is used as one or as a module. */
import { member, ref } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode, SyntaxTree } from "../support/syntax-tree";
import { defineType, defineVariable } from "../support/walk/definitions";
import { type Code, defineFunction } from "../support/walk/functions";
import { declareUntyped } from "../support/walk/untyped-locals";
import type { Container, Walk } from "../support/walk/walk";

const HOLDER = /\bfunction\s+([\w.]+)[.:]\w+|\b([\w.]+)\.\w+\s*=\s*function\b/g;

const holders = new WeakMap<SyntaxTree, Set<string>>();
const tables = new WeakMap<Walk, Map<string, Container>>();

/** Whether the file gives functions to the table that is spelled so and starts as this value. */
export function becomesClass(spelled: string, value: SyntaxNode): boolean {
  const { tree } = value;
  if (!holders.has(tree))
    holders.set(tree, new Set([...tree.source.matchAll(HOLDER)].map((match) => match[1] ?? match[2]!)));
  const hasFunctions =
    value.type === "table_constructor" &&
    value.children.some(
      (field) => field.field("name")?.type === "identifier" && field.field("value")?.type === "function_definition",
    );
  return hasFunctions || (holders.get(tree)!.has(spelled) && value.type !== "identifier");
}

/** Walks definitions as members of the file's table that is spelled so. False when there is none. */
export function inTable(walk: Walk, spelled: string | undefined, define: () => void): boolean {
  const container = spelled === undefined ? undefined : tables.get(walk)?.get(spelled);
  if (container) walk.within(container, { index: container.index, name: spelled! }, define);
  return container !== undefined;
}

export function defineTable(
  walk: Walk,
  spelled: string,
  at: SyntaxNode,
  whole: SyntaxNode,
  value: SyntaxNode,
  fileOnly?: true,
): Expr {
  const members = (): void => {
    tables.set(walk, (tables.get(walk) ?? new Map<string, Container>()).set(spelled, walk.container));
    const literal = value.type === "table_constructor" ? value : value.field("arguments")?.child("table_constructor");
    for (const field of literal?.children ?? []) {
      const [name, held] = [field.field("name"), field.field("value")];
      if (name?.type === "identifier" && held) defineMember(walk, name, field, held);
      else walk.visitAll(field.children);
    }
  };
  const supertypes = basesOf(walk, value);
  return ref(
    defineType(walk, {
      kind: "class",
      at,
      nodes: [whole],
      signature: spelled,
      facts: { fileOnly },
      supertypes: () => supertypes,
      members,
    }),
  );
}

/** A function, or any other value, under a name. */
export function defineMember(walk: Walk, at: SyntaxNode, whole: SyntaxNode, value: SyntaxNode, fileOnly?: true): void {
  if (value.type.startsWith("function_d")) {
    const takesSelf =
      value.field("name")?.type === "method_index_expression" || value.field("parameters")?.firstChild?.text === "self";
    const facts = { fileOnly, receiver: walk.receiver && !takesSelf ? ("none" as const) : undefined };
    const signature = whole.tree.source.slice(whole.start, value.field("parameters")?.end);
    defineFunction(walk, {
      ...codeOf(walk, value, takesSelf && !!walk.receiver),
      at,
      nodes: [whole],
      signature,
      facts,
    });
  } else defineVariable(walk, { at, nodes: [whole], body: value, facts: { fileOnly }, value: () => walk.visit(value) });
}

/** @param isMethod `self` is the receiver, and no parameter */
export function codeOf(walk: Walk, node: SyntaxNode, isMethod = false): Code {
  const written = (node.field("parameters")?.children ?? []).filter(({ text }) => !isMethod || text !== "self");
  return {
    parameters: written.map((at) => ({
      at,
      facts: at.text === "..." ? { rest: "positional" } : undefined,
      bind: (value) => declareUntyped(walk, at.text, value),
    })),
    run() {
      if (isMethod) declareUntyped(walk, "self", walk.self("self"));
      walk.visit(node.field("body"));
    },
  };
}

/** The table that a metatable sends lookups to. Nearly always that is the metatable itself. */
export function lookedUpIn(metatable: SyntaxNode | undefined): SyntaxNode | undefined {
  return metatable?.type === "table_constructor"
    ? metatable.children.find((field) => field.field("name")?.text === "__index")?.field("value")
    : metatable;
}

/** `setmetatable({}, Base)`, `Base:extend()`, `class(Base)`, and a module that is added to. */
function basesOf(walk: Walk, value: SyntaxNode): TypeExpr[] {
  if (value.type === "table_constructor") return [];
  const [callee, args = []] = [value.field("name"), value.field("arguments")?.children];
  const isMetatable = callee?.text === "setmetatable";
  const base = isMetatable
    ? lookedUpIn(args[1])
    : callee?.text === "require" || !callee
      ? value
      : callee.type === "method_index_expression"
        ? callee.field("table")
        : args.find(({ type }) => type !== "string");
  if (callee && base !== value && !isMetatable)
    walk.builder.access(
      "read",
      callee.field("method") ? member(walk.visit(base), callee.field("method")!.text) : walk.visit(callee),
      callee,
    );
  return base ? [{ is: "typeOf", of: walk.visit(base) }] : [];
}
