import { ANY_TYPE, EXTERNAL_TYPE, member, NULL_TYPE, ref, union } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { objectType } from "./interfaces";
import { noteKeys } from "./slots";
import { stringValue } from "./syntax";
import { mentionTypesIn } from "./type-mentions";
import { awaited, dottedName, elementOf, indexOf, libraryType, typed, typeOf } from "./values";
import type { Walk } from "./walk";

/** What lies deeper in a type hardly ever decides a call, and type-level programs would swell the facts. */
const MAX_TYPE_DEPTH = 7;
const MAX_UNION_PARTS = 64;
/** These have the members of their first argument, or some of them. */
const TRANSPARENT_TYPES = new Set("Partial Required Readonly Pick Omit NonNullable NoInfer Exclude Extract".split(" "));
const SHAPELESS_TYPES = new Set(["any", "unknown", "object", "Object", "Function"]);
const EMPTY_TYPES = new Set(["void", "never", "undefined", "null"]);

/** The type in a node's field, if it is written. */
export function annotation(walk: Walk, node: SyntaxNode, field = "type"): TypeExpr | undefined {
  const type = node.field(field);
  return type && readType(walk, type);
}

export function readType(walk: Walk, node: SyntaxNode | undefined): TypeExpr {
  if (node?.type.endsWith("type_annotation")) node = node.firstChild;
  if (!node) return ANY_TYPE;
  if (walk.typeDepth >= MAX_TYPE_DEPTH) return unread(walk, node, ANY_TYPE);
  walk.typeDepth++;
  const type = readTypeNode(walk, node);
  walk.typeDepth--;
  return type;
}

export function typeArguments(walk: Walk, node: SyntaxNode): TypeExpr[] | undefined {
  return node.field("type_arguments")?.children.map((argument) => readType(walk, argument));
}

/** Binds the node's type parameters in the current scope. */
export function declareTypeParameters(walk: Walk, node: SyntaxNode): Expr[] | undefined {
  return node.field("type_parameters")?.children.map((parameter) => {
    const index = declareTypeParameter(walk, parameter.field("name")?.text ?? "");
    const bound = parameter.field("constraint");
    if (bound) walk.builder.at(index).type = readType(walk, bound.firstChild);
    const fallback = parameter.field("value")?.firstChild;
    const isEarlier = (each: SyntaxNode): boolean =>
      each.start < parameter.start && each.field("name")?.text === fallback?.text;
    if (fallback && parameter.parent!.children.some(isEarlier))
      walk.builder.at(index).expected = readType(walk, fallback);
    else mentionTypesIn(walk, fallback);
    return ref(index);
  });
}

export function declareTypeParameter(walk: Walk, name: string): number {
  const index = walk.builder.declare({ kind: "typeParameter", name, local: true });
  walk.bind(name, ref(index));
  return index;
}

export function unionType(parts: TypeExpr[]): TypeExpr {
  const distinct = [...new Set(parts)].filter((part) => part !== NULL_TYPE);
  if (distinct.length > MAX_UNION_PARTS) return ANY_TYPE;
  return distinct.length > 1 ? { is: "union", of: distinct } : (distinct[0] ?? NULL_TYPE);
}

/** What a built-in type's name stands for, where the library summary does not say. */
export function builtInType(name: string, args: TypeExpr[] | undefined): TypeExpr | undefined {
  const first = args?.[0];
  if (!first) return SHAPELESS_TYPES.has(name) ? ANY_TYPE : EMPTY_TYPES.has(name) ? NULL_TYPE : undefined;
  if (TRANSPARENT_TYPES.has(name)) return first;
  if (name === "Awaited") return typeOf(awaited(typed(first)));
  if (name !== "InstanceType") return undefined;
  return first.is === "typeOf" ? { is: "named", name: first.of } : first.is === "class" ? first.of : ANY_TYPE;
}

function readTypeNode(walk: Walk, node: SyntaxNode): TypeExpr {
  switch (node.type) {
    case "predefined_type":
    case "literal_type":
      return builtInType(node.text, undefined) ?? EXTERNAL_TYPE;
    case "type_identifier":
    case "nested_type_identifier":
      return namedType(walk, node, undefined);
    case "generic_type": {
      const args = typeArguments(walk, node);
      noteChosenKeys(walk, node, args?.[0]);
      return namedType(walk, node.firstChild!, args);
    }
    case "member_expression":
      return { is: "named", name: queriedValue(walk, node) };
    case "union_type":
    case "intersection_type":
    case "conditional_type":
      return unionType(alternatives(walk, node));
    case "array_type":
      return libraryType("Array", readType(walk, node.firstChild));
    case "tuple_type":
      return { is: "tuple", of: node.children.map((part) => slotType(walk, part)) };
    case "function_type":
      return functionType(walk, node);
    case "constructor_type":
      mentionTypesIn(walk, node.field("type_parameters"), node.field("parameters"));
      return { is: "class", of: readType(walk, node.field("type")) };
    case "object_type":
      return objectType(walk, node);
    case "parenthesized_type":
    case "readonly_type":
    case "optional_type":
    case "flow_maybe_type":
      return readType(walk, node.firstChild);
    case "this_type":
      return walk.receiver.class === undefined ? ANY_TYPE : { is: "self", class: walk.receiver.class };
    case "type_query":
      return typeOf(queriedValue(walk, node.firstChild));
    case "lookup_type":
      return lookupType(walk, node);
    case "type_predicate_annotation":
    case "type_predicate":
    case "index_type_query":
    case "template_literal_type":
      return unread(walk, node, EXTERNAL_TYPE);
    default:
      return unread(walk, node, ANY_TYPE);
  }
}

