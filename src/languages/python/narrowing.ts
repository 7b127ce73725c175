import type { TypeExpr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { instanceType, unionType } from "./annotations";
import type { Walk } from "./walk";
import { dottedName, knownNameOf } from "./known-names";
import { withoutParentheses } from "./literals";

/** Conditions are searched this deep for type tests, so that a long chain of `and` costs little. */
const MAX_CONDITION_DEPTH = 8;

type Narrowing = [path: string, type: TypeExpr];

/** Applies, for the rest of the current branch, what follows from the condition having this outcome. */
export function assume(walk: Walk, condition: SyntaxNode | undefined, outcome: boolean): void {
  for (const [path, type] of narrowingsOf(walk, condition, outcome, 0)) narrow(walk, path, type);
}

export function narrow(walk: Walk, path: string, type: TypeExpr): void {
  // The binder follows locals only.
  if (path.includes(".") || walk.definitionOf(path)?.op === "self" || walk.scopeOf(path)?.kind === "module") {
    walk.narrowedPaths = new Map(walk.narrowedPaths).set(path, type);
  } else walk.names.narrow(path, type);
}

/** An assignment to `a.b` ends what was known of `a.b` and `a.b.c`. */
export function forgetNarrowing(walk: Walk, target: SyntaxNode): void {
  if (walk.narrowedPaths.size === 0) return;
  const prefix = `${dottedName(target)}.`;
  walk.narrowedPaths = new Map([...walk.narrowedPaths].filter(([path]) => !`${path}.`.startsWith(prefix)));
}

function narrowingsOf(walk: Walk, condition: SyntaxNode | undefined, outcome: boolean, depth: number): Narrowing[] {
  if (!condition || depth > MAX_CONDITION_DEPTH) return [];
  const node = withoutParentheses(condition);
  switch (node.type) {
    case "not_operator":
      return narrowingsOf(walk, node.firstChild, !outcome, depth + 1);
    case "boolean_operator": {
      const left = narrowingsOf(walk, node.field("left"), outcome, depth + 1);
      const right = narrowingsOf(walk, node.field("right"), outcome, depth + 1);
      if ((node.field("operator")?.type === "and") === outcome) return [...left, ...right];
      return left.flatMap(([path, type]): Narrowing[] => {
        const other = right.find(([otherPath]) => otherPath === path);
        return other ? [[path, unionType([type, other[1]])]] : [];
      });
    }
    case "call": {
      const test = outcome ? node.field("function")?.text : undefined;
      if ((test !== "isinstance" && test !== "issubclass") || walk.scopeOf(test)) return [];
      const [subject, classes] = node.field("arguments")?.children ?? [];
      const found = narrowing(walk, subject, classes);
      return test === "isinstance" ? found : found.map(([path, of]) => [path, { is: "class", of }]);
    }
    case "comparison_operator": {
      const left = node.firstChild;
      if (left?.type !== "call" || knownNameOf(walk, left.field("function")) !== "type") return [];
      const holds = (outcome ? ["is", "==", "in"] : ["is not", "!=", "not in"]).includes(
        node.field("operators")?.type ?? "",
      );
      return holds ? narrowing(walk, left.field("arguments")?.firstChild, node.children[1]) : [];
    }
    default:
      return [];
  }
}

function narrowing(walk: Walk, subject: SyntaxNode | undefined, classes: SyntaxNode | undefined): Narrowing[] {
  const path = dottedName(subject?.type === "named_expression" ? subject.field("name") : subject);
  const type = path === undefined ? undefined : instanceType(walk, classes);
  return type ? [[path!, type]] : [];
}
