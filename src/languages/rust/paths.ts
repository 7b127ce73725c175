/** What `a::b::C` means. */
import { EXTERNAL, member, ref, UNKNOWN } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { MAX_NAME_PARTS, moduleNamed, type Walk } from "../support/walk/walk";
import { STANDARD_CRATES } from "./modules";

/** The names of a path, in order. A first part that is no name, such as `<T as X>`, is there as it is. */
export function partsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  const parts: SyntaxNode[] = [];
  while (node && parts.length <= MAX_NAME_PARTS) {
    if (node.type.startsWith("generic_")) node = node.firstChild;
    else if (node.type.startsWith("scoped_")) {
      parts.unshift(node.field("name") ?? node);
      node = node.field("path");
    } else return [node, ...parts];
  }
  return parts;
}

export function pathValue(walk: Walk, names: readonly string[]): Expr {
  const [first] = names;
  if (first === undefined || names.length > MAX_NAME_PARTS) return UNKNOWN;
  if (STANDARD_CRATES.test(first)) {
    // The summary has all its types at the top.
    const type = names.findIndex((name) => /^[A-Z]/.test(name));
    return type < 0 ? EXTERNAL : names.slice(type).reduce(member, moduleNamed(first));
  }
  if (first === "Self") return names.slice(1).reduce(member, { op: "classOf", of: walk.self("self") });
  if (first === "crate" || first === "$crate") return names.slice(1).reduce(member, moduleNamed("crate"));
  if (first !== "self" && first !== "super") return names.slice(1).reduce(member, walk.names.use(first));
  const ups = names.filter((name) => name === "super").length;
  const rest = names.filter((name) => name !== "super" && name !== "self");
  const around = modulesAround(walk);
  const start = ups < around.length ? around[ups]! : undefined;
  const above = Array<string>(Math.max(0, ups - around.length + 1)).fill("super");
  return rest.reduce(member, start ? ref(start) : moduleNamed(["self", ...above].join("::")));
}

/** The inline modules around the code, innermost first, and then the file. */
export function modulesAround({ builder, namespace }: Walk): number[] {
  const around = [];
  for (let index = namespace; index > 0; index = builder.at(index).parent)
    if (builder.at(index).kind === "namespace") around.push(index);
  return [...around, 0];
}
