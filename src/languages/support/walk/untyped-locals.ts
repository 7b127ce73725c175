/** Locals with no declared type, where a use sees the assignments that can reach it. */
import type { Expr, TypeExpr } from "../../../model/facts";
import type { Scope } from "../scopes";
import type { Walk } from "./walk";

/** They hide no function or type of the same name. */
function keyOf(name: string): string {
  return `$${name}`;
}

/** Whether the name is a local so far. Code in a type or a method does not see the locals outside it. */
export function isLocal(walk: Walk, name: string): boolean {
  const found = walk.scopeOf(keyOf(name));
  for (let scope: Scope | undefined = walk.names.current; scope && found; scope = scope.parent) {
    if (scope === found) return true;
    if (scope === walk.container.scope && walk.container.index !== 0) return false;
  }
  return false;
}

/** Makes it a new local of the current block. */
export function declareUntyped(walk: Walk, name: string, value: Expr): void {
  walk.names.bindLocal(keyOf(name));
  walk.names.assign(keyOf(name), value);
}

/** Assigns to the local, which the first assignment declares. */
export function assignUntyped(walk: Walk, name: string, value: Expr): void {
  if (isLocal(walk, name)) walk.names.assign(keyOf(name), value);
  else declareUntyped(walk, name, value);
}

/** Puts a value into the collection that the local holds. */
export function addToUntyped(walk: Walk, name: string, className: string, value: Expr): void {
  walk.names.addTo(keyOf(name), addedTo(className, value));
}

export function addedTo(className: string, value: Expr): Expr {
  return { op: "collection", class: className, items: [{ slot: 0, value }], added: true };
}

export function readUntyped(walk: Walk, name: string): Expr {
  return walk.names.use(keyOf(name));
}

/** For the rest of the branch, the local has this type. */
export function narrowUntyped(walk: Walk, name: string, type: TypeExpr): void {
  walk.names.narrow(keyOf(name), type);
}
