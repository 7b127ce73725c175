/** A name is called where it is applied, composed, or run as an action. Any other use refers to it. */
import { member, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { call, lastValue, positional } from "../support/walk/uses";
import { type Handler, MAX_NAME_PARTS, setOf, type Walk } from "../support/walk/walk";
import { equation } from "./declarations";
import { plainName, qualifier } from "./modules";

/** Operators that run what is on their left, and those that run what is on their right. */
const RUNS_LEFT = setOf("$ $! . <$> =<< >>= >> >=> <=< <*> <* *> <|> >>> <&>");
const RUNS_RIGHT = setOf(". <$> =<< >>= >> >=> <=< <*> <* *> <|> >>> <&> &");
const NAME = /^(?:variable|operator|qualified|prefix_id|infix_id)$/;

export const EXPRESSIONS: Record<string, Handler> = {
  "variable operator qualified prefix_id infix_id constructor name": (walk, node) =>
    walk.builder.access("read", nameValue(walk, node), node),
  field_name: (walk, node) => walk.builder.access("read", walk.names.use(node.text), node),
  parens: lastValue,
  apply(walk, node) {
    const args: SyntaxNode[] = [];
    let head = node;
    for (
      ;
      head.type === "apply" && head.field("function") && args.length < MAX_NAME_PARTS;
      head = head.field("function")!
    )
      args.unshift(...head.fields("argument"));
    if (head === node) walk.visitAll(node.children);
    else run(walk, head, args);
  },
  // The grammar knows no precedence, so an operand is judged by the operators beside it.
  infix(walk, node) {
    let before = "";
    for (
      let rest: SyntaxNode | undefined = node;
      rest;
      rest = rest.type === "infix" ? rest.field("right_operand") : undefined
    ) {
      const operator = rest.type === "infix" ? rest.field("operator") : undefined;
      const operand = operator ? rest.field("left_operand") : rest;
      if (RUNS_RIGHT.has(before) || RUNS_LEFT.has(operator?.text ?? "")) run(walk, operand);
      else walk.visit(operand);
      before = operator?.text ?? "";
      if (/^(?:&&|\|\|)$/.test(before)) walk.builder.countDecisions();
      if (!RUNS_LEFT.has(before) && !RUNS_RIGHT.has(before)) run(walk, operator);
      else call(walk, { kind: "implicit", callee: walk.names.use(before), at: operator!, args: [] });
    }
  },
  exp: (walk, node) => run(walk, node.firstChild),
  match(walk, node) {
    walk.visit(node.field("guards"));
    // In `f = g`, a call of `f` is one of `g`.
    if (node.parent?.type === "bind") run(walk, node.field("expression"));
    else walk.visit(node.field("expression"));
  },
  "bind generator pattern_guard"(walk, node) {
    if (node.type === "bind") run(walk, node.field("expression"));
    else walk.visit(node.field("expression"));
    bindPattern(walk, node.field("pattern"));
  },
  alternative: equation,
  lambda: (walk, node) =>
    walk.block(() => (bindPattern(walk, node.field("patterns")), void walk.visit(node.field("expression")))),
  list_comprehension: (walk, node) => void walk.visitAll(node.children.reverse()),
};

export function nameValue(walk: Walk, node: SyntaxNode): Expr {
  const name = node.type.endsWith("_id") ? (node.firstChild ?? node) : node;
  if (name.type !== "qualified") return walk.value(plainName(name));
  return member(walk.names.unbound(qualifier(name.field("module")?.text ?? "")), name.field("id")?.text ?? "");
}

export function bindPattern(walk: Walk, pattern: SyntaxNode | undefined): void {
  for (const queue = pattern ? [pattern] : []; queue.length > 0;) {
    const each = queue.pop()!;
    if (each.type === "variable") walk.bindLocal(each.text, UNKNOWN);
    else if (each.type === "constructor" || each.type === "qualified") walk.visit(each);
    else if (each.type === "view_pattern") queue.push(...(run(walk, each.firstChild), each.children.slice(1)));
    else queue.push(...(each.type === "field_pattern" ? each.children.slice(-1) : each.children));
  }
}

/** Calls the node if it is a function's name. A parameter that is not applied is only a value. */
function run(walk: Walk, node: SyntaxNode | undefined, args: SyntaxNode[] = []): void {
  const at = node?.field("id") ?? node;
  const callee = node && NAME.test(node.type) && at?.type !== "constructor" ? nameValue(walk, node) : undefined;
  if (callee && (callee !== UNKNOWN || args.length > 0))
    call(walk, { callee, at: at!, name: plainName(at!), args: positional(args) });
  else walk.visitAll(node ? [node, ...args] : args);
}
