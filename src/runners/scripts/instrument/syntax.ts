import type { AnyNode } from "acorn";

export type FunctionNode = Extract<AnyNode, { type: `${string}Function${"Declaration" | "Expression"}` }>;

export function isFunction(node: AnyNode): node is FunctionNode {
  const { type } = node;
  return type === "FunctionDeclaration" || type === "FunctionExpression" || type === "ArrowFunctionExpression";
}

export function childrenOf(node: AnyNode): AnyNode[] {
  const children: AnyNode[] = [];
  const add = (value: unknown): void => {
    if (typeof (value as Partial<AnyNode> | null | undefined)?.type === "string") children.push(value as AnyNode);
  };
  for (const value of Object.values(node)) {
    if (Array.isArray(value)) value.forEach(add);
    else add(value);
  }
  return children;
}

/** Empty where the source gives it none. */
export function nameOf(node: FunctionNode, parent: AnyNode | undefined): string {
  let name: AnyNode | null | undefined = node.id;
  if (parent && "key" in parent) name = parent.key;
  else if (parent?.type === "VariableDeclarator") name = parent.id;
  else if (parent?.type === "AssignmentExpression") {
    name = parent.left.type === "MemberExpression" ? parent.left.property : parent.left;
  }
  return name?.type === "Identifier" ? name.name : "";
}

export function namesBoundBy(pattern: AnyNode): string[] {
  if (pattern.type === "Identifier") return [pattern.name];
  if (pattern.type === "AssignmentPattern") return namesBoundBy(pattern.left);
  return pattern.type === "Property" ? namesBoundBy(pattern.value) : childrenOf(pattern).flatMap(namesBoundBy);
}
