import { member, NULL, UNKNOWN } from "../../model/expressions";
import type { Expr, TypeExpr } from "../../model/facts";
import type { Scope } from "../support/scopes";
import type { SyntaxNode } from "../support/syntax-tree";
import { addInto, collectionOf, elementOf, entry, indexOf, iterate } from "./containers";
import type { Walk } from "./walk";
import { constantKey, docstringIn } from "./literals";
import { forgetNarrowing } from "./narrowing";
import { nextStatement, variableSignature } from "./signatures";

export interface AssignmentDetails {
  type?: TypeExpr;
  /** The assignment statement, which makes a variable of a module or class a symbol. */
  statement?: SyntaxNode;
  scope?: Scope;
}

/** Assigns to a name, attribute, subscript or pattern of those. Without a value, it only declares. */
export function assignTo(
  walk: Walk,
  target: SyntaxNode | undefined,
  value: Expr | undefined,
  details: AssignmentDetails = {},
): void {
  walk.visitWith((_, node) => {
    switch (node.type) {
      case "identifier":
        return assignName(walk, node, value, details);
      case "attribute":
        return assignAttribute(walk, node, value, details.type);
      case "subscript":
        return assignItem(walk, node, value ?? UNKNOWN);
      case "type":
      case "as_pattern_target":
      case "parenthesized_expression":
        return assignTo(walk, node.firstChild, value, details);
      case "tuple_pattern":
        if (!node.child(",")) return assignTo(walk, node.firstChild, value, details);
        return unpack(walk, node, value ?? UNKNOWN, details);
      case "pattern_list":
      case "list_pattern":
      case "tuple":
      case "list":
        return unpack(walk, node, value ?? UNKNOWN, details);
      default:
        return walk.visit(node);
    }
  }, target);
}

function unpack(walk: Walk, pattern: SyntaxNode, value: Expr, details: AssignmentDetails): void {
  const element = iterate(walk, value, pattern);
  let afterStar = false;
  pattern.children.forEach((target, position) => {
    if (target.type.startsWith("list_splat")) {
      afterStar = true;
      assignTo(walk, target.firstChild, collectionOf("list", [element]), details);
    } else assignTo(walk, target, afterStar ? element : itemAt(value, position), details);
  });
}

function itemAt(value: Expr, position: number): Expr {
  if (value.op !== "collection") return indexOf(value, position);
  const item = value.class === "tuple" ? value.items[position] : undefined;
  return item?.key === position ? item.value : elementOf(value);
}

export function assignName(
  walk: Walk,
  node: SyntaxNode,
  value: Expr | undefined,
  details: AssignmentDetails = {},
): void {
  const { names, builder } = walk;
  const name = node.text;
  const outer = names.current.kind === "block" && !details.scope ? undefined : walk.body.outerNames?.get(name);
  const scope = outer === "global" ? names.module : (details.scope ?? names.current);
  forgetNarrowing(walk, node);
  if (scope.kind === "module" || scope.kind === "class") {
    const variable = sharedVariable(walk, name, scope);
    builder.at(variable).type ??= details.type;
    if (outer) builder.access("write", names.use(name), node);
    else if (details.statement && !walk.shownVariables.has(variable))
      showVariable(walk, variable, node, details.statement);
  } else if (!outer) names.bindLocal(name, details.type, scope);
  if (value) names.assign(name, value, scope);
}

function sharedVariable(walk: Walk, name: string, scope: Scope): number {
  const existing = walk.names.sharedVariable(name, scope);
  if (existing !== undefined) return existing;
  const variable = walk.builder.declare({ kind: "variable", name }, scope.kind === "module" ? 0 : walk.builder.owner);
  walk.names.bindShared(name, variable, scope);
  return variable;
}

export function showVariable(walk: Walk, variable: number, name: SyntaxNode, statement: SyntaxNode): void {
  walk.shownVariables.add(variable);
  walk.builder.show(variable, {
    kind: "variable",
    at: name,
    nodes: [statement],
    signature: variableSignature(statement),
    doc: docstringIn(nextStatement(statement)),
  });
}

function assignAttribute(walk: Walk, target: SyntaxNode, value: Expr | undefined, type?: TypeExpr): void {
  const object = walk.visit(target.field("object"));
  const name = target.field("attribute");
  if (!name) return;
  forgetNarrowing(walk, target);
  if (value) walk.builder.access("write", member(object, name.text), name);
  storeMember(walk, object, name.text, value ?? NULL, type, name);
}

export function storeMember(
  walk: Walk,
  object: Expr,
  name: string,
  value: Expr,
  type?: TypeExpr,
  at?: SyntaxNode,
): void {
  if (object.op === "self") walk.builder.assignField(object.class, name, value, type, at);
  else walk.builder.assignMember(object, name, value, at);
}

function assignItem(walk: Walk, target: SyntaxNode, value: Expr): void {
  const container = walk.visit(target.field("value"));
  const subscripts = target.fields("subscript");
  const [key = UNKNOWN] = subscripts.map((subscript) => walk.visit(subscript));
  walk.callMethod(container, "__setitem__", target, key, value);
  if (subscripts[0]?.type === "slice") addInto(walk, container, "list", [{ slot: 0, value: elementOf(value) }]);
  else addInto(walk, container, "dict", entry(key, value, constantKey(subscripts[0])));
}
