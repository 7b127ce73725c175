import { member } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { inNamespace } from "../support/walk/definitions";
import { childrenOfType, type Handler, MAX_NAME_PARTS, moduleNamed, type Walk } from "../support/walk/walk";

export const NAMESPACES: Record<string, Handler> = {
  namespace_use_declaration(walk, node) {
    const prefix = node.child("namespace_name")?.text.split("\\") ?? [];
    for (const clause of childrenOfType(node.field("body") ?? node, "namespace_use_clause")) {
      const path = [...prefix, ...(clause.firstChild?.text.split("\\") ?? [])].filter(Boolean);
      const [specifier, name = "", alias] = [path.slice(0, -1).join("\\"), path.at(-1), clause.field("alias")?.text];
      walk.builder.addImport(clause, { specifier, name, alias });
      walk.importAs(alias ?? name, member(moduleNamed(specifier), name));
    }
  },
  "require_expression require_once_expression include_expression include_once_expression"(walk, node) {
    const path = /^\(?\s*(?:(?:__DIR__|dirname\(__FILE__\))\s*\.\s*["']\/|["'](?!\/))([^"'$]+)["']\s*\)?$/.exec(
      node.firstChild?.text ?? "",
    )?.[1];
    if (path) walk.builder.addImport(node, { specifier: `./${path}`, deferred: !walk.isAtMemberLevel || undefined });
    else walk.visit(node.firstChild);
  },
};

/** A namespace without braces holds what follows it, up to the next. */
export function visitFile(walk: Walk, root: SyntaxNode): void {
  walk.builder.at(0).package = "";
  const groups: { name?: string; nodes: SyntaxNode[] }[] = [{ nodes: [] }];
  for (const node of root.children) {
    if (node.type === "namespace_definition")
      groups.push({ name: node.field("name")?.text, nodes: node.field("body")?.children ?? [] });
    else groups.at(-1)!.nodes.push(node);
  }
  for (const { name, nodes } of groups)
    inNamespace(walk, name ? [name.replaceAll("\\", ".")] : [], () => walk.visitAll(nodes));
}

/** What the name of a class, a function or a constant means here. */
export function nameValue(walk: Walk, spelled: string): Expr {
  const [first = "", ...rest] = spelled
    .replace(/^namespace\\/, "")
    .split("\\")
    .slice(0, MAX_NAME_PARTS);
  if (spelled === "self" && walk.receiver) return { op: "ref", to: walk.receiver.index };
  if (spelled === "static") return { op: "classOf", of: walk.self("self") };
  if (spelled === "parent") return walk.self("super");
  return rest.reduce(member, first === "" ? moduleNamed("") : walk.names.unbound(first));
}
