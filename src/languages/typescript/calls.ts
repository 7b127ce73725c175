import { EXTERNAL, member, union, UNKNOWN } from "../../model/expressions";
import type { Argument, Expr, Slot } from "../../model/facts";
import { textConstant } from "../support/constants";
import { withJustAssigned } from "../support/just-assigned";
import type { SyntaxNode } from "../support/syntax-tree";
import { wordsOf } from "../support/words";
import { addToContainer } from "./assignments";
import { requiredSpecifier } from "./commonjs";
import { importValue } from "./es-modules";
import { evaluateCallee, memberNameOf } from "./expressions";
import { evaluatePrototypeCall } from "./prototypes";
import { argumentsOfCallTo, isFunctionExpression, stringValue, unwrap } from "./syntax";
import { testNaming } from "./tests";
import { CONSTRUCTOR } from "./traits";
import { typeArguments } from "./types";
import { awaited, collectionOf, elementOf, indexOf } from "./values";
import type { Naming, Position, Walk } from "./walk";

/** Methods that put their last argument into a container: its class, and the type parameter that it fills. */
const ADDING_METHODS = new Map<string, [string, number]>([
  ["push", ["Array", 0]],
  ["unshift", ["Array", 0]],
  ["add", ["Set", 0]],
  ["set", ["Map", 1]],
]);

const MAX_REPLACEMENTS = 8;

export function evaluateCall(walk: Walk, node: SyntaxNode, position: Position): Expr {
  let written = node.field("function");
  // The grammar reads `await f<T>(x)` as a call of `await f`, and likewise after `!`, `void` and `a +`.
  const prefixes: string[] = [];
  for (; written && /^(?:await|unary|binary)_expression$/.test(written.type); written = written.children.at(-1)) {
    prefixes.push(written.type);
    if (written.type === "binary_expression") walk.visit(written.firstChild);
  }
  if (!written) return UNKNOWN;
  const result = callOf(walk, written, node, position);
  if (prefixes.length === 0 || node.fieldName === "object") return result;
  return prefixes.every((each) => each === "await_expression") ? awaited(result) : EXTERNAL;
}

function callOf(walk: Walk, written: SyntaxNode, node: SyntaxNode, position: Position): Expr {
  const list = node.field("arguments");
  if (written.type === "import") return evaluateDynamicImport(walk, node, list);
  const specifier = requiredSpecifier(node);
  if (specifier !== undefined) return importValue(walk, node, { specifier });
  const target = calledNode(written);
  if (target.type === "super") {
    const callee = member(walk.visit(target), CONSTRUCTOR);
    return withArguments(walk, walk.builder.call("construct", callee, target, { name: CONSTRUCTOR }), list).result;
  }
  const object = target.field("object");
  const name = nameOf(target);
  if (object && (name === "call" || name === "apply") && object.type !== "this" && object.type !== "super") {
    return evaluateIndirectCall(walk, object, target, list);
  }
  const callee = withJustAssigned(walk.names, evaluateCallee(walk, target), target, node);
  // `bind` runs nothing, unless the receiver is an object with such a method.
  const bound = name === "bind" && callee.op === "member" && object?.type !== "this" ? callee.of : undefined;
  const site = recordSite(walk, bound ? "implicit" : "call", callee, target, node);
  if (walk.isJavaScript && object && !bound) walk.builder.siteAt(site.site).receiverName = receiverNameOf(object);
  const frozen = name === "freeze" ? argumentsOfCallTo(node, "Object.freeze") : undefined;
  if (frozen) return walk.visit(frozen[0], { expected: position.expected, ownsKeys: position.ownsKeys });
  const built = name === undefined ? undefined : evaluatePrototypeCall(walk, name, node);
  if (built) return built;
  const { result, args } = withArguments(walk, site, list, testNaming(node, target));
  if (!object || name === undefined) return result;
  if (bound) return union([bound, result]);
  const template = name === "replace" ? pathTemplateOf(object) : undefined;
  if (template !== undefined) return textConstant(template);
  if (object.type === "identifier" && object.text === "Object") return objectHelperResult(name, args) ?? result;
  if (name === "slice" && callee.op === "member") return sliceOf(callee.of, list?.children ?? [], result);
  if (name === "all" && object.text === "Promise" && args[0]) return allAwaited(args[0].value);
  const [className, slot] = ADDING_METHODS.get(name) ?? [];
  for (const { value, spread } of className ? args.slice(slot) : []) {
    addToContainer(walk, object, className!, { slot: slot!, value: spread ? elementOf(value) : value });
  }
  return result;
}

/** That of the variable, the property or the getter. */
function receiverNameOf(receiver: SyntaxNode): string {
  return wordsOf(nameOf(receiver.field("function") ?? receiver) ?? "");
}

/** With bounds that are written out, the items of a tuple keep their order. */
function sliceOf(of: Expr, bounds: SyntaxNode[], result: Expr): Expr {
  if (bounds.length === 0 || !bounds.every(({ text }) => /^\d+$/.test(text))) return result;
  const [start, end] = bounds.map(({ text }) => Number(text));
  return { op: "union", of: [result], slice: { of, start, end } };
}

/** The literal of `"/a/{id}".replace(…).replace(…)`, whose braces still show where its parameters are. */
function pathTemplateOf(node: SyntaxNode | undefined): string | undefined {
  for (let left = MAX_REPLACEMENTS; node?.type === "call_expression" && left > 0; left--)
    node = node.field("function")?.field("object");
  const text = stringValue(node);
  return text?.startsWith("/") && text.includes("{") ? text : undefined;
}

