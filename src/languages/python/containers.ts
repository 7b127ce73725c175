import { EXTERNAL, union } from "../../model/expressions";
import type { Argument, CollectionItem, Expr } from "../../model/facts";
import { isText, MAX_CONSTANT_ITEMS } from "../support/constants";
import type { SyntaxNode } from "../support/syntax-tree";
import { isBuiltInValue, type Walk } from "./walk";
import { constantKey } from "./literals";

/** A literal with more items than this is a table of data, whose constants need not be told apart. */
const MAX_ITEMS_KEPT_APART = 16;

export function collectionOf(className: string, values: Expr[]): Expr {
  return collection(
    className,
    [...new Set(values)].map((value) => ({ slot: 0, value })),
  );
}

export function collection(className: string, items: CollectionItem[]): Expr {
  if (items.length <= MAX_ITEMS_KEPT_APART) return { op: "collection", class: className, items };
  const slotsWithConstants = new Set(items.filter(({ value }) => isConstant(value)).map(({ slot }) => slot));
  // A list of names, such as that of an application's plugins, is still worth having.
  const isNames = className !== "dict" && items.length <= MAX_CONSTANT_ITEMS;
  const names = isNames ? items.map(({ value }) => value).filter(isText) : [];
  const isRegistry = className === "dict" && items.length <= MAX_CONSTANT_ITEMS;
  const constants = [...slotsWithConstants].map((slot) => ({
    slot,
    value: names.length > 0 ? union(names) : EXTERNAL,
  }));
  return {
    op: "collection",
    class: className,
    items: [...constants, ...items.filter(({ value }) => !isConstant(value) || (isRegistry && holdsDottedName(value)))],
  };
}

function holdsDottedName(value: Expr): boolean {
  if (value.op === "collection") return value.items.some((item) => holdsDottedName(item.value));
  return value.op === "external" && /^[a-z_]\w*(?:\.\w+){2,}$/.test(value.text ?? "");
}

function isConstant(value: Expr): boolean {
  return value.op === "collection" ? value.items.every((item) => isConstant(item.value)) : isBuiltInValue(value);
}

export function elementOf(of: Expr): Expr {
  return of.op === "external" ? EXTERNAL : of.op === "unknown" ? of : { op: "element", of };
}

export function indexOf(of: Expr, key?: string | number): Expr {
  if (of.op === "external" || of.op === "unknown") return elementOf(of);
  return key === undefined ? { op: "index", of } : { op: "index", of, key };
}

export function awaited(of: Expr): Expr {
  return of.op === "external" || of.op === "unknown" ? of : { op: "awaited", of };
}

/** Makes the calls behind a loop over the value, and returns what the loop gets. */
export function iterate(walk: Walk, value: Expr, at: SyntaxNode, isAsync = false): Expr {
  const iterator = walk.callMethod(value, isAsync ? "__aiter__" : "__iter__", at);
  const next = walk.callMethod(iterator, isAsync ? "__anext__" : "__next__", at);
  return isAsync ? awaited(next) : elementOf(value);
}

/** The grammar binds the star of `*a.b()` to `a` alone, so a node's type does not tell. */
export function isSplat({ tree, start }: SyntaxNode): boolean {
  return tree.source[start] === "*";
}

/** A list, set or tuple display. */
export function visitSequence(walk: Walk, node: SyntaxNode): Expr {
  const className = node.type === "list" || node.type === "set" ? node.type : "tuple";
  const { children } = node;
  const values = children.map((child) =>
    isSplat(child) ? iterate(walk, walk.visit(child), child) : walk.visit(child),
  );
  if (className !== "tuple" || children.some(isSplat)) return collectionOf(className, values);
  return collection(
    className,
    values.map((value, key) => ({ slot: 0, value, key })),
  );
}

export function visitDictionary(walk: Walk, node: SyntaxNode): Expr {
  const keys = new Set<Expr>();
  const items: CollectionItem[] = [];
  for (const child of node.children) {
    if (child.type === "pair") {
      const key = child.field("key");
      const keyValue = walk.visit(key);
      keys.add(keyValue.op === "external" ? EXTERNAL : keyValue);
      items.push({ slot: 1, value: walk.visit(child.field("value")), key: constantKey(key) });
    } else {
      const spread = walk.visit(child);
      keys.add(elementOf(spread));
      items.push({ slot: 1, value: indexOf(spread) });
    }
  }
  return collection("dict", [...[...keys].map((value) => ({ slot: 0, value })), ...items]);
}

export function entry(key: Expr, value: Expr, constant?: string | number): CollectionItem[] {
  return [
    { slot: 0, value: key },
    { slot: 1, value, key: constant },
  ];
}

/** The items that `dict(…)` and `update(…)` take from their arguments. */
export function entriesFrom(args: Argument[]): CollectionItem[] {
  return args.flatMap(({ name, value }) =>
    name ? entry(EXTERNAL, value, name) : entry(elementOf(value), indexOf(value)),
  );
}

/** Notes what a call such as `xs.append(f)` puts into its receiver. */
export function noteMutation(walk: Walk, receiver: Expr, method: string, args: Argument[]): void {
  const [first, second] = args;
  if (!first) return;
  const addElement = (value: Expr): void => addInto(walk, receiver, "list", [{ slot: 0, value }]);
  switch (method) {
    case "append":
    case "appendleft":
    case "add":
    case "put":
    case "put_nowait":
      if (!second && !first.name) addElement(first.value);
      break;
    case "insert":
      if (second) addElement(second.value);
      break;
    case "extend":
    case "extendleft":
      addElement(elementOf(first.value));
      break;
    case "update":
      addInto(walk, receiver, "dict", entriesFrom(args));
      break;
    case "setdefault":
      if (second) addInto(walk, receiver, "dict", entry(first.value, second.value));
  }
}

/** Containers inside containers are followed this far out to the name that holds them. */
const MAX_CONTAINER_DEPTH = 4;

/** Puts items into whatever variable or field the container was read from. */
export function addInto(walk: Walk, container: Expr, className: string, items: CollectionItem[], depth = 0): void {
  if (depth > MAX_CONTAINER_DEPTH) return;
  const added: Expr = { op: "collection", class: className, items, added: true };
  const addIntoOuter = (outer: Expr): void => addInto(walk, outer, "dict", [{ slot: 1, value: added }], depth + 1);
  switch (container.op) {
    // Until the walk ends, every name reads as a global.
    case "global":
      return walk.names.addTo(container.name, added);
    case "member":
      if (container.of.op === "self") return walk.builder.assignField(container.of.class, container.name, added);
      return walk.builder.assignMember(container.of, container.name, added);
    case "narrowed":
      return addInto(walk, container.of, className, items, depth + 1);
    case "index":
      return addIntoOuter(container.of);
    case "result": {
      const { callee } = walk.builder.siteAt(container.site);
      if (callee.op === "member" && (callee.name === "setdefault" || callee.name === "get")) addIntoOuter(callee.of);
    }
  }
}
