import { appendTo } from "../../model/collections";
import { ref } from "../../model/expressions";
import type { Declaration, Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { annotation, libraryType } from "./annotations";
import { collectionOf } from "./containers";
import { accessorPart, applyDecorators, decoratorsOf, isProperty, outerNode } from "./decorators";
import type { Body, Decorator, Walk } from "./walk";
import { docstringOf } from "./literals";
import { declareParameters, readParameters } from "./parameters";
import { declareFixture, isFixture, isTest, requestFixtures } from "./pytest";
import { definitionSignature } from "./signatures";
import { resultAsSelf, withTypeParameters } from "./type-parameters";

const IMPLICIT_CLASS_METHODS = new Set(["__new__", "__init_subclass__", "__class_getitem__"]);

export function visitFunction(walk: Walk, node: SyntaxNode): void {
  const nameNode = node.field("name");
  if (!nameNode) return;
  const { builder } = walk;
  const name = nameNode.text;
  const decorators = decoratorsOf(walk, node);
  const isMethod = walk.owner.kind === "class";
  const index = builder.declare({ kind: "function", name });
  const declaration = builder.at(index);
  if (isMethod) describeMethod(walk, declaration, node, decorators);
  const test = isTest(walk, name, decorators);
  withTypeParameters(walk, node.field("type_parameters"), () =>
    visitSignatureAndBody(walk, index, node, decorators, test),
  );

  const signature = definitionSignature(node);
  if (decorators.some(({ known }) => known === "overload")) {
    declaration.local = declaration.abstract = true;
    appendTo((walk.body.overloads ??= new Map()), name, {
      declaration: index,
      node: outerNode(node),
      name: nameNode,
      signature,
    });
    return;
  }
  const stubs = walk.body.overloads?.get(name) ?? [];
  walk.body.overloads?.delete(name);
  if (stubs.length > 0) declaration.overloads = stubs.map((stub) => stub.declaration);
  const part = isMethod ? accessorPart(decorators) : undefined;
  builder.show(index, {
    kind: isMethod ? "method" : "function",
    at: nameNode,
    nodes: [...stubs.map((stub) => stub.node), outerNode(node)],
    signature,
    doc: docstringOf(node.field("body")),
    isTest: test,
    role: part === "getter" ? undefined : part,
  });
  applyDecorators(walk, index, decorators);
  walk.names.bind(name, ref(index));
  declareFixture(walk, index, decorators);
}

/** Overloads that no implementation follows, as in a protocol, make up a function by themselves. */
export function finishOverloads(walk: Walk): void {
  for (const [name, stubs] of walk.body.overloads ?? []) {
    const first = stubs[0]!;
    const { receiver } = walk.builder.at(first.declaration);
    const overloads = stubs.map((stub) => stub.declaration);
    const index = walk.builder.declare({ kind: "function", name, abstract: true, parameters: [], receiver, overloads });
    const kind = walk.owner.kind === "class" ? "method" : "function";
    walk.builder.show(index, {
      kind,
      at: first.name,
      nodes: stubs.map((stub) => stub.node),
      signature: first.signature,
    });
    walk.names.bind(name, ref(index));
  }
}

function describeMethod(walk: Walk, method: Declaration, node: SyntaxNode, decorators: Decorator[]): void {
  const has = (pattern: RegExp): boolean => decorators.some(({ name }) => pattern.test(name));
  if (IMPLICIT_CLASS_METHODS.has(method.name) || has(/class_?(?:only)?(?:method|property)$/)) method.receiver = "class";
  else if (has(/staticmethod$/)) method.receiver = "none";
  if (has(/^override$/)) method.overriding = true;

  const part = accessorPart(decorators);
  if (part === "setter") method.accessor = "set";
  else if (part === "deleter") method.accessor = "delete";
  else if (part ?? decorators.some(isProperty)) method.accessor = "get";
  if (has(/(?:cached|lazy|memoized)_?property$/i)) method.cached = true;

  const last = node.field("body")?.children.at(-1);
  const only = last?.type === "expression_statement" ? last.firstChild?.type : last?.type;
  const isEmpty = only === "string" || only === "pass_statement" || only === "raise_statement";
  const statements = node.field("body")?.children.filter(({ firstChild }) => firstChild?.type !== "string");
  const isPlaceholder = statements?.length === 1 && /^raise\s+NotImplementedError\b/.test(statements[0]!.text);
  if (has(/^abstract/) || only === "ellipsis" || isPlaceholder || (walk.owner.structural && isEmpty))
    method.abstract = true;
  else if (
    (statements?.length === 1 && only === "raise_statement") ||
    /\b(?:NoReturn|Never)\b/.test(node.field("return_type")?.text ?? "")
  )
    method.refuses = true;
}

function visitSignatureAndBody(
  walk: Walk,
  index: number,
  node: SyntaxNode,
  decorators: Decorator[],
  test: boolean,
): void {
  const declaration = walk.builder.at(index);
  const inClass = walk.owner.kind === "class";
  const parameters = readParameters(walk, node.field("parameters"));
  let type = annotation(walk, node.field("return_type"));
  const takesReceiver = inClass && declaration.receiver !== "none" && !parameters[0]?.rest && !parameters[0]?.namedOnly;
  const receiver = takesReceiver ? parameters.shift() : undefined;
  if (receiver?.type) type = resultAsSelf(walk, node) ?? type;
  if (test || decorators.some(isFixture)) requestFixtures(walk, index, parameters, decorators, node);

  const body: Body = { class: walk.body.class, returns: [] };
  walk.within(index, body, () => {
    const self: Expr = { op: "self", class: declaration.parent };
    if (receiver) walk.names.bind(receiver.name, declaration.receiver === "class" ? { op: "classOf", of: self } : self);
    declareParameters(walk, parameters);
    walk.visitErrorsIn(node);
    walk.visit(node.field("body"));
    finishOverloads(walk);
  });
  describeResult(declaration, body, type, node.child("async") !== undefined, decorators);
}

/** Says what a call gives, which for generators and coroutines is not what the body returns. */
function describeResult(
  declaration: Declaration,
  { returns, yields }: Body,
  type: TypeExpr | undefined,
  isAsync: boolean,
  decorators: Decorator[],
): void {
  let values = [...new Set(returns)];
  const yieldedType = type?.is === "named" ? type.args?.[0] : undefined;
  if (decorators.some(isFixture)) {
    if (yields) [values, type] = [yields, yieldedType];
  } else if (yields && decorators.some(({ name }) => name.endsWith("contextmanager"))) {
    const manager = isAsync ? "AsyncContextManager" : "ContextManager";
    [values, type] = [[collectionOf(manager, yields)], yieldedType && libraryType(manager, yieldedType)];
  } else if (yields) values = [collectionOf(isAsync ? "AsyncGenerator" : "Generator", yields)];
  else if (isAsync) [values, type] = [[collectionOf("Awaitable", values)], type && libraryType("Awaitable", type)];
  if (isAsync && !yields) declaration.isCoroutine = true;
  if (values.length > 0) declaration.values = values;
  if (type) declaration.type = type;
}

export function visitLambda(walk: Walk, node: SyntaxNode): Expr {
  const parameters = readParameters(walk, node.field("parameters"));
  const index = walk.builder.declare({ kind: "function", name: "", endLine: node.endLine });
  walk.within(index, { class: walk.body.class, returns: [] }, () => {
    declareParameters(walk, parameters);
    walk.owner.values = [walk.visit(node.field("body"))];
  });
  return ref(index);
}
