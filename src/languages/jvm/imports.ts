import { member } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import { type Walk, MAX_NAME_PARTS } from "../support/walk/walk";
import type { SyntaxNode } from "../support/syntax-tree";

export const ROOT_PACKAGE: Expr = { op: "module", specifier: "" };

/**
 * `import a.b.C.d as e`, or with `takesAll`, `import a.b.*`. By convention the package ends before the first name with
 * a capital. Returns what is imported.
 */
export function addImport(walk: Walk, at: SyntaxNode, path: string[], takesAll: boolean, alias?: string): Expr {
  const capital = path.findIndex((name) => /^[\p{Lu}$]/u.test(name));
  const length = capital >= 0 ? capital : takesAll ? path.length : path.length - 1;
  const specifier = path.slice(0, length).join(".");
  const imported = path.slice(length, MAX_NAME_PARTS).reduce(member, { op: "module", specifier });
  walk.builder.addImport(at, { specifier, name: path[length] ?? "*", alias });
  if (takesAll) walk.open(imported);
  else walk.importAs(alias ?? path.at(-1) ?? "", imported);
  return imported;
}
