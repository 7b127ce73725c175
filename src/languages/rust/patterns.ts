import { member, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { elementOf, indexOf, typed } from "../support/values";
import type { Walk } from "../support/walk/walk";

/** Declares the names of a pattern that is matched against the value. */
export function bindPattern(walk: Walk, pattern: SyntaxNode | undefined, value: Expr): void {
  if (!pattern || !walk.builder.enter(pattern)) return;
  const written = pattern.field("type");
  const parts = pattern.allChildren.filter(
    (each) => each.type === "_" || (each.row !== written?.row && /identifier$|pattern$|literal$/.test(each.type)),
  );
  switch (pattern.type) {
    case "identifier":
    case "scoped_identifier":
      if (/^[\p{Ll}_][^:]*$/u.test(pattern.text)) walk.declareLocal(pattern, undefined, value);
      else walk.visit(pattern);
      break;
    case "tuple_pattern":
      parts.forEach((part, position) => bindPattern(walk, part, indexOf(value, position)));
      break;
    case "slice_pattern":
      for (const part of parts) bindPattern(walk, part, elementOf(value));
      break;
    case "tuple_struct_pattern":
      if (written?.text === "Some" || written?.text === "Ok") bindPattern(walk, parts[0], elementOf(value));
      else if (written?.text === "Err") bindPattern(walk, parts[0], member(value, "error"));
      else {
        const whole = instanceOf(walk, written, value);
        parts.forEach((part, position) => bindPattern(walk, part, member(whole, `${position}`)));
      }
      break;
    case "struct_pattern": {
      const whole = instanceOf(walk, written, value);
      for (const part of parts) {
        const [name, inner] = [part.field("name"), part.field("pattern")];
        if (name && inner) bindPattern(walk, inner, member(whole, name.text));
        else if (name) walk.declareLocal(name, undefined, member(whole, name.text));
      }
      break;
    }
    default:
      // The alternatives of `a | b` bind the same names, so the last one stands for all.
      for (const part of parts) if (part.fieldName !== "condition") bindPattern(walk, part, value);
  }
  walk.builder.leave();
}

/** A struct or a variant. `Self::Variant` is a member of a value, not a name. */
export function instanceOf(walk: Walk, path: SyntaxNode | undefined, matched: Expr = UNKNOWN): Expr {
  if (!path?.text.startsWith("Self::"))
    return path?.text === "Self" ? walk.self("self") : typed(walk.type(path) ?? { is: "typeOf", of: matched });
  const { builder, receiver } = walk;
  const own = receiver && builder.at(receiver.index).type;
  return own?.is === "named"
    ? typed({ is: "named", name: member(own.name, path.text.slice("Self::".length)) })
    : matched;
}
