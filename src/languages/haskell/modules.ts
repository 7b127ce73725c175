import { member } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { docBefore } from "../support/walk/symbols";
import { type Handler, moduleNamed, type Walk } from "../support/walk/walk";

export const MODULES: Record<string, Handler> = {
  import(walk, node) {
    const [specifier = "", alias, list] = [node.field("module")?.text, node.field("alias")?.text, node.field("names")];
    const module = moduleNamed(specifier);
    walk.builder.addImport(node, { specifier, alias });
    walk.importAs(qualifier(alias ?? specifier), module);
    if (node.child("qualified")) return;
    // What `T(..)` brings is not spelled out, so the whole module is opened for it.
    if (!list || node.child("hiding") || list.text.includes("..")) walk.open(module);
    if (!node.child("hiding")) for (const name of namesIn(list)) walk.importAs(name, member(module, name));
  },
  // Other modules see every definition. The header adds what this one passes on.
  header(walk, node) {
    const imports = node.tree.root.child("imports")?.children ?? [];
    walk.module.doc = docBefore(node, walk.syntax.docMark);
    for (const each of node.field("exports")?.children ?? []) {
      const named = each.field("module")?.text;
      const sources = imports.filter((line) =>
        named ? (line.field("alias") ?? line.field("module"))?.text === named : isPassedOn(each),
      );
      for (const line of sources) passOn(walk, line.field("module")?.text ?? "");
    }
  },
};

/** The name under which a module is bound, apart from any type of that name. */
export function qualifier(module: string): string {
  return module.replace(/\.?$/, ".");
}

/** An operator is named without its brackets or backticks. */
export function plainName({ text }: SyntaxNode): string {
  return text.replace(/^[(`]\s*|\s*[)`]$/g, "");
}

function namesIn(list: SyntaxNode | undefined): string[] {
  const parts = list?.children.flatMap((each) => [each.firstChild, ...(each.field("children")?.children ?? [])]) ?? [];
  return parts.flatMap((each) => (each && each.type !== "all_names" ? [plainName(each)] : []));
}

function isPassedOn(exported: SyntaxNode): boolean {
  const name = plainName(exported.firstChild ?? exported);
  return !exported.tree.root.child("declarations")?.children.some((each) => each.field("name")?.text === name);
}

function passOn(walk: Walk, specifier: string): void {
  const passed: Expr[] = (walk.module.starExports ??= []);
  if (!passed.some((each) => each.op === "module" && each.specifier === specifier)) passed.push(moduleNamed(specifier));
}
