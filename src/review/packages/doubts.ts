/** Why a use of a name that is gone may work all the same. */
import { isManifest, languageOf } from "../../languages/registry";
import type { Declaration } from "../../model/facts";
import type { GraphSymbol } from "../../model/graph";
import type { Change } from "../change";
import type { SourceView } from "../source-view";
import { whyOpen } from "./types";
import { type LastingUse, nameUsedAt } from "./uses";

/** What holds for every use. `types` are those that it was a member of. */
export async function doubtAboutName(
  change: Change,
  home: SourceView,
  symbol: GraphSymbol,
  types: GraphSymbol[] | undefined,
): Promise<string | undefined> {
  const { name, file, id, kind } = symbol;
  const rules = home.rules!;
  const declaration = home.declarationOf(id)!;
  const isRenamed = (change.after.graph.symbol(change.idAfter(id))?.name ?? name) !== name;
  const unread = await change.whyUnreadable(file);
  if (unread) return unread;
  if (await change.definesDynamically(change.idAfter(file))) return "the change generates names";
  if (!isRenamed && (home.guardAt(symbol.line) || rules.mayPatchOutside?.(file, packageOf(home, declaration))))
    return "it may have stood in for something outside the project";
  if (!types) {
    if (rules.isBuiltIn(name)) return "the standard library may have that name";
    const manifest = change.files.find(({ path }) => isManifest(`/${path}`));
    return manifest && !isRenamed ? `${manifest.path} may bring it from outside` : undefined;
  }
  if (rules.isUniversalMember?.(name)) return "a type may have that member without declaring it";
  const { partOf } = home.facts.declarations[declaration.parent]!;
  if (types.length === 0 || (partOf !== undefined && rules.isBuiltIn(partOf)))
    return isRenamed ? undefined : "the type is not the project's, and may have such a member";
  if (kind === "variable" && rules.checksArguments === "run" && declaration.receiver === undefined)
    return "a field may be made while the code runs";
  const hidesNone = rules.marksOverrides === true && !declaration.overriding && isRenamed;
  return whyOpen(change, types, { name, file: change.idAfter(file) }, hidesNone);
}

export async function doubtAboutUse(change: Change, symbol: GraphSymbol, use: LastingUse): Promise<string | undefined> {
  const { view, site, inherits } = use;
  const { rules, graph } = view;
  if (rules?.loadsClassesLazily && symbol.kind === "class" && site.kind === "read" && !inherits) {
    const isAsked = view.facts.sites.some(
      ({ line, callee }) =>
        line === site.line && callee.op === "member" && nameUsedAt(view, { callee: callee.of }) === symbol.name,
    );
    if (!isAsked) return "naming a class does not load it";
  }
  if (rules?.checksArguments === "run" && symbol.kind === "method") {
    // Whatever takes the type in, or stands in for it, may bring the method.
    const other = graph.symbolsNamed(symbol.name).find(({ parent }) => {
      const heirs = change.after.closure([change.idAfter(symbol.parent!)], "inherits", "down");
      return change.after.closure(heirs, "inherits", "up").has(parent!);
    });
    if (other) return `${other.id} may be what it means`;
  }
  if (site.callee.op !== "global") return undefined;
  if (await change.definesDynamically(view.file)) return "the change generates names";
  const earlier = openedBy(await change.before.viewOf(change.pathBefore(view.file)));
  const opened = [...openedBy(view)].find((each) => !earlier.has(each));
  if (opened !== undefined) return `the file now takes all the names of ${opened}`;
  for (const { path } of change.files) {
    const [old, next] = [await change.before.view(change.pathBefore(path)), await change.after.view(path)];
    const [then, now] = [old, next].map((each) => JSON.stringify(each?.facts.declarations[0]!.sharedOpens ?? []));
    if (then !== now && now !== "[]") return `${path} opens other packages for all files`;
  }
  return undefined;
}

/** A declaration that the change adds, and that the resolver may not follow to: an alias, or a property for a getter. */
export async function newNamesake(change: Change, { name, file }: GraphSymbol): Promise<string | undefined> {
  const stemOf = (text: string): string => text.replace(/^(?:get|set|is)(?=[A-Z])/, "").toLowerCase();
  for (const { path } of change.files) {
    const [old, view] = [await change.before.view(change.pathBefore(path)), await change.after.view(path)];
    if (!view || view.language.family !== languageOf(file)!.family) continue;
    const isOtherLanguage = view.language !== languageOf(file);
    const isNamesake = (each: Declaration): boolean =>
      !each.local &&
      !/^(?:parameter|module)$/.test(each.kind) &&
      (isOtherLanguage ? stemOf(each.name) === stemOf(name) : each.name === name);
    const keyOf = (side: SourceView, each: Declaration): string =>
      `${each.kind} ${side.facts.declarations[each.parent]!.name} ${each.symbol?.qualifiedName.split("#")[0]} ${each.kind === "import" && side.spell(each.values![0]!)}`;
    const known = new Set(old?.facts.declarations.filter(isNamesake).map((each) => keyOf(old, each)));
    const added = view.facts.declarations.filter(isNamesake).find((each) => !known.has(keyOf(view, each)));
    if (added) return `${path} declares that name now`;
  }
  return undefined;
}

function openedBy(view: SourceView): Set<string> {
  return new Set(view.facts.declarations.flatMap(({ opens = [] }) => opens.flatMap((each) => view.spell(each) ?? [])));
}

export function packageOf({ facts }: SourceView, declaration: Declaration): string {
  while (declaration.package === undefined && declaration.parent >= 0)
    declaration = facts.declarations[declaration.parent]!;
  return declaration.package ?? "";
}
