/** Object and array literals. */
import { EXTERNAL, member, ref, union } from "../../model/expressions";
import type { CollectionItem, Expr, Slot, TypeExpr } from "../../model/facts";
import { constantTable } from "../support/constants";
import type { SyntaxNode } from "../support/syntax-tree";
import { docOf } from "./docs";
import { defineFunction } from "./functions";
import { inherit } from "./prototypes";
import { memberSlot, noteKeys, slotOf, within } from "./slots";
import { isFunctionExpression, propertyName, unwrap } from "./syntax";
import { CONSTRUCTOR } from "./traits";
import { elementOf, isOpaque, typed, typeOf } from "./values";
import { type Naming, type Position, receiverOf, type Walk } from "./walk";

/** A longer array is a list rather than a tuple, so its positions are not kept. */
const MAX_TUPLE_LENGTH = 12;
/** Options are short, and anything longer is data. */
const MAX_KEPT_DATA_LENGTH = 1000;
/** In a longer literal, or in a longer list, keys are data and no fields. */
const MAX_LENGTH_WITH_FIELDS = 50_000;
const MAX_ROWS_WITH_FIELDS = 40;
const CONSTANTS = new Set(["string", "number", "true", "false", "null", "undefined", "regex"]);

export function evaluateObject(walk: Walk, node: SyntaxNode, position: Position): Expr {
  const { expected, passedTo, isFinal } = position;
  const isShort = node.end - node.start <= MAX_LENGTH_WITH_FIELDS;
  const [slot, ownsKeys] = isShort ? [slotOf(position), position.ownsKeys] : [];
  if (slot)
    noteKeys(
      walk,
      slot,
      node.children.flatMap((property) => keyOf(property) ?? []),
      { kind: "write" },
    );
  if (isFinal && !ownsKeys && node.firstChild && isPlainData(node)) return plainData(walk, node, slot);
  const index = walk.builder.declare({
    kind: "object",
    name: "",
    expected,
    passedTo,
    slot: ownsKeys ? slot : undefined,
  });
  addMembers(walk, index, node, { areSymbols: passedTo === undefined, expected, slot, ownsKeys });
  return ref(index);
}

interface MemberOptions {
  /** Whether the functions that initialise properties are symbols. Methods always are. */
  areSymbols: boolean;
  isStatic?: boolean;
  expected?: TypeExpr;
  slot?: Slot;
  ownsKeys?: boolean;
}

function keyOf(property: SyntaxNode): SyntaxNode | undefined {
  return property.type === "shorthand_property_identifier"
    ? property
    : (property.field("key") ?? property.field("name"));
}

/** Makes the properties of a literal members of a class or object. */
export function addMembers(walk: Walk, owner: number, literal: SyntaxNode, options: MemberOptions): void {
  const { isStatic } = options;
  const written: number[] = [];
  for (const property of literal.children) {
    if (property.type === "spread_element") {
      for (const index of written.splice(0)) walk.builder.at(index).replaceable = true;
      inherit(walk, owner, typeOf(walk.visit(property.firstChild)));
      continue;
    }
    const isShorthand = property.type === "shorthand_property_identifier";
    const at = keyOf(property);
    if (!at) {
      walk.visit(property);
      continue;
    }
    if (at.type === "computed_property_name") walk.visit(at.firstChild);
    const naming: Naming = { name: propertyName(at), at, nodes: [property], kind: "method", memberOf: owner, isStatic };
    const value = isShorthand ? property : property.field("value");
    if (property.type === "method_definition") {
      const slot = memberSlot(options.slot, naming.name);
      const method = defineFunction(walk, property, { naming, slot, receiver: receiverOf(owner, isStatic) });
      walk.builder.members.addSymbol(method, literal);
    } else if (naming.name === CONSTRUCTOR && value?.type === "identifier") walk.visit(value);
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
  const { name, at, nodes, memberOf: owner = 0 } = naming;
  const { builder } = walk;
  const { ownsKeys } = options;
  const slot = memberSlot(options.slot, name);
  const core = value && unwrap(value);
  if (isFunctionExpression(core) || core?.type === "class") {
    const receiver = receiverOf(owner, options.isStatic);
    const own = options.areSymbols ? naming : { ...naming, kind: undefined };
    const defined = walk.visit(value, { naming: own, slot, receiver });
    if (options.areSymbols && defined.op === "ref") builder.members.addSymbol(defined.to, nodes[0]!.parent!);
    return [];
  }
  const expected = options.expected && typeOf(member(typed(options.expected), name));
  const values = [walk.visit(value, { expected, slot, ownsKeys, isFinal: true })];
  const index = builder.declare({ kind: "variable", name, values }, owner);
  if (ownsKeys && at.type !== "computed_property_name")
    builder.members.add(index, { at, node: nodes[0]!, holder: nodes[0]!.parent, doc: docOf(nodes) });
  return [index];
}

export function evaluateArray(walk: Walk, node: SyntaxNode, position: Position): Expr {
  const elements = node.children;
  const expected = position.expected && typeOf(elementOf(typed(position.expected)));
  const slot = within(slotOf(position), "element");
  const ownsKeys = position.ownsKeys && elements.length <= MAX_ROWS_WITH_FIELDS;
  let isTuple = elements.length <= MAX_TUPLE_LENGTH;
  const values = elements.map((element) => {
    if (element.type !== "spread_element") return walk.visit(element, { expected, slot, ownsKeys, isFinal: true });
    isTuple = false;
    return elementOf(walk.visit(element.firstChild));
  });
  const isData = values.length > 0 && values.every((value) => value.op === "external");
  if (isData && position.isFinal) return constantTable(values.map((value, key) => ({ key, value })));
  const items: CollectionItem[] =
    values.length === 0 || (isTuple && !values.every(isOpaque))
      ? values.map((value, key) => ({ slot: 0, value, key }))
      : [{ slot: 0, value: union(values) }];
  return { op: "collection", class: "Array", items };
}

function plainData(walk: Walk, literal: SyntaxNode, slot: Slot | undefined): Expr {
  const isKept = literal.end - literal.start <= MAX_KEPT_DATA_LENGTH;
  if (!isKept && !slot) return EXTERNAL;
  const items = literal.children.map((pair) => {
    const key = propertyName(pair.firstChild ?? pair);
    return { key, value: walk.visit(pair.field("value"), { slot: memberSlot(slot, key), isFinal: true }) };
  });
  return isKept ? constantTable(items) : EXTERNAL;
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
