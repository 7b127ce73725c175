/** Questions about nodes that need no facts. */
import type { SyntaxNode } from "../support/syntax-tree";

const FUNCTION_EXPRESSIONS = new Set(["arrow_function", "function_expression", "generator_function"]);
const WRAPPERS = new Set(["parenthesized_expression", "non_null_expression", "as_expression", "satisfies_expression"]);
const MAX_NAME_LENGTH = 120;

export function isFunctionExpression(node: SyntaxNode | undefined): boolean {
  return node !== undefined && FUNCTION_EXPRESSIONS.has(node.type);
}

/** The expression inside parentheses and type assertions. */
export function unwrap(node: SyntaxNode): SyntaxNode {
  for (;;) {
    const inner = WRAPPERS.has(node.type) ? node.firstChild : node.type === "type_assertion" && node.children.at(-1);
    if (!inner) return node;
    node = inner;
  }
}

/** The value at the end of `a = b = value`. */
export function assignedValue(node: SyntaxNode): SyntaxNode {
  for (;;) {
    node = unwrap(node);
    const right = node.type === "assignment_expression" && node.field("right");
    if (!right) return node;
    node = right;
  }
}

/** The text of a string, or of a template with nothing substituted. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  const isConstant =
    node?.type === "string" || (node?.type === "template_string" && !node.child("template_substitution"));
  return isConstant ? node.text.slice(1, -1).replace(/\\(["'`\\])/g, "$1") : undefined;
}

/** The name of a member. A computed one is its source in brackets, as `[Symbol.iterator]`. */
export function propertyName(key: SyntaxNode): string {
  if (key.type !== "computed_property_name") return stringValue(key) ?? key.text;
  return stringValue(key.firstChild) ?? computedName(key.firstChild ?? key);
}

export function computedName(key: SyntaxNode): string {
  return `[${oneLine(key.text)}]`;
}

/** Source text made fit to be a name. */
export function oneLine(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  return line.length > MAX_NAME_LENGTH ? [...line].slice(0, MAX_NAME_LENGTH).join("") : line;
}

/** The source of a declaration from after its decorators to before `end`. */
export function header(node: SyntaxNode, end: SyntaxNode | undefined): string {
  const first = node.allChildren.find(({ type }) => type !== "decorator" && type !== "comment") ?? node;
  return node.tree.source.slice(first.start, end?.start ?? node.end).trimEnd();
}

/** The node with the `export`, `declare` or `;` that belongs to it. */
export function wholeStatement(node: SyntaxNode): SyntaxNode {
  for (let parent = node.parent; parent; parent = parent.parent) {
    const { type } = parent;
    if (type !== "export_statement" && type !== "ambient_declaration" && type !== "expression_statement") break;
    node = parent;
  }
  return node;
}

/** The arguments of a call whose callee is spelled `name`. */
export function argumentsOfCallTo(node: SyntaxNode, name: string): SyntaxNode[] | undefined {
  const callee = node.type === "call_expression" ? node.field("function") : undefined;
  if (!callee || callee.end - callee.start !== name.length || callee.text !== name) return undefined;
  return node.field("arguments")?.children;
}

/** `X` of `X.prototype`. */
export function prototypeOwner(node: SyntaxNode | undefined): SyntaxNode | undefined {
  return node?.type === "member_expression" && node.field("property")?.text === "prototype"
    ? node.field("object")
    : undefined;
}
