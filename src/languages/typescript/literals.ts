/** Object and array literals. */
import { EXTERNAL, member, ref, union } from "../../model/expressions";
import type { CollectionItem, Expr, TypeExpr } from "../../model/facts";
import { constantTable } from "../support/constants";
import type { SyntaxNode } from "../support/syntax-tree";
import { evaluate } from "./expressions";
import { defineFunction } from "./functions";
import { inherit } from "./prototypes";
import { isFunctionExpression, propertyName, unwrap } from "./syntax";
import { CONSTRUCTOR } from "./traits";
import { elementOf, isOpaque, typed, typeOf } from "./values";
import { type Naming, type Position, receiverOf, type Walk } from "./walk";

/** A longer array is a list rather than a tuple, so its positions are not kept. */
const MAX_TUPLE_LENGTH = 12;
/** Options are short, and anything longer is data. */
const MAX_KEPT_DATA_LENGTH = 1000;
const CONSTANTS = new Set(["string", "number", "true", "false", "null", "undefined", "regex"]);

export function evaluateObject(walk: Walk, node: SyntaxNode, { expected, passedTo, isFinal }: Position): Expr {
  if (isFinal && node.firstChild && isPlainData(node)) return plainData(walk, node);
  const index = walk.builder.declare({ kind: "object", name: "", expected, passedTo });
  addMembers(walk, index, node, { areSymbols: passedTo === undefined, expected });
  return ref(index);
}

interface MemberOptions {
  /** Whether the functions that initialise properties are symbols. Methods always are. */
  areSymbols: boolean;
  isStatic?: boolean;
  expected?: TypeExpr;
}

/** Makes the properties of a literal members of a class or object. */
export function addMembers(walk: Walk, owner: number, literal: SyntaxNode, options: MemberOptions): void {
  const { isStatic } = options;
  const written: number[] = [];
  for (const property of literal.children) {
    if (property.type === "spread_element") {
      for (const index of written.splice(0)) walk.builder.at(index).replaceable = true;
      inherit(walk, owner, typeOf(evaluate(walk, property.firstChild)));
      continue;
    }
    const isShorthand = property.type === "shorthand_property_identifier";
    const at = isShorthand ? property : (property.field("key") ?? property.field("name"));
    if (!at) {
      evaluate(walk, property);
      continue;
    }
    if (at.type === "computed_property_name") evaluate(walk, at.firstChild);
    const naming: Naming = { name: propertyName(at), at, nodes: [property], kind: "method", memberOf: owner, isStatic };
    const value = isShorthand ? property : property.field("value");
    if (property.type === "method_definition")
      defineFunction(walk, property, { naming, receiver: receiverOf(owner, isStatic) });
    else if (naming.name === CONSTRUCTOR && value?.type === "identifier") evaluate(walk, value);
    else written.push(...addProperty(walk, naming, value, options));
  }
}

/** Gives the variable that it declares, where the value is no function or class. */
export function addProperty(
  walk: Walk,
  naming: Naming,
  value: SyntaxNode | undefined,
  options: MemberOptions,
): number[] {
  const { name, memberOf: owner = 0 } = naming;
  const core = value && unwrap(value);
  if (isFunctionExpression(core) || core?.type === "class") {
    const receiver = receiverOf(owner, options.isStatic);
    evaluate(walk, value, { naming: options.areSymbols ? naming : { ...naming, kind: undefined }, receiver });
    return [];
  }
  const expected = options.expected && typeOf(member(typed(options.expected), name));
  const values = [evaluate(walk, value, { expected, isFinal: true })];
  return [walk.builder.declare({ kind: "variable", name, values }, owner)];
}

export function evaluateArray(walk: Walk, node: SyntaxNode, position: Position): Expr {
  const elements = node.children;
  const expected = position.expected && typeOf(elementOf(typed(position.expected)));
  let isTuple = elements.length <= MAX_TUPLE_LENGTH;
  const values = elements.map((element) => {
    if (element.type !== "spread_element") return evaluate(walk, element, { expected, isFinal: true });
    isTuple = false;
    return elementOf(evaluate(walk, element.firstChild));
  });
  const isData = values.length > 0 && values.every((value) => value.op === "external");
  if (isData && position.isFinal) return constantTable(values.map((value, key) => ({ key, value })));
  const items: CollectionItem[] =
    values.length === 0 || (isTuple && !values.every(isOpaque))
      ? values.map((value, key) => ({ slot: 0, value, key }))
      : [{ slot: 0, value: union(values) }];
  return { op: "collection", class: "Array", items };
}

function plainData(walk: Walk, literal: SyntaxNode): Expr {
  if (literal.end - literal.start > MAX_KEPT_DATA_LENGTH) return EXTERNAL;
  return constantTable(
    literal.children.map((pair) => ({
      key: propertyName(pair.firstChild ?? pair),
      value: evaluate(walk, pair.field("value"), { isFinal: true }),
    })),
  );
}

/** Whether it holds constants only, at any depth. */
function isPlainData(literal: SyntaxNode): boolean {
  const pending = [literal];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === "object" || node.type === "array") for (const part of node.children) pending.push(part);
    else if (node.type === "pair" && node.firstChild?.type !== "computed_property_name")
      pending.push(node.children.at(-1)!);
    else if (!CONSTANTS.has(node.type)) return false;
  }
  return true;
}
