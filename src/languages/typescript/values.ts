/** Small builders of expressions and types. */
import { member, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import type { Walk } from "./walk";

const MAX_NAME_PARTS = 16;

export function collectionOf(className: string, value: Expr): Expr {
  return { op: "collection", class: className, items: [{ slot: 0, value }] };
}

/** Whether following the value can lead to nothing in the project. */
export function isOpaque(value: Expr): boolean {
  return value.op === "external" || value.op === "unknown" || (value.op === "union" && value.of.length === 0);
}

export function elementOf(of: Expr): Expr {
  return isOpaque(of) ? of : { op: "element", of };
}

export function awaited(of: Expr): Expr {
  return isOpaque(of) ? of : { op: "awaited", of };
}

export function indexOf(of: Expr, key?: number): Expr {
  return isOpaque(of) ? of : { op: "index", of, key };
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

/** The value of `a.b.c`, in a value or a type, with no site recorded. Anything else has none. */
export function dottedName(walk: Walk, node: SyntaxNode | undefined, isType = false): Expr | undefined {
  const path: string[] = [];
  while (node && path.length < MAX_NAME_PARTS) {
    switch (node.type) {
      case "identifier":
      case "type_identifier":
        return path.reduceRight(member, isType ? walk.useType(node.text) : walk.useValue(node.text));
      case "this":
        return path.reduceRight(member, walk.receiver.value);
      case "member_expression":
      case "nested_identifier":
      case "nested_type_identifier":
        path.push((node.field("property") ?? node.field("name"))?.text ?? "");
        node = node.firstChild;
        break;
      default:
        return undefined;
    }
  }
  return undefined;
}
