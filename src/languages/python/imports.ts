import { member, ref } from "../../model/expressions";
import type { Expr, ImportFacts } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import type { Walk } from "./walk";
import { stringList, stringValue, withoutParentheses } from "./literals";

export function visitImport(walk: Walk, node: SyntaxNode): void {
  for (const item of node.fields("name")) {
    const specifier = pathIn(item.field("name") ?? item);
    const alias = item.field("alias")?.text;
    const bound = alias ? specifier : specifier.split(".", 1)[0]!;
    noteImport(walk, item, { specifier, alias });
    bindImport(walk, alias ?? bound, bound, { op: "module", specifier: bound });
  }
}

export function visitImportFrom(walk: Walk, node: SyntaxNode): void {
  const source = node.field("module_name");
  const specifier = source ? pathIn(source) : "__future__";
  const module: Expr = { op: "module", specifier };
  const star = node.child("wildcard_import");
  if (star) {
    noteImport(walk, star, { specifier, name: "*" });
    walk.starImports.push(module);
  }
  for (const item of node.fields("name")) {
    const name = pathIn(item.field("name") ?? item);
    const alias = item.field("alias")?.text;
    noteImport(walk, item, { specifier, name, alias: alias === name ? undefined : alias });
    bindImport(walk, alias ?? name, `${specifier}.${name}`, member(module, name));
  }
}

/** `importlib.import_module("a.b")`, where the name is a literal. */
export function dynamicImport(walk: Walk, [name, anchor]: SyntaxNode[]): Expr | undefined {
  let specifier = stringValue(name);
  if (!specifier) return undefined;
  const anchorName = stringValue(anchor?.field("value") ?? anchor);
  if (anchorName && specifier.startsWith(".")) {
    const levelsUp = specifier.search(/[^.]|$/) - 1;
    const parts = anchorName.split(".");
    specifier = [...parts.slice(0, parts.length - levelsUp), specifier.slice(levelsUp + 1)].filter(Boolean).join(".");
  }
  walk.builder.addImport(name!, { specifier, deferred: true });
  return { op: "module", specifier };
}

function pathIn(node: SyntaxNode): string {
  return node.text.replace(/[\s\\]/g, "");
}

function noteImport(walk: Walk, at: SyntaxNode, details: Pick<ImportFacts, "specifier" | "name" | "alias">): void {
  const deferred = walk.names.current.frame !== walk.names.module;
  walk.builder.addImport(at, { ...details, typeOnly: walk.typeOnly || undefined, deferred: deferred || undefined });
}

function bindImport(walk: Walk, name: string, path: string, value: Expr): void {
  const isGlobal = walk.body.outerNames?.get(name) === "global";
  const scope = isGlobal ? walk.names.module : walk.names.current;
  const earlier = scope.bindings.get(name)?.fixed ?? [];
  if (earlier.some((each) => each.op === "ref" && walk.importedPaths.get(each.to) === path)) return;
  const declaration = walk.builder.declare(
    { kind: "import", name, values: [value] },
    isGlobal ? 0 : walk.builder.owner,
  );
  walk.importedPaths.set(declaration, path);
  walk.names.bind(name, ref(declaration), scope);
}

/** Follows `__all__` while it is made of literals. Once it is computed, every public name counts. */
export function notePublicNames(walk: Walk, value: SyntaxNode | undefined, change: "replace" | "add"): void {
  if (walk.owner.kind !== "module" || !value) return;
  const single = stringValue(value);
  const listed = single === undefined ? stringList(withoutParentheses(value)) : [single];
  const earlier = change === "replace" ? (walk.publicNames ?? []) : walk.publicNames;
  // An earlier list is kept even when replaced, since the two usually stand in the arms of an `if`.
  walk.publicNames = listed && earlier && [...earlier, ...listed];
}
