import type { SyntaxNode } from "../support/syntax-tree";

const TAB_WIDTH = 8;
const ESCAPES: Record<string, string> = { "\n": "", n: "\n", t: "\t", r: "\r", "\\": "\\", "'": "'", '"': '"' };

export function withoutParentheses(node: SyntaxNode): SyntaxNode {
  while (node.type === "parenthesized_expression" && node.firstChild) node = node.firstChild;
  return node;
}

/** The value of a string literal that has nothing interpolated. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "concatenated_string") {
    const parts = node.children.map(stringValue);
    return parts.includes(undefined) ? undefined : parts.join("");
  }
  if (node?.type !== "string" || node.child("interpolation")) return undefined;
  const text = node.child("string_content")?.text ?? "";
  return text.includes("\\") && !/r/i.test(node.firstChild!.text) ? unescape(text) : text;
}

function unescape(text: string): string {
  return text.replace(
    /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|(.))/gs,
    (all, byte?: string, unit?: string, letter?: string) =>
      letter ? (ESCAPES[letter] ?? all) : String.fromCharCode(parseInt((byte ?? unit)!, 16)),
  );
}

/** The strings in a literal list or tuple, or nothing if it holds anything else. */
export function stringList(node: SyntaxNode | undefined): string[] | undefined {
  if (!node || !["list", "tuple", "expression_list"].includes(node.type)) return undefined;
  const values = node.children.map(stringValue);
  return values.every((value) => value !== undefined) ? values : undefined;
}

/** A string or whole number that is used as a key. */
export function constantKey(node: SyntaxNode | undefined): string | number | undefined {
  return node?.type === "integer" && /^\d{1,9}$/.test(node.text) ? Number(node.text) : stringValue(node);
}

/** What a computed string is sure to start with: `"a_" + x`, `f"a_{x}"`, `"a_%s" % x`, `"a_{}".format(x)`. */
export function constantPrefix(node: SyntaxNode | undefined): string | undefined {
  while (node?.type === "binary_operator" || node?.type === "parenthesized_expression") node = node.firstChild;
  const callee = node?.type === "call" ? node.field("function") : undefined;
  if (callee?.field("attribute")?.text === "format") node = callee.field("object");
  const first = node?.type === "string" ? node.children[1] : undefined;
  return first?.type === "string_content" ? /^[^%{]+/.exec(first.text)?.[0] : undefined;
}

/** What such a string is sure to end with. */
export function constantSuffix(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "parenthesized_expression") return constantSuffix(node.firstChild);
  if (node?.type === "binary_operator")
    return constantSuffix(node.field(node.field("operator")?.type === "+" ? "right" : "left"));
  const callee = node?.type === "call" ? node.field("function") : undefined;
  if (callee?.field("attribute")?.text === "format") node = callee.field("object");
  const last = node?.type === "string" ? node.children.at(-2) : undefined;
  return last?.type === "string_content" ? /(?:^|\}|%(?:\(\w+\))?[sd])(\w+)$/.exec(last.text)?.[1] : undefined;
}

/** The docstring of a module or block, without its indentation. */
export function docstringOf(block: SyntaxNode | undefined): string | undefined {
  return docstringIn(block?.firstChild);
}

export function docstringIn(statement: SyntaxNode | undefined): string | undefined {
  const text = statement?.type === "expression_statement" ? stringValue(statement.firstChild) : undefined;
  if (text === undefined) return undefined;
  const [first, ...rest] = text.replace(/^\t+/gm, (tabs) => " ".repeat(tabs.length * TAB_WIDTH)).split("\n");
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return [first, ...rest.map((line) => line.slice(margin))].join("\n").trim();
}
