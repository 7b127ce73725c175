import { member } from "../../model/expressions";
import type { Expr } from "../../model/facts";
import type { SyntaxNode } from "../support/syntax-tree";
import { MAX_NAME_PARTS, moduleNamed, type Walk } from "../support/walk/walk";

export const ROOT_PACKAGE = moduleNamed("");

/**
 * `import a.b.C.d as e`, or with `takesAll`, `import a.b.*`. By convention the package ends before the first name with
 * a capital.
 * @param start what the first name is, where it is no package
 */
export function addImport(
  walk: Walk,
  at: SyntaxNode,
  path: string[],
  takesAll: boolean,
  alias?: string,
  start?: Expr,
): void {
  const capital = path.findIndex((name) => /^[\p{Lu}$]/u.test(name));
  const length = capital >= 0 ? capital : takesAll ? path.length : path.length - 1;
  const specifier = path.slice(0, length).join(".");
  const imported = path.slice(start ? 1 : length, MAX_NAME_PARTS).reduce(member, start ?? moduleNamed(specifier));
  if (!start) walk.builder.addImport(at, { specifier, name: path[length] ?? "*", alias });
  if (takesAll) walk.open(imported);
  else walk.importAs(alias ?? path.at(-1) ?? "", imported);
}
