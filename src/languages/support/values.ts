/** Small builders of expressions and types. */
import { EXTERNAL, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";

export function collectionOf(className: string, value: Expr): Expr {
  return { op: "collection", class: className, items: [{ slot: 0, value }] };
}

/** Whether following the value can lead to nothing in the project. */
export function isOpaque(value: Expr): boolean {
  return value.op === "external" || value.op === "unknown" || (value.op === "union" && value.of.length === 0);
}

/** A part of a constant is not that constant. */
function partOf(opaque: Expr): Expr {
  return opaque.op === "external" ? EXTERNAL : opaque;
}

export function elementOf(of: Expr): Expr {
  return isOpaque(of) ? partOf(of) : { op: "element", of };
}

export function awaited(of: Expr): Expr {
  return isOpaque(of) ? of : { op: "awaited", of };
}

export function indexOf(of: Expr, key?: number): Expr {
  return isOpaque(of) ? partOf(of) : { op: "index", of, key };
}

export function typed(type: TypeExpr): Expr {
  return type.is === "any" ? UNKNOWN : { op: "typed", type };
}

export function typeOf(of: Expr): TypeExpr {
  return of.op === "unknown" ? { is: "any" } : { is: "typeOf", of };
}

export function libraryType(name: string, ...args: TypeExpr[]): TypeExpr {
  return { is: "named", name: { op: "global", name }, args };
}
