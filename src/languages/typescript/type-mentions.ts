import type { SyntaxNode } from "../support/syntax-tree";
import { dottedName } from "./values";
import type { Walk } from "./walk";

const BINDERS = new Set(["type_parameter", "mapped_type_clause", "infer_type"]);

/** For the parts of a type that decide no value, as in `keyof Order`. What they name is used all the same. */
export function mentionTypesIn(walk: Walk, ...parts: (SyntaxNode | undefined)[]): void {
  const bound = new Set<string | undefined>();
  const pending = parts.filter((part) => part !== undefined).reverse();
  for (let node; (node = pending.pop());) {
    if (BINDERS.has(node.type)) bound.add(node.firstChild?.text);
    const isQuery = node.type === "type_query";
    const named = isQuery ? node.firstChild : node;
    const isName = isQuery || node.type.endsWith("type_identifier");
    const name = isName && !bound.has(node.text) ? dottedName(walk, named, isQuery ? "queried" : true) : undefined;
    if (name) walk.mentionType(name, named!);
    else for (const child of node.children.reverse()) pending.push(child);
  }
}
