import { member } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import type { Walk } from "./walk";

export * from "../support/values";

const MAX_NAME_PARTS = 16;

/** The value of `a.b.c`, in a value or a type, with no site recorded. Anything else has none. */
export function dottedName(
  walk: Walk,
  node: SyntaxNode | undefined,
  isType: boolean | "queried" = false,
): Expr | undefined {
  const path: string[] = [];
  while (node && path.length < MAX_NAME_PARTS) {
    switch (node.type) {
      case "identifier":
      case "type_identifier":
        // `typeof x` names a value, and yet loads nothing.
        if (isType === "queried") return path.reduceRight(member, walk.names.use(node.text));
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