export function evaluateNew(walk: Walk, node: SyntaxNode): Expr {
  const written = node.field("constructor");
  if (!written) return UNKNOWN;
  const target = calledNode(written);
  const site = recordSite(walk, "construct", evaluateCallee(walk, target), target, node);
  return withArguments(walk, site, node.field("arguments")).result;
}

export function walkDecorators(walk: Walk, decorated: SyntaxNode): Expr[] {
  if (!decorated.child("decorator")) return [];
  return decorated.children.filter(({ type }) => type === "decorator").map((each) => walkDecorator(walk, each));
}

export function walkDecorator(walk: Walk, decorator: SyntaxNode): Expr {
  const target = decorator.firstChild && unwrap(decorator.firstChild);
  if (target?.type === "call_expression") return walk.visit(target);
  return target ? recordSite(walk, "call", evaluateCallee(walk, target), target, decorator) : UNKNOWN;
}

type Result = Extract<Expr, { op: "result" }>;

/** @param call the node that holds the type arguments */
export function recordSite(
  walk: Walk,
  kind: "call" | "construct" | "implicit",
  callee: Expr,
  target: SyntaxNode,
  call: SyntaxNode,
): Result {
  const at =
    target.field("property") ??
    target.field("index") ??
    (target.type === "call_expression" ? call.field("arguments") : undefined);
  return walk.builder.call(kind, callee, at ?? target, { name: nameOf(target), typeArgs: typeArguments(walk, call) });
}

/** Looks through parentheses, `!` and the `(0, f)` of compiled code, but not through a cast, which changes the value. */
function calledNode(node: SyntaxNode): SyntaxNode {
  for (;;) {
    const isWrapper = node.type === "parenthesized_expression" || node.type === "non_null_expression";
    const isDetached =
      node.type === "sequence_expression" && node.firstChild?.type === "number" && node.children.length === 2;
    const inner = isWrapper ? node.firstChild : isDetached && node.children[1];
    if (!inner) return node;
    node = inner;
  }
}

function nameOf(target: SyntaxNode): string | undefined {
  const node = unwrap(target);
  return node.type === "identifier" ? node.text : memberNameOf(node);
}

/** The site is recorded first, so that the functions and objects among its arguments can point to it. */
function withArguments(
  walk: Walk,
  result: Result,
  list: SyntaxNode | undefined,
  test?: Naming,
): { result: Result; args: Argument[] } {
  const args = list ? evaluateArguments(walk, list, result.site, test) : [];
  if (args.length > 0) walk.builder.siteAt(result.site).args = args;
  return { result, args };
}

function evaluateArguments(walk: Walk, list: SyntaxNode, passedTo: number, test?: Naming): Argument[] {
  if (list.type === "template_string") {
    const parts = list.children.filter(({ type }) => type === "template_substitution");
    return [{ value: EXTERNAL }, ...parts.map((part) => ({ value: walk.visit(part.firstChild, { passedTo }) }))];
  }
  const { callee } = walk.builder.siteAt(passedTo);
  const filled = callee.op === "member" && ADDING_METHODS.get(callee.name)?.[0] === "Array" ? callee.of : undefined;
  return list.children.map((argument, at) => {
    if (argument.type === "spread_element") return { value: walk.visit(argument.firstChild), spread: true };
    const naming = test && isFunctionExpression(argument) ? test : undefined;
    const slot: Slot = filled ? { within: { holds: filled }, step: "element" } : { site: passedTo, argument: at };
    return { value: walk.visit(argument, { passedTo, slot, naming, isFinal: true }) };
  });
}

/** `f.call(receiver, …)` and `f.apply(receiver, …)` call `f`, unless it is an object with a method of that name. */
function evaluateIndirectCall(walk: Walk, object: SyntaxNode, method: SyntaxNode, list: SyntaxNode | undefined): Expr {
  const { builder } = walk;
  const target = calledNode(object);
  const callee = evaluateCallee(walk, target);
  const name = nameOf(method)!;
  const { result, args } = withArguments(walk, recordSite(walk, "call", callee, target, method), list);
  const passed = args.slice(args[0]?.spread ? 0 : 1);
  builder.siteAt(result.site).args = name === "call" ? passed : passed.map(({ value }) => ({ value, spread: true }));
  if (isFunctionExpression(target)) return result;
  return union([
    result,
    builder.call("implicit", member(callee, name), method.field("property") ?? method, { name, args }),
  ]);
}

/** These work on the members of any object, which no signature in the library summary can say. */
function objectHelperResult(name: string, args: Argument[]): Expr | undefined {
  if (name === "assign") return union(args.map(({ value, spread }) => (spread ? elementOf(value) : value)));
  if (name !== "values" && name !== "entries") return undefined;
  const value = indexOf(args[0]?.value ?? UNKNOWN);
  const items = [EXTERNAL, value].map((part, key) => ({ slot: 0, key, value: part }));
  return collectionOf("Array", name === "values" ? value : { op: "collection", class: "Array", items });
}

/** `Promise.all` keeps each result at its position. */
function allAwaited(list: Expr): Expr {
  const items = list.op === "collection" ? list.items : [{ slot: 0, value: elementOf(list) }];
  const results = items.map((item) => ({ ...item, value: awaited(item.value) }));
  return collectionOf("Promise", { op: "collection", class: "Array", items: results });
}

function evaluateDynamicImport(walk: Walk, node: SyntaxNode, list: SyntaxNode | undefined): Expr {
  const specifier = stringValue(list?.firstChild);
  if (specifier === undefined) walk.visit(list);
  return collectionOf(
    "Promise",
    specifier === undefined ? UNKNOWN : importValue(walk, node, { specifier, deferred: true }),
  );
}
