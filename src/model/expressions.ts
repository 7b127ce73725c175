import type { Expr, TypeExpr } from "./facts";

export const UNKNOWN: Expr = { op: "unknown" };
export const EXTERNAL: Expr = { op: "external" };
export const NULL: Expr = { op: "union", of: [] };
export const ANY_TYPE: TypeExpr = { is: "any" };
export const EXTERNAL_TYPE: TypeExpr = { is: "external" };
export const NULL_TYPE: TypeExpr = { is: "union", of: [] };

export function ref(declaration: number): Expr {
  return { op: "ref", to: declaration };
}

export function member(of: Expr, name: string): Expr {
  return of.op === "external" ? EXTERNAL : of.op === "unknown" ? of : { op: "member", of, name };
}

export function union(parts: Expr[]): Expr {
  const distinct = [...new Set(parts)].filter((part) => part !== NULL);
  return distinct.length === 1 ? distinct[0]! : { op: "union", of: distinct };
}