function unread(walk: Walk, node: SyntaxNode, standIn: TypeExpr): TypeExpr {
  mentionTypesIn(walk, node);
  return standIn;
}

function namedType(walk: Walk, node: SyntaxNode, args: TypeExpr[] | undefined): TypeExpr {
  const { text } = node;
  const builtIn = builtInType(text, args);
  if (builtIn) return builtIn;
  if (text === "ReturnType" && args?.[0]) {
    // Only a site has a result. This one goes to the library summary, so it makes no call edge.
    const details = { args: [{ value: typed(args[0]) }] };
    return typeOf(walk.builder.call("implicit", { op: "global", name: "__returnTypeOf" }, node, details));
  }
  const name = dottedName(walk, node, true);
  if (!name) return ANY_TYPE;
  walk.mentionType(name, node);
  return { is: "named", name, args };
}

/** The strings of `Pick<T, "a" | "b">` and of `Omit`. */
function noteChosenKeys(walk: Walk, node: SyntaxNode, of: TypeExpr | undefined): void {
  const utility = node.firstChild!.text;
  if (!of || (utility !== "Pick" && utility !== "Omit")) return;
  const pending = node.field("type_arguments")!.children.slice(1);
  for (const part of pending)
    if (part.type !== "string") pending.push(...(/^(?:union|literal)_type$/.test(part.type) ? part.children : []));
  const keys = pending.filter(({ type }) => type === "string");
  noteKeys(walk, { holds: typed(of) }, keys, { kind: "string", isLoose: utility === "Omit" });
}

/** What follows `typeof`, or a type taken from `import("…")`. */
function queriedValue(walk: Walk, node: SyntaxNode | undefined): Expr {
  const name = dottedName(walk, node, "queried");
  if (!node) return typed(ANY_TYPE);
  if (node.type === "instantiation_expression") mentionTypesIn(walk, node);
  if (name) {
    walk.mentionType(name, node);
    return walk.indirect(name);
  }
  const isMember = node.type === "member_expression";
  const specifier = stringValue((isMember ? node.firstChild : node)?.field("arguments")?.firstChild);
  if (specifier === undefined) return typed(ANY_TYPE);
  const taken = isMember ? node.field("property")?.text : undefined;
  walk.builder.addImport(node, { specifier, name: taken, typeOnly: true });
  return taken ? member({ op: "module", specifier }, taken) : { op: "module", specifier };
}

/** Long unions and chains of conditions nest deeply, so they are flattened without recursion. */
function alternatives(walk: Walk, node: SyntaxNode): TypeExpr[] {
  const parts: TypeExpr[] = [];
  const pending: (SyntaxNode | undefined)[] = [node];
  while (pending.length > 0) {
    const part = pending.pop();
    if (part?.type === "conditional_type") {
      mentionTypesIn(walk, part.field("left"), part.field("right"));
      pending.push(part.field("alternative"), part.field("consequence"));
    } else if (part?.type === "union_type" || part?.type === "intersection_type")
      pending.push(...part.children.reverse());
    else parts.push(readType(walk, part));
  }
  return parts;
}

function functionType(walk: Walk, node: SyntaxNode): TypeExpr {
  return walk.names.within("block", () => {
    declareTypeParameters(walk, node);
    const parameters = node.field("parameters")?.children ?? [];
    if (parameters[0]?.firstChild?.type === "this") mentionTypesIn(walk, parameters.shift());
    return {
      is: "function",
      parameters: parameters.map((parameter) => slotType(walk, parameter)),
      returns: readType(walk, node.field("return_type")),
    };
  });
}

/** The type of one place in a tuple or a parameter list. A rest stands for its first element. */
function slotType(walk: Walk, node: SyntaxNode): TypeExpr {
  const isParameter = node.type.endsWith("_parameter");
  const isRest = node.type === "rest_type" || (isParameter && node.firstChild?.type === "rest_pattern");
  const type = readType(walk, isParameter ? node.field("type") : isRest ? node.firstChild : node);
  return isRest ? typeOf(elementOf(typed(type))) : type;
}

function lookupType(walk: Walk, node: SyntaxNode): TypeExpr {
  const [object, key] = node.children;
  const of = typed(readType(walk, object));
  mentionTypesIn(walk, key);
  const literal = key?.type === "literal_type" ? key.firstChild : undefined;
  const name = stringValue(literal);
  if (name !== undefined) {
    noteKeys(walk, { holds: of }, [literal!], { kind: "string" });
    return typeOf(member(of, name));
  }
  if (literal?.type === "number") return typeOf(indexOf(of, Number(literal.text)));
  if (key?.text === "number") return typeOf(elementOf(of));
  if (object?.type !== "type_identifier" || key?.type !== "type_identifier") return ANY_TYPE;
  // A key that is not spelled may be that of an index signature, or of any member.
  return typeOf(union([indexOf(of), { op: "membersStartingWith", of, prefix: "" }]));
}
