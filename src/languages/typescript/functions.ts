import { ref, union } from "../../model/expressions";
import type { Declaration, Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { noteDirective } from "./directives";
import { docOf } from "./docs";
import { docTypesOf } from "./jsdoc-types";
import { noteGuard } from "./narrowing";
import { declareParameters } from "./parameters";
import { slotOf, within } from "./slots";
import { walkStatements } from "./statements";
import { header, isFunctionExpression } from "./syntax";
import { annotation, declareTypeParameters } from "./types";
import { awaited, collectionOf, typed, typeOf } from "./values";
import { type Frame, type Naming, NO_RECEIVER, type Position, type Walk } from "./walk";

const SIGNATURES = new Set([
  "function_signature",
  "method_signature",
  "abstract_method_signature",
  "call_signature",
  "construct_signature",
]);
const IMPLEMENTATIONS = new Set(["function_declaration", "generator_function_declaration", "method_definition"]);

/**
 * Gives each function of a list the overload signatures that stand before it, and leaves those out of the list.
 * @param declarationIn finds the declaration in an item of the list
 */
export function withOverloads(
  items: SyntaxNode[],
  declarationIn = (item: SyntaxNode): SyntaxNode => item,
): { node: SyntaxNode; overloads: SyntaxNode[] }[] {
  const groups = [];
  let overloads: SyntaxNode[] = [];
  for (const [position, node] of items.entries()) {
    const declaration = declarationIn(node);
    let following = position + 1;
    if (SIGNATURES.has(declaration.type)) while (items[following]?.type === "decorator") following++;
    const next = items[following];
    if (next && isOverloadOf(declaration, declarationIn(next))) overloads.push(declaration);
    else if (node.type === "decorator") groups.push({ node, overloads: [] });
    else {
      groups.push({ node, overloads });
      overloads = [];
    }
  }
  return groups;
}

/** Declares a function, method or signature and walks its code. */
export function defineFunction(walk: Walk, node: SyntaxNode, position: Position, overloads: SyntaxNode[] = []): number {
  const { builder, names } = walk;
  const ownName = isFunctionExpression(node) ? node.field("name") : undefined;
  const naming: Naming | undefined =
    position.naming ?? (ownName && { name: ownName.text, at: ownName, nodes: [node], kind: "function" });
  const body = node.field("body");
  const accessor = node.child("get") ? "get" : node.child("set") ? "set" : undefined;
  const index = walk.declare(
    {
      kind: "function",
      name: naming?.name ?? "",
      accessor,
      abstract: body ? undefined : true,
      receiver: naming?.isStatic ? "class" : undefined,
      overriding: markedAsOverriding(node),
      expected: position.expected,
      slot: node.field("parameters")?.firstChild || node.field("parameter") ? slotOf(position) : undefined,
      passedTo: position.passedTo,
      endLine: naming?.kind ? undefined : node.endLine,
    },
    naming?.memberOf,
  );
  const declaration = builder.at(index);
  if (naming?.kind) {
    const { kind, at, nodes, isTest } = naming;
    const first = body ? node : (overloads[0] ?? node);
    const role = [naming.role, accessor === "set" && "setter"].filter(Boolean).join("-");
    const signature = signatureOf(first, naming.name);
    walk.show(index, {
      kind,
      at: first.row === node.row ? at : (first.field("name") ?? at),
      nodes,
      signature,
      doc: docOf(nodes),
      isTest,
      role,
    });
  }
  const receiver = node.type === "arrow_function" ? walk.receiver : (position.receiver ?? NO_RECEIVER);
  builder.inside(index, () =>
    walk.withReceiver(receiver, () => {
      const signatures = body || overloads.length === 0 ? overloads : [...overloads, node];
      if (signatures.length > 0)
        declaration.overloads = signatures.map((each) => defineOverload(walk, each, declaration.name));
      names.within("function", () => {
        if (ownName) walk.bind(ownName.text, ref(naming?.name === "constructor" ? declaration.parent : index));
        const inner = (): void => {
          readSignature(walk, body ? node : (overloads[0] ?? node), declaration, naming?.nodes ?? [node]);
          noteGuard(walk, index, node);
          if (body) walkBody(walk, node, body, declaration, position);
        };
        // Parameters and locals hide a function expression's own name.
        if (ownName) names.within("function", inner);
        else inner();
      });
    }),
  );
  return index;
}

function markedAsOverriding(node: SyntaxNode): boolean | undefined {
  if (node.type !== "method_definition") return undefined;
  if (node.child("override_modifier")) return true;
  const isPrivate =
    node.child("accessibility_modifier")?.text === "private" || node.child("private_property_identifier");
  return isPrivate ? false : undefined;
}

function isOverloadOf(signature: SyntaxNode, next: SyntaxNode): boolean {
  return (
    SIGNATURES.has(signature.type) &&
    (next.type === signature.type || IMPLEMENTATIONS.has(next.type)) &&
    signature.field("name")?.text === next.field("name")?.text &&
    !signature.child("static") === !next.child("static") &&
    !signature.child("get") &&
    !signature.child("set")
  );
}

function defineOverload(walk: Walk, node: SyntaxNode, name: string): number {
  const { builder } = walk;
  const index = builder.declare({ kind: "function", name, local: true, abstract: true });
  builder.inside(index, () => walk.names.within("function", () => readSignature(walk, node, builder.at(index), [])));
  return index;
}

/** @param documented the nodes that a JSDoc comment may stand before */
function readSignature(walk: Walk, node: SyntaxNode, declaration: Declaration, documented: SyntaxNode[]): void {
  const docTypes = docTypesOf(walk, documented);
  declaration.typeParameters = declareTypeParameters(walk, node);
  declaration.parameters = declareParameters(walk, node, docTypes?.parameters);
  declaration.type =
    annotation(walk, node, node.type === "construct_signature" ? "type" : "return_type") ?? docTypes?.returns;
  declaration.expected ??= docTypes?.type;
}

function walkBody(walk: Walk, node: SyntaxNode, body: SyntaxNode, declaration: Declaration, own: Position): void {
  const isAsync = node.child("async") !== undefined;
  const { type } = declaration;
  const expected = type && isAsync ? typeOf(awaited(typed(type))) : type;
  const result = type ? undefined : within(slotOf(own), "result");
  const position: Position = { expected, slot: isAsync ? within(result, "awaited") : result, ownsKeys: !type };
  const frame: Frame = { returns: [], yields: [], position };
  const outer = walk.frame;
  walk.frame = frame;
  noteDirective(declaration, body);
  if (body.type === "statement_block") walkStatements(walk, body);
  else frame.returns.push(walk.visit(body, { ...position, isFinal: true }));
  walk.frame = outer;
  let values: Expr[] = [...new Set(frame.returns)];
  if (node.child("*")) values = [collectionOf("Generator", union(frame.yields))];
  else if (isAsync) values = [collectionOf("Promise", awaited(union(values)))];
  declaration.values = values;
}

function signatureOf(node: SyntaxNode, name: string): string {
  if (!isFunctionExpression(node)) return header(node, node.field("body"));
  const parameters = node.field("parameters")?.text ?? `(${node.field("parameter")?.text ?? ""})`;
  const [generics, returns] = ["type_parameters", "return_type"].map((field) => node.field(field)?.text ?? "");
  return `${node.child("async") ? "async " : ""}${name}${generics}${parameters}${returns}`;
}
