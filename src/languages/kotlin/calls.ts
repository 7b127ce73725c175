/** Calls and names. Inside `x.apply { … }` and its kin, a bare name may be a member of `x`. */
import { member, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { usualResult } from "../jvm/results";
import type { SyntaxNode } from "../support/syntax-tree";
import { defineLambda } from "../support/walk/functions";
import { type ArgumentSyntax, call, positional, primitive, readMember } from "../support/walk/uses";
import { childrenOfType, type Handler, nameOf, setOf, type Walk } from "../support/walk/walk";
import { parametersIn } from "./types";

/** The local that holds the receiver of the innermost such block. No name can be spelled so. */
const BLOCK_RECEIVER = "this";
const TAKES_RECEIVER = setOf("apply run");
const TAKES_ARGUMENT = setOf("let also takeIf takeUnless use");
const RETURNS_RECEIVER = setOf("apply also takeIf takeUnless");

export const CALLS: Record<string, Handler> = {
  call_expression: invocation,
  infix_expression(walk, node) {
    const [left, at = node, right] = node.children;
    return call(walk, { callee: member(walk.visit(left), nameOf(at)), at, args: positional(right && [right]) });
  },
  navigation_expression(walk, node) {
    const [of, at] = node.children;
    const value = walk.visit(of);
    return at?.text === "class" ? primitive("KClass") : readMember(walk, value, at);
  },
  this_expression: (walk, node) =>
    (!node.firstChild && walk.local(BLOCK_RECEIVER)) || walk.self("self", node.firstChild?.text),
  lambda_literal(walk, node, position) {
    const list = node.child("lambda_parameters");
    const parameters = list
      ? parametersIn(list)
      : /\bit\b/.test(node.text)
        ? [{ at: undefined, name: "it", facts: { optional: true as const } }]
        : [];
    return defineLambda(walk, { parameters, run: () => runLambda(walk, node) }, position);
  },
};

export function bareName(walk: Walk, name: string): Expr {
  const [local, receiver] = [walk.local(name), walk.local(BLOCK_RECEIVER)];
  return (
    local ?? (receiver ? { op: "member", of: receiver, name, fallback: walk.names.use(name) } : walk.names.use(name))
  );
}

export function argumentsIn(node: SyntaxNode | undefined): ArgumentSyntax[] {
  return childrenOfType(node?.child("value_arguments"), "value_argument").map((each) => {
    const value = each.children.at(-1);
    return { node: value, name: each.child("=") && each.firstChild?.text, spread: value?.type === "spread_expression" };
  });
}

function runLambda(walk: Walk, lambda: SyntaxNode): Expr {
  const parts = childrenOfType(lambda.child("lambda_parameters"), "multi_variable_declaration");
  for (const { at } of parts.flatMap(parametersIn)) walk.declareLocal(at, undefined);
  return walk.visitAll(lambda.children.filter(({ type }) => type !== "lambda_parameters"));
}

function invocation(walk: Walk, node: SyntaxNode): Expr {
  const lambda = node.child("annotated_lambda")?.child("lambda_literal");
  // `f(a) { … }` reads as a call of a call.
  const inner =
    lambda && !node.child("value_arguments") && node.firstChild?.type === "call_expression" ? node.firstChild : node;
  let target = inner.firstChild ?? inner;
  // `!a.f()` reads as a call of `!a.f`.
  while (target.type === "unary_expression" && target.allChildren[0]?.fieldName === "operator")
    target = target.field("argument") ?? node;
  const args = [...argumentsIn(inner), ...(lambda ? [{ node: lambda, trailing: true }] : [])];
  const [of, last] = target.type === "navigation_expression" ? target.children : [];
  const at = last ?? target;
  const name = at.type === "identifier" ? nameOf(at) : "";
  const isScoped =
    lambda &&
    ((args.length === 1 && (TAKES_RECEIVER.has(name) || TAKES_ARGUMENT.has(name))) ||
      (name === "with" && args.length === 2));
  if (isScoped)
    return runScoped(
      walk,
      name,
      walk.hold(
        of || name === "with" ? walk.visit(of ?? args[0]!.node) : (walk.local(BLOCK_RECEIVER) ?? walk.self("self")),
      ),
      lambda,
    );
  const callee = of
    ? member(walk.visit(of), name)
    : name
      ? bareName(walk, name)
      : target.row === node.row
        ? UNKNOWN
        : walk.visit(target);
  const typeArgs = walk.types(inner.child("type_arguments")?.children);
  const externalResult = /^[A-Z]/.test(name) ? ({ is: "external", name } as const) : usualResult(name, of?.text);
  return call(walk, { callee, at, args, typeArgs, externalResult });
}

/** The standard scope functions run their block at once, so it is walked in place. */
function runScoped(walk: Walk, name: string, subject: Expr, lambda: SyntaxNode): Expr {
  const result = walk.block(() => {
    const parameter = parametersIn(lambda.child("lambda_parameters"))[0]?.at;
    walk.bindLocal(TAKES_ARGUMENT.has(name) ? (parameter?.text ?? "it") : BLOCK_RECEIVER, subject);
    return runLambda(walk, lambda);
  });
  return RETURNS_RECEIVER.has(name) ? subject : result;
}
