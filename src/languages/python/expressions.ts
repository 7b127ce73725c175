import { EXTERNAL, member, NULL, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { awaited, collection, collectionOf, entry, indexOf, iterate } from "./containers";
import type { Walk } from "./walk";
import { dottedName } from "./known-names";
import { constantKey } from "./literals";
import { assume } from "./narrowing";
import { testTruth } from "./operators";
import { assignTo } from "./targets";

const COMPREHENSION_CLASSES: Record<string, string> = { list_comprehension: "list", set_comprehension: "set" };

/** The value of a name or attribute that is not noted as a read, as when it is called. */
export function valueOfName(walk: Walk, node: SyntaxNode): Expr {
  if (node.type === "identifier") {
    const name = node.text;
    const definition = walk.definitionOf(name);
    return definition?.op === "self" ? definition : walk.names.use(name);
  }
  const object = node.field("object");
  const name = node.field("attribute")?.text;
  const of = walk.visit(object);
  if (!name) return UNKNOWN;
  // The grammar reads the statement `type(x).name = …` without its call.
  if (object?.type === "parenthesized_expression" && isAfterTypeKeyword(object))
    return member({ op: "classOf", of }, name);
  return name === "__class__" ? { op: "classOf", of } : member(of, name);
}

function isAfterTypeKeyword({ tree, start }: SyntaxNode): boolean {
  return tree.source.startsWith("type", start - "type".length);
}

export function visitName(walk: Walk, node: SyntaxNode): Expr {
  const value = walk.builder.access("read", valueOfName(walk, node), node.field("attribute") ?? node);
  const type = walk.narrowedPaths.size > 0 ? walk.narrowedPaths.get(dottedName(node) ?? "") : undefined;
  return type ? { op: "narrowed", of: value, type } : value;
}

export function visitSubscript(walk: Walk, node: SyntaxNode): Expr {
  const container = walk.visit(node.field("value"));
  const subscripts = node.fields("subscript");
  const [key = UNKNOWN] = subscripts.map((subscript) => walk.visit(subscript));
  walk.callMethod(container, "__getitem__", node, subscripts.length > 1 ? EXTERNAL : key);
  return subscripts[0]?.type === "slice"
    ? sliceOf(container, subscripts[0])
    : indexOf(container, constantKey(subscripts[0]));
}

function sliceOf(container: Expr, bounds: SyntaxNode): Expr {
  if (container.op === "external" || container.op === "unknown") return container;
  const [, start, end] = /^(\d*)\s*:\s*(?:(\d+)|[^:]*)$/.exec(bounds.text) ?? [];
  const slice = { start: start === undefined ? undefined : Number(start), end: end ? Number(end) : undefined };
  return { op: "union", of: [container], slice };
}

export function visitComprehension(walk: Walk, node: SyntaxNode): Expr {
  const clauses = node.children.filter((child) => child.fieldName !== "body");
  const loopOver = (clause: SyntaxNode): Expr => {
    const source = clause.field("right");
    return iterate(walk, walk.visit(source), source ?? clause, clause.child("async") !== undefined);
  };
  // The first iterable is evaluated outside the comprehension's own scope.
  const firstLoop = clauses.find(({ type }) => type === "for_in_clause");
  const firstElement = firstLoop && loopOver(firstLoop);
  const inner = (): Expr => {
    for (const clause of clauses) {
      walk.countDecisions();
      if (clause.type === "for_in_clause") {
        assignTo(walk, clause.field("left"), clause === firstLoop ? firstElement : loopOver(clause));
      } else {
        testTruth(walk, clause.firstChild);
        assume(walk, clause.firstChild, true);
      }
    }
    const body = node.field("body");
    if (body?.type === "pair")
      return collection("dict", entry(walk.visit(body.field("key")), walk.visit(body.field("value"))));
    const generator = firstLoop?.child("async") ? "AsyncGenerator" : "Generator";
    return collectionOf(COMPREHENSION_CLASSES[node.type] ?? generator, [walk.visit(body)]);
  };
  return walk.names.within("block", () => walk.branch(inner, "loop"));
}

export function visitAwait(walk: Walk, node: SyntaxNode): Expr {
  const value = walk.visit(node.firstChild);
  if (value.op === "result") walk.builder.siteAt(value.site).isAwaited = true;
  return awaited(value);
}

export function visitYield(walk: Walk, node: SyntaxNode): void {
  const operand = node.firstChild;
  const value = operand ? walk.visit(operand) : NULL;
  (walk.body.yields ??= []).push(node.child("from") ? iterate(walk, value, operand ?? node) : value);
}
