import { member } from "../../model/expressions";
import type { SyntaxNode } from "../support/syntax-tree";
import { skip } from "../support/walk/uses";
import { childrenOfType, type Handler, moduleNamed, type Walk } from "../support/walk/walk";

export const DIRECTIVES: Record<string, Handler> = {
  library_name: skip,
  import_specification(walk, node) {
    const [specifier, alias, shown] = [uriOf(node), node.child("identifier")?.text, shownBy(node)];
    walk.builder.addImport(node, { specifier, alias, name: alias ? undefined : "*" });
    if (alias) walk.importAs(alias, moduleNamed(specifier));
    else if (shown) for (const name of shown) walk.importAs(name, member(moduleNamed(specifier), name));
    else if (!specifier.startsWith("dart:")) {
      walk.open(moduleNamed(specifier));
      // Its parts see what a library imports.
      if (node.tree.root.child("part_directive")) passOn(walk, specifier);
    }
  },
  "library_export part_directive"(walk, node) {
    const specifier = uriOf(node);
    walk.builder.addImport(node, { specifier, name: "*" });
    passOn(walk, specifier);
    if (node.type === "part_directive") walk.open(moduleNamed(specifier));
  },
  part_of_directive(walk, node) {
    if (node.child("uri")) walk.open(moduleNamed(uriOf(node)));
  },
};

function passOn(walk: Walk, specifier: string): void {
  (walk.module.starExports ??= []).push(moduleNamed(specifier));
}

function uriOf(node: SyntaxNode): string {
  return (node.child("configurable_uri") ?? node).child("uri")?.text.slice(1, -1) ?? "";
}

function shownBy(node: SyntaxNode): string[] | undefined {
  return childrenOfType(node, "combinator")
    .find((each) => each.child("show"))
    ?.children.map(({ text }) => text);
}
