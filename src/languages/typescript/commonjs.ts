import { appendTo } from "../../model/collections";
import { member } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { Scope } from "../support/scopes";
import type { SyntaxNode } from "../support/syntax-tree";
import { bindImport } from "./es-modules";
import { memberNameOf } from "./expressions";
import { argumentsOfCallTo, assignedValue, propertyName, stringValue, unwrap, wholeStatement } from "./syntax";
import { DEFAULT_EXPORT, OWN_MODULE } from "./traits";
import type { Naming, Position, Walk } from "./walk";

export const OWN_EXPORTS: Expr = { op: "module", specifier: OWN_MODULE };

/** Whether the node is `module.exports`, or an `exports` that is not one of the file's own variables. */
export function isExportsObject(walk: Walk, node: SyntaxNode): boolean {
  const length = node.end - node.start;
  if (length === "module.exports".length) return node.text === "module.exports";
  return length === "exports".length && node.text === "exports" && !walk.scopeOf("exports");
}

export function requiredSpecifier(node: SyntaxNode | undefined): string | undefined {
  return node && stringValue(argumentsOfCallTo(node, "require")?.[0]);
}

/** Binds `const x = require("m")`, `require("m").x` and `{ x, y: z }` as imports. False for anything else. */
export function bindRequired(walk: Walk, target: SyntaxNode, initial: SyntaxNode, scope: Scope): boolean {
  const value = unwrap(initial);
  const taken = value.type === "member_expression" ? memberNameOf(value) : undefined;
  const specifier = requiredSpecifier(taken === undefined ? value : value.field("object"));
  if (specifier === undefined) return false;
  if (target.type === "identifier") {
    bindImport(walk, target, { specifier, name: taken }, scope);
    return true;
  }
  const parts = target.children.map((part) => ({ key: part.field("key") ?? part, local: part.field("value") ?? part }));
  const isPlain = parts.every(({ local }) => local.type.includes("identifier"));
  if (target.type !== "object_pattern" || taken !== undefined || !isPlain) return false;
  for (const { key, local } of parts) bindImport(walk, local, { specifier, name: propertyName(key) }, scope);
  return true;
}

/** `module.exports = …` and `exports.x = …`. Nothing for any other assignment. */
export function assignExport(
  walk: Walk,
  node: SyntaxNode,
  target: SyntaxNode,
  right: SyntaxNode,
  position: Position,
): Expr | undefined {
  const nodes = [wholeStatement(node)];
  if (isExportsObject(walk, target)) {
    if (target.type === "identifier") return walk.visit(right, position);
    return setModuleValue(walk, right, nodes, position);
  }
  const object = target.field("object");
  const name = object && isExportsObject(walk, object) ? memberNameOf(target) : undefined;
  if (name === undefined) return undefined;
  walk.hasCommonJsExports = true;
  const naming: Naming = { name, at: target.field("property") ?? target, nodes, kind: "function" };
  const value = walk.visit(right, { naming, receiver: { value: OWN_EXPORTS }, ...position });
  appendTo(walk.exports, name, value);
  return value;
}

/** Also for TypeScript's `export =`. */
export function setModuleValue(walk: Walk, node: SyntaxNode, nodes: SyntaxNode[], position: Position = {}): Expr {
  const core = assignedValue(node);
  const ownName = core.field("name");
  const naming: Naming = { name: ownName?.text ?? DEFAULT_EXPORT, at: ownName ?? core, nodes, kind: "function" };
  const value = walk.visit(node, { naming, ...position });
  walk.moduleValues.push(value);
  appendTo(walk.exports, DEFAULT_EXPORT, value);
  // `export *` from this file passes on the names of the literal.
  for (const property of core.type === "object" ? core.children : []) {
    const key = property.field("key") ?? property.field("name") ?? property;
    if (key.type.endsWith("identifier")) appendTo(walk.exports, key.text, member(value, key.text));
  }
  return value;
}
