import { member, union, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { dottedValue, typeFrom, unionType } from "./annotations";
import { collectionOf, elementOf, indexOf } from "./containers";
import { finishBranch } from "./control-flow";
import type { Walk } from "./walk";
import { dottedName } from "./known-names";
import { assume, narrow } from "./narrowing";
import { testTruth } from "./operators";
import { assignName } from "./targets";

export function visitMatch(walk: Walk, node: SyntaxNode): void {
  const subjects = node.fields("subject");
  const values = subjects.map((subject) => walk.visit(subject));
  const path = subjects.length === 1 ? dottedName(subjects[0]) : undefined;
  let hasCatchAll = false;
  const clauses = node.field("body")?.children ?? [];
  for (const clause of clauses) {
    const patterns = clause.children.filter(({ type }) => type === "case_pattern");
    hasCatchAll ||=
      patterns.length === 1 && /^(?!None$|True$|False$)[\p{ID_Start}_]\p{ID_Continue}*$/u.test(patterns[0]!.text);
    walk.branch(() => {
      patterns.forEach((pattern, position) => {
        const whole = union(values);
        const value = patterns.length === values.length ? values[position]! : indexOf(whole, position);
        const matched = walk.visitWith(() => bindPattern(walk, pattern, value), pattern);
        if (path && patterns.length === 1 && matched.op === "narrowed" && matched !== value)
          narrow(walk, path, matched.type);
      });
      const guard = clause.field("guard")?.firstChild;
      testTruth(walk, guard);
      assume(walk, guard, true);
      finishBranch(walk, clause.field("consequence") ?? clause);
    });
  }
  walk.countDecisions(clauses.length - Number(hasCatchAll));
}

/** Binds the pattern's names, and returns the value as it is known once the pattern has matched. */
function bindPattern(walk: Walk, pattern: SyntaxNode, value: Expr): Expr {
  const bind = (part: SyntaxNode | undefined, to: Expr): Expr =>
    walk.visitWith((_, node) => bindPattern(walk, node, to), part);
  const parts = pattern.children;
  const [first, second] = parts;
  switch (pattern.type) {
    case "case_pattern":
      return first ? bind(first, value) : value;
    case "as_pattern": {
      const matched = bind(first, value);
      if (second) assignName(walk, second, matched);
      return matched;
    }
    case "dotted_name":
      if (first && !second) assignName(walk, first, value);
      else
        for (const part of parts)
          walk.builder.access("read", dottedValue(walk, pattern.text.slice(0, part.end - pattern.start)), part);
      return value;
    case "union_pattern": {
      const matches = parts.map((part) => walk.branch(() => bind(part, value)));
      const types = matches.flatMap((each): TypeExpr[] =>
        each.op === "narrowed" && each !== value ? [each.type] : [],
      );
      return types.length === matches.length ? { op: "narrowed", of: value, type: unionType(types) } : value;
    }
    case "class_pattern": {
      const type = typeFrom(walk, { form: "name", name: first?.text ?? "" }, first);
      const instance: Expr = type.is === "any" ? value : { op: "narrowed", of: value, type };
      for (const argument of parts.slice(1)) {
        const keyword = argument.child("keyword_pattern");
        const [name, inner] = keyword?.children ?? [];
        if (name) bind(inner, walk.builder.access("read", member(instance, name.text), name));
        else bind(argument, type.is === "external" ? instance : UNKNOWN);
      }
      return instance;
    }
    case "tuple_pattern":
    case "list_pattern": {
      if (pattern.type === "tuple_pattern" && first && !pattern.child(",")) return bind(first, value);
      const hasStar = parts.some((part) => part.child("splat_pattern"));
      parts.forEach((part, position) => bind(part, hasStar ? elementOf(value) : indexOf(value, position)));
      return value;
    }
    case "dict_pattern":
      for (const part of parts) {
        if (part.fieldName === "value") bind(part, indexOf(value));
        else if (part.fieldName === "key") bind(part, UNKNOWN);
        else if (part.type === "splat_pattern" && part.firstChild) assignName(walk, part.firstChild, value);
      }
      return value;
    case "splat_pattern":
      if (first) assignName(walk, first, collectionOf("list", [value]));
      return value;
    default:
      return value;
  }
}
