import { member, union } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { propertyName } from "./syntax";
import { collectionOf, elementOf, indexOf } from "./values";
import type { Walk } from "./walk";

/** Takes a value apart as the pattern says, and hands each name or member in the pattern its part. */
export function destructure(
  walk: Walk,
  pattern: SyntaxNode | undefined,
  value: Expr,
  receive: (target: SyntaxNode, value: Expr) => void,
): void {
  if (!pattern || !walk.builder.enter(pattern)) return;
  switch (pattern.type) {
    case "object_pattern": {
      const whole = walk.hold(value);
      for (const part of pattern.children) {
        if (part.type === "rest_pattern") destructure(walk, part.firstChild, whole, receive);
        else destructure(walk, part.field("value") ?? part, property(walk, whole, part.firstChild ?? part), receive);
      }
      break;
    }
    case "array_pattern": {
      const whole = walk.hold(value);
      let position = 0;
      for (const part of pattern.allChildren) {
        if (part.type === ",") position++;
        else if (part.type === "rest_pattern") {
          destructure(walk, part.firstChild, collectionOf("Array", elementOf(whole)), receive);
        } else if (part.type !== "[" && part.type !== "]" && part.type !== "comment") {
          destructure(walk, part, indexOf(whole, position), receive);
        }
      }
      break;
    }
    case "assignment_pattern":
    case "object_assignment_pattern":
      destructure(walk, pattern.field("left"), union([value, walk.visit(pattern.field("right"))]), receive);
      break;
    default:
      receive(pattern, value);
  }
  walk.builder.leave();
}

function property(walk: Walk, of: Expr, key: SyntaxNode): Expr {
  if (key.type !== "computed_property_name") return walk.builder.access("read", member(of, propertyName(key)), key);
  walk.visit(key.firstChild);
  return indexOf(of);
}
