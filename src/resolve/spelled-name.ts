import type { Expr, FileFacts, TypeExpr } from "../model/facts";

/** The last part of a type's name. */
export function spelledName(type: TypeExpr | undefined, { facts }: { facts: FileFacts }): string | undefined {
  if (type?.is === "external") return type.name;
  if (type?.is === "union" && type.of.length > 0) return spelledName(type.of[0], { facts });
  if (type?.is !== "named") return undefined;
  const lastName = (name: Expr | undefined): string | undefined =>
    name?.op === "global" || name?.op === "member" ? name.name : undefined;
  const declaration = type.name.op === "ref" ? facts.declarations[type.name.to]! : undefined;
  const imported = declaration?.kind === "import" ? lastName(declaration.values?.[0]) : undefined;
  return imported ?? declaration?.name ?? lastName(type.name);
}
