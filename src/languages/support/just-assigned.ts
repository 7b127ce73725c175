import type { Expr } from "../../model/facts";
import type { Scopes } from "./scopes";
import type { SyntaxNode } from "./syntax-tree";

/** In `hooks.done = f` followed at once by `hooks.done()`, the call is of `f`, whatever else that place ever holds. */
export function withJustAssigned(names: Scopes, callee: Expr, target: SyntaxNode, call: SyntaxNode): Expr {
  if (callee.op !== "member" && callee.op !== "index") return callee;
  const statement = call.parent;
  const before = statement?.type === "expression_statement" ? statement.previous : undefined;
  const assignment = before?.type === "expression_statement" ? before.firstChild : undefined;
  const value = assignment?.field("right");
  if (value?.type !== "identifier" || assignment!.field("operator")) return callee;
  const place = target.text;
  return assignment!.field("left")?.text === place && !place.includes("(")
    ? { ...callee, now: names.use(value.text) }
    : callee;
}
