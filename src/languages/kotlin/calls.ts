/** Calls and names. Inside a block or an extension, a bare name may be a member of what that runs on. */
import { member, union, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { usualResult } from "../jvm/results";
import type { SyntaxNode } from "../support/syntax-tree";
import { libraryType, typed } from "../support/values";
import { defineLambda, type Parameter } from "../support/walk/functions";
import { type ArgumentSyntax, call, positional, primitive, readMember } from "../support/walk/uses";
import { childrenOfType, type Handler, nameOf, setOf, type Walk } from "../support/walk/walk";
import { parametersIn, typesIn } from "./types";

/** As a local, it marks code whose receiver may not be that of its class. */
export const THIS = "this";
const TAKES_RECEIVER = setOf("apply run");
const TAKES_ARGUMENT = setOf("let also takeIf takeUnless use");
const RETURNS_RECEIVER = setOf("apply also takeIf takeUnless");

const MAX_PATH_LENGTH = 80;

const FUNCTION_NAME = /\bfun (?:[^\n(]{0,80}[ .])?(\w+)\(/g;
const functionNames = new WeakMap<object, Set<string>>();

export const CALLS: Record<string, Handler> = {
  call_expression: invocation,
  infix_expression(walk, node) {
    const [left, at = node, right] = node.children;
    return call(walk, { callee: member(walk.visit(left), nameOf(at)), at, args: positional(right && [right]) });
  },
  navigation_expression(walk, node) {
    const [of, at] = node.children;
    const value = visitReceiver(walk, of);
    if (at?.text === "class") return typed(libraryType("KClass"));
    const read = readMember(walk, value, at);
    // A smart cast binds the whole path.
    return (node.end - node.start < MAX_PATH_LENGTH && walk.local(node.text)) || read;
  },
  this_expression: (walk, { firstChild: label }) =>
    label ? (walk.local(`${THIS}@${label.text}`) ?? walk.self("self", label.text)) : thisValue(walk),
  lambda_literal(walk, node, position) {
    const list = node.child("lambda_parameters");
    const parameters = list
      ? list.children.map((each) => parameterOf(walk, each))
      : [{ at: undefined, name: /\bit\b/.test(node.text) ? "it" : "", facts: { optional: true as const } }];
    return defineLambda(walk, { parameters, run: () => runOn(walk, "given", () => runLambda(walk, node)) }, position);
  },
};

/** Walks the code of the current function, in which the members of `receiver` need no prefix. */
export function runOn<T>(walk: Walk, receiver: Expr | "given", run: () => T): T {
  walk.builder.at(walk.builder.owner).implicitReceiver = receiver;
  walk.bindLocal(THIS, UNKNOWN);
  return run();
}

function thisValue(walk: Walk): Expr {
  return walk.local(THIS) ? walk.names.unbound(THIS) : walk.self("self");
}

/** `(a, b)` takes a value apart. */
export function declareParts(walk: Walk, list: SyntaxNode | undefined, whole: Expr): void {
  parametersIn(list).forEach(({ at, type }, place) =>
    walk.declareLocal(at, walk.type(type), member(whole, `component${place + 1}`)),
  );
}

function parameterOf(walk: Walk, node: SyntaxNode): Parameter {
  return node.type === "multi_variable_declaration"
    ? { at: undefined, bind: (whole) => declareParts(walk, node, whole) }
    : { at: node.child("identifier"), type: typesIn(node)[0] };
}

/** A local hides a function of its name only if it can be called. */
function calledName(walk: Walk, name: string, { tree }: SyntaxNode): Expr {
  const local = walk.local(name);
  if (local?.op !== "ref") return walk.value(name);
  const { type, values: [value] = [] } = walk.builder.at(local.to);
  const isCode = type?.is === "function" || (value?.op === "ref" && walk.builder.at(value.to).kind === "function");
  if (!functionNames.has(tree))
    functionNames.set(tree, new Set([...tree.source.matchAll(FUNCTION_NAME)].map((found) => found[1]!)));
  return !isCode && functionNames.get(tree)!.has(name) ? walk.names.use(name) : local;
}

/** The grammar reads `!a.f()` as `(!a).f()`. */
function visitReceiver(walk: Walk, node: SyntaxNode | undefined): Expr {
  while (node?.type === "unary_expression" && node.allChildren[0]?.fieldName === "operator")
    node = node.field("argument");
  return walk.visit(node);
}

export function argumentsIn(node: SyntaxNode | undefined): ArgumentSyntax[] {
  return childrenOfType(node?.child("value_arguments"), "value_argument").map((each) => {
    const value = each.children.at(-1);
    return { node: value, name: each.child("=") && each.firstChild?.text, spread: value?.type === "spread_expression" };
  });
}

function runLambda(walk: Walk, lambda: SyntaxNode): Expr {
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
      walk.hold(of || name === "with" ? visitReceiver(walk, of ?? args[0]!.node) : thisValue(walk)),
      lambda,
    );
  if (lambda && !of && name === "buildString") {
    walk.visitAll(args.slice(0, -1).flatMap((each) => each.node ?? []));
    runScoped(walk, name, primitive("StringBuilder"), lambda);
    return primitive("String");
  }
  const receiver = of && visitReceiver(walk, of);
  const callee = receiver
    ? member(receiver, name)
    : name
      ? calledName(walk, name, at)
      : target.row === node.row
        ? UNKNOWN
        : walk.visit(target);
  const typeArgs = walk.types(inner.child("type_arguments")?.children);
  const externalResult = /^[A-Z]/.test(name) ? ({ is: "external", name } as const) : usualResult(name, of?.text);
  const result = call(walk, { callee, at, args, typeArgs, externalResult });
  // `x.also(f)` gives `x`. A function's `apply` is a method of its own.
  return receiver && RETURNS_RECEIVER.has(name)
    ? walk.hold(name === "apply" ? union([receiver, result]) : receiver)
    : result;
}

/** The standard scope functions run their block at once, so it is walked in place. */
function runScoped(walk: Walk, name: string, subject: Expr, lambda: SyntaxNode): Expr {
  const result = walk.block(() => {
    const run = (): Expr => runLambda(walk, lambda);
    if (!TAKES_ARGUMENT.has(name)) {
      const block = walk.builder.declare({ kind: "function", name: "", local: true });
      return walk.builder.inside(block, () => runOn(walk, subject, run));
    }
    const written = lambda.child("lambda_parameters")?.firstChild;
    const { at, bind } = written ? parameterOf(walk, written) : { at: undefined, bind: undefined };
    if (bind) bind(subject);
    else walk.bindLocal(at?.text ?? "it", subject);
    return run();
  });
  return RETURNS_RECEIVER.has(name) ? subject : result;
}
