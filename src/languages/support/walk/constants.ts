/** Strings, records and annotations, as the rules of frameworks read them. None of it changes what a call resolves to. */
import { EXTERNAL, union } from "../../../model/expressions";
import type { Expr } from "../../../model/facts";
import { constantTable, isText, joinedText, MAX_CONSTANT_ITEMS } from "../constants";
import type { SyntaxNode } from "../syntax-tree";
import { collectionOf } from "../values";
import type { Handler, Walk } from "./walk";

/** The grammars' names for the written parts of a string, and for its quotes and braces. */
const WRITTEN = /content$|fragment$|^escape_sequence$/;
const PUNCTUATION = /_(?:start|end|quote|brace)$/;

/** A handler for a string, with or without holes. Where overloads need one, it has the built-in type of that name. */
export function stringOfType(name?: string): Handler {
  return (walk, node) => {
    const constant = joinedText(node.firstChild ? node.children.map((part) => pieceOf(walk, part)) : [unquoted(node)]);
    if (name === undefined) return constant;
    return { op: "typed", type: { is: "external", name }, constant: isText(constant) ? constant : undefined };
  };
}

function unquoted({ text }: SyntaxNode): string {
  return text.replace(/^[@:]?["'`]?|["'`]$/g, "");
}

function pieceOf(walk: Walk, part: SyntaxNode): string | Expr {
  if (WRITTEN.test(part.type)) return part.text;
  if (PUNCTUATION.test(part.type)) return "";
  if (part.type !== "interpolation") return walk.visit(part);
  const inner = part.children.filter(({ type }) => !PUNCTUATION.test(type));
  return inner.map((each) => walk.visit(each))[0] ?? EXTERNAL;
}

/** The result of an addition, which is the two operands joined if they are strings. */
export function sum(result: Expr, left: Expr, right: Expr): Expr {
  const operands = [left, right].map((each) => ("constant" in each && each.constant) || each);
  const isNumber = (each: Expr): boolean => !isText(each) && (each.op === "external" || each.op === "typed");
  if (!operands.some(isText) && operands.some(isNumber)) return result;
  const constant = joinedText(operands);
  if (result.op === "external") return constant;
  if (result.op === "typed") return { ...result, constant };
  return { op: "union", of: result.op === "union" ? result.of : [result], constant };
}

/** A handler for a list in an annotation. */
export const constantList: Handler = (walk, node) =>
  constantTable(node.children.map((each, key) => ({ key, value: walk.visit(each) })));

/** A collection of the values, which keeps their keys where all are known. */
export function recordOf(className: string, keys: (string | undefined)[], values: Expr[]): Expr {
  if (keys.length === 0 || keys.length > MAX_CONSTANT_ITEMS || keys.includes(undefined))
    return collectionOf(className, union(values));
  return { op: "collection", class: className, items: values.map((value, at) => ({ slot: 0, key: keys[at], value })) };
}

/**
 * Walks an annotation's arguments.
 * @param isOwners whether it stands on the type or function that is being walked, which then keeps it
 */
export function annotation(
  walk: Walk,
  name: Expr | undefined,
  at: SyntaxNode,
  given: readonly { node: SyntaxNode | undefined; name?: string }[],
  isOwners: boolean,
): void {
  const { builder } = walk;
  const args = given.map((each) => ({ value: walk.visit(each.node), name: each.name }));
  if (name && isOwners) builder.annotate(builder.owner, [builder.call("annotation", name, at, { args })]);
}
