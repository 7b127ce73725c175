import { member } from "../../model/expressions";
import type { SyntaxNode } from "../support/syntax-tree";
import { type Handler, moduleNamed, type Walk } from "../support/walk/walk";
import { BY_PATH, STANDARD_CRATES } from "./modules";
import { modulesAround, partsOf, pathValue } from "./paths";

export const IMPORTS: Record<string, Handler> = {
  use_declaration: (walk, node) => use(walk, node.field("argument"), []),
  extern_crate_declaration(walk, node) {
    const [name = "", alias] = [node.field("name")?.text, node.field("alias")?.text];
    walk.builder.addImport(node, { specifier: name, alias });
    walk.importAs(alias ?? name, moduleNamed(name === "self" ? "crate" : name));
  },
  mod_item(walk, node) {
    const [name, body] = [node.field("name")?.text ?? "", node.field("body")];
    if (body) {
      const index = walk.declare({ kind: "namespace", name });
      const path = [walk.container.path, name].filter(Boolean).join(".");
      return void walk.within({ index, path, memberOf: path }, undefined, () => walk.visit(body));
    }
    const written = attributesOf(node)
      .map((each) => /^#\[path *= *"(.+)"/.exec(each.text)?.[1])
      .find(Boolean);
    const folders = modulesAround(walk)
      .slice(0, -1)
      .reverse()
      .map((index) => walk.builder.at(index).name);
    // It is no import edge: a parent that only declares its children would be in a cycle with each of them.
    walk.importAs(name, moduleNamed(written ? BY_PATH + written : `mod ${[...folders, name].join("/")}`));
  },
};

/** The attributes before an item, in order. */
export function attributesOf(item: SyntaxNode): SyntaxNode[] {
  const attributes: SyntaxNode[] = [];
  for (let each = item.previous; each && /^attribute_item$|comment$/.test(each.type); each = each.previous)
    if (each.type === "attribute_item") attributes.unshift(each);
  return attributes;
}

function use(walk: Walk, node: SyntaxNode | undefined, prefix: string[]): void {
  if (!node || !walk.builder.enter(node)) return;
  const pathOf = (path: SyntaxNode | undefined): string[] => [...prefix, ...partsOf(path).map(({ text }) => text)];
  if (node.type === "use_list") for (const each of node.children) use(walk, each, prefix);
  else if (node.type === "scoped_use_list") use(walk, node.field("list"), pathOf(node.field("path")));
  else if (node.type === "use_wildcard") useAll(walk, node, pathOf(node.firstChild));
  else {
    const path = pathOf(node.type === "use_as_clause" ? node.field("path") : node);
    if (path.length > 1 && path.at(-1) === "self") path.pop();
    const alias = node.field("alias")?.text;
    const name = alias ?? path.at(-1)!;
    addEdge(walk, node, path, alias);
    // In `use log::log`, the first name cannot be the one that is being declared.
    const isOwnName = path[0] === name && !STANDARD_CRATES.test(name) && !/^(?:self|super|crate)$/.test(name);
    walk.importAs(name, isOwnName ? path.slice(1).reduce(member, moduleNamed(name)) : pathValue(walk, path));
  }
  walk.builder.leave();
}

function useAll(walk: Walk, node: SyntaxNode, path: string[]): void {
  addEdge(walk, node, [...path, "*"]);
  walk.open(pathValue(walk, path), walk.namespace);
  const isModule = !path.some((name) => /^[A-Z]/.test(name)) && !STANDARD_CRATES.test(path[0] ?? "");
  if (walk.builder.owner === 0 && isModule) (walk.module.starExports ??= []).push(moduleNamed(path.join("::")));
}

function addEdge(walk: Walk, at: SyntaxNode, path: string[], alias?: string): void {
  const inline = modulesAround(walk).length - 1;
  const ups = path.filter((name) => name === "super").length;
  const isOwnFile = /^[A-Z]/.test(path[0] ?? "") || (inline > 0 && (path[0] === "self" || (ups > 0 && ups <= inline)));
  if (isOwnFile) return;
  const steps = path.slice(ups > 0 ? inline : 0);
  const type = steps.findIndex((name) => /^[A-Z]/.test(name));
  const length = type > 0 ? type : Math.max(1, steps.length - 1);
  const deferred = !walk.isAtMemberLevel || undefined;
  walk.builder.addImport(at, { specifier: steps.slice(0, length).join("::"), name: steps[length], alias, deferred });
}
