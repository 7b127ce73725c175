/** Whether all the members of a type are known. */
import type { Declaration, TypeExpr } from "../../model/facts";
import type { GraphSymbol } from "../../model/graph";
import type { Change } from "../change";
import type { Side, SourceView } from "../source-view";
import { nameUsedAt } from "./uses";

/** The name of the type that the symbol is a member of, wherever that is declared. */
export function holderOf(view: SourceView, symbol: GraphSymbol): string | undefined {
  const around = view.facts.declarations[view.declarationOf(symbol.id)?.parent ?? 0];
  if (around?.kind === "extension") return nameOfType(view, around.type) ?? "";
  return around?.kind === "class" || around?.kind === "interface" ? around.name : undefined;
}

/** The parts of the type of that name that a member in the file belongs to. Where that is not clear, all that may be. */
export async function typesNamed(side: Side, name: string, file: string): Promise<GraphSymbol[]> {
  const all = side.graph.symbolsNamed(name).filter(({ kind }) => kind === "class");
  const own = all.filter((each) => each.file === file);
  const partOf = own[0] && (await side.viewOf(file)).declarationOf(own[0].id)?.partOf;
  if (partOf !== undefined) return all;
  const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
  const beside = all.filter((each) => folderOf(each.file) === folderOf(file));
  return [own, beside].find((some) => some.length > 0) ?? all;
}

/**
 * Why one of the types may have a member of this name that no declaration shows.
 * @param ignoresBases The member is known to hide none of a base's.
 */
export async function whyOpen(
  { after }: Change,
  types: readonly GraphSymbol[],
  member: { name: string; file: string },
  ignoresBases: boolean,
): Promise<string | undefined> {
  const lineage = [
    ...after.closure(
      types.map(({ id }) => id),
      "inherits",
      "up",
    ),
  ].map((id) => after.graph.symbol(id)!);
  const known = new Set(lineage.map(({ name }) => name));
  const beside = await after.view(member.file);
  for (const type of lineage) {
    const view = await after.viewOf(type.id);
    const { facts, rules, language } = view;
    if (facts.errorLine !== undefined) return `${view.file} has a syntax error`;
    if (!rules) return `breaks are not proven in ${language.id}`;
    if (view.generatesIn(type) || view.membersOf(type.id, language.family.traits.methods.missingMember).length > 0)
      return `${type.id} may get members that are not written out`;
    const parts = [...new Set([view, beside ?? view])].flatMap((each) => extensionsOf(each, type.name));
    const bases = [[view, view.declarationOf(type.id)!] as const, ...parts].flatMap(([home, { supertypes = [] }]) =>
      supertypes.map((base) => nameOfType(home, base) ?? ""),
    );
    if (!ignoresBases && bases.some((base) => !known.has(base) && !rules.baseLacks?.(base, member.name)))
      return `${type.id} has a base outside the project`;
  }
  return undefined;
}

function extensionsOf(view: SourceView, name: string): (readonly [SourceView, Declaration])[] {
  const extensions = view.facts.declarations.filter(
    ({ kind, type }) => kind === "extension" && nameOfType(view, type) === name,
  );
  return extensions.map((extension) => [view, extension] as const);
}

function nameOfType(view: SourceView, type: TypeExpr | undefined): string | undefined {
  return type?.is === "named" ? nameUsedAt(view, { callee: type.name }) : undefined;
}
