/** Calls, names, assignments and the other expressions that these languages have in common. */
import { ANY_TYPE, member, NULL, union, UNKNOWN } from "../../../model/expressions";
import type { Argument, Expr, TypeExpr } from "../../../model/facts";
import type { SyntaxNode } from "../syntax-tree";
import { isOpaque, typed } from "../values";
import { wordsOf } from "../words";
import { sum } from "./constants";
import { CONSTRUCTOR } from "./functions";
import { type Walk, type Handler, nameOf, type Position, setOf } from "./walk";

export interface ArgumentSyntax {
  node: SyntaxNode | undefined;
  name?: string;
  spread?: boolean;
  trailing?: boolean;
  /** Walks it in a way of the language's own. */
  visit?(position: Position): Expr;
}

export interface CallSyntax {
  callee: Expr;
  /** The callee's name, or else the nearest node to point at. */
  at: SyntaxNode;
  name?: string;
  args: readonly ArgumentSyntax[];
  typeArgs?: TypeExpr[];
  externalResult?: TypeExpr;
  kind?: "call" | "construct" | "implicit";
  /** Where names stand in for types: what the receiver is called. */
  receiverName?: string;
}

const MAX_SPELLED_NAME = 200;

export function call(
  walk: Walk,
  { callee, at, name, args, typeArgs, externalResult, receiverName, kind = "call" }: CallSyntax,
): Expr {
  name ??= at.firstChild || at.end - at.start > MAX_SPELLED_NAME ? undefined : nameOf(at);
  const result = walk.builder.call(kind, callee, at, { name, typeArgs, externalResult });
  const position = { passedTo: result.site };
  if (receiverName !== undefined) walk.builder.siteAt(result.site).receiverName = wordsOf(receiverName);
  walk.builder.siteAt(result.site).args = args.map(({ node, name, spread, trailing, visit }) => ({
    value: visit ? visit(position) : walk.visit(node, position),
    name,
    spread: spread || undefined,
    trailing: trailing || undefined,
  }));
  return result;
}

export function positional(nodes: readonly SyntaxNode[] | undefined): ArgumentSyntax[] {
  return nodes?.map((node) => ({ node })) ?? [];
}

/** `new Type(args)`. */
export function construct(walk: Walk, type: TypeExpr | undefined, at: SyntaxNode, args: ArgumentSyntax[]): Expr {
  if (type?.is === "named")
    return call(walk, { kind: "construct", callee: type.name, at, args, typeArgs: type.args, externalResult: type });
  call(walk, { kind: "construct", callee: type ? { op: "external" } : UNKNOWN, at, args });
  return typed(type ?? ANY_TYPE);
}

/** `this(args)` or `super(args)`. Without `args`, it is the call of the base's constructor that goes without saying. */
export function chainConstructor(walk: Walk, to: "self" | "super", at: SyntaxNode, args?: ArgumentSyntax[]): void {
  const callee = member(walk.self(to), CONSTRUCTOR);
  call(walk, { kind: args ? "call" : "implicit", callee, at, name: CONSTRUCTOR, args: args ?? [] });
}

/** The method that an operator or other syntax runs, if the receiver has it. */
export function callOperator(walk: Walk, receiver: Expr, name: string, at: SyntaxNode, operands: Expr[]): Expr {
  if (isOpaque(receiver) || isPrimitive(receiver)) return receiver;
  const args: Argument[] = operands.map((value) => ({ value }));
  return walk.builder.call("implicit", member(receiver, name), at, { name, args });
}

export function readName(walk: Walk, at: SyntaxNode): Expr {
  return walk.builder.access("read", walk.value(nameOf(at)), at);
}

export function readMember(walk: Walk, of: Expr, at: SyntaxNode | undefined): Expr {
  return at ? walk.builder.access("read", member(of, nameOf(at)), at) : UNKNOWN;
}

/** Assigns to the name `at`, or to that member of `of`. Declared types say what it holds, so the value is not kept. */
export function assign(
  walk: Walk,
  of: Expr | undefined,
  at: SyntaxNode,
  value: SyntaxNode | undefined,
  alsoReads = false,
): Expr {
  const target = of ? member(of, nameOf(at)) : walk.value(nameOf(at));
  if (alsoReads) walk.builder.access("read", target, at);
  walk.builder.access("write", target, at);
  return walk.visit(value, { expected: { is: "typeOf", of: target } });
}

export function cast(walk: Walk, value: SyntaxNode | undefined, typeNode: SyntaxNode | undefined): Expr {
  const type = walk.type(typeNode);
  walk.visit(value, { expected: type });
  return typed(type ?? ANY_TYPE);
}

/** The value of whichever of the nodes runs. */
export function either(walk: Walk, nodes: readonly (SyntaxNode | undefined)[], position: Position): Expr {
  return walk.hold(union(nodes.map((node) => (node ? walk.visit(node, position) : NULL))));
}

/** The result of arithmetic has the left operand's type, unless only the right one says more. */
export function arithmetic(operator: string, left: Expr, right: Expr, booleanName: string): Expr {
  if (/^(?:[<>=!]==?|[<>]|&&|\|\|)$/.test(operator)) return primitive(booleanName);
  const names = [left, right].map((each) => (each.op === "typed" && each.type.is === "external" ? each.type.name : ""));
  const widest = ["String", "string", "double", "float", "long"].find((name) => names.includes(name));
  const result = widest ? primitive(widest) : isPrimitive(left) && !isPrimitive(right) ? right : left;
  return operator === "+" ? sum(result, left, right) : result;
}

export function primitiveType(name: string): TypeExpr {
  return { is: "external", name };
}

export function primitive(name: string): Expr {
  return typed(primitiveType(name));
}

export function isPrimitive(value: Expr): boolean {
  return value.op === "typed" && value.type.is === "external";
}

/** A handler for nodes whose value always has the built-in type. */
export function yielding(name: string): Handler {
  return (walk, node) => (walk.visitAll(node.children), primitive(name));
}

/** A handler for a block whose value is that of its last statement, and for parentheses. */
export const lastValue: Handler = (walk, node, position) => walk.visitAll(node.children, position);

/** A handler for what holds no code. */
export const skip: Handler = () => undefined;

/** Counts one decision for each node of these types, and for each of these operators. */
export function countingDecisions(types: string, operators: string): (node: SyntaxNode) => number {
  const [branching, shortCircuiting] = [setOf(types), setOf(operators)];
  return (node) => {
    const isInfix = node.type === "binary_expression" || node.type === "infix_expression" || node.type === "binary";
    return Number(isInfix ? shortCircuiting.has(node.field("operator")?.text ?? "") : branching.has(node.type));
  };
}
