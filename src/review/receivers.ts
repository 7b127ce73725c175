import type { Expr } from "../model/facts";
import type { SourceView } from "./source-view";

/** How many assignments and calls are followed. Beyond that a receiver is taken to be as it was. */
const MAX_DEPTH = 4;

/**
 * Where a value comes from, without any position in the file. Where this is the same on both sides of a change, what
 * the earlier graph knew of the value still holds.
 */
export function originOf(view: SourceView, expr: Expr): string {
  const { declarations, sites } = view.facts;
  const { constructorNames } = view.language.family.traits;

  const ofDeclaration = (index: number, depth: number): unknown => {
    const { kind, name, type, values } = declarations[index]!;
    const holdsValue = kind === "variable" || kind === "parameter" || kind === "import";
    if (!holdsValue || depth === 0) return name;
    return [name, describe(type && type.is !== "any" ? type : values, depth - 1)];
  };

  const ofResult = (index: number, depth: number): unknown => {
    const makers = view.edgesAt(sites[index]!).flatMap(({ to }) => view.graph.symbol(to)!);
    const functions = makers.filter(({ kind, name }) => kind !== "class" && !constructorNames.includes(name));
    return [depth > 0 && describe(sites[index]!.callee, depth - 1), functions.map(({ hash }) => hash)];
  };

  function describe(node: unknown, depth: number): unknown {
    if (typeof node !== "object" || node === null) return node;
    const part = node as Expr;
    if (part.op === "ref") return ofDeclaration(part.to, depth);
    if (part.op === "result") return ofResult(part.site, depth);
    if (part.op === "member" && part.of.op === "self") {
      const owner = part.of.class;
      const fields = declarations.flatMap(({ parent, name }, at) => (parent === owner && name === part.name ? at : []));
      return [view.symbolAround(owner), part.name, fields.map((field) => ofDeclaration(field, depth))];
    }
    if (part.op === "global") return part.name;
    return Object.entries(node).map(([key, value]) =>
      key === "class" && typeof value === "number" ? view.symbolAround(value) : [key, describe(value, depth)],
    );
  }

  return JSON.stringify(describe(expr, MAX_DEPTH)).replaceAll(JSON.stringify(view.file).slice(1, -1), "");
}
