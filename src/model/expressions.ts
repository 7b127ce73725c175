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

/** Visits each expression in some facts once, the outer before the inner. The visitor may change it in place. */
export function forEachExpr(facts: object, visit: (expr: Expr) => void): void {
  const seen = new Set<object>([facts]);
  for (const each of seen) {
    if ("op" in each) visit(each as Expr);
    for (const part of Object.values(each) as unknown[]) if (typeof part === "object" && part) seen.add(part);
  }
}
