import { isConstructor } from "../../graph/members";
import type { GraphSymbol } from "../../model/graph";
import type { Change } from "../change";
import { breakage, type GraphFinding } from "../finding";
import type { Side, SourceView } from "../source-view";
import { doubtAboutName, doubtAboutUse, newNamesake, packageOf } from "./doubts";
import { holderOf, typesNamed, whyOpen } from "./types";
import { hiddenOverrides, lastingUses, nameUsedAt } from "./uses";

/** Uses, imports and overrides of a symbol that is gone, where nothing has taken its place. */
export async function lostNames(change: Change): Promise<GraphFinding[]> {
  const findings: GraphFinding[] = [];
  for (const symbol of change.gone.filter((each) => each.kind !== "module" && !isConstructor(each))) {
    const home = await change.before.viewOf(symbol.id);
    if (home.rules?.names !== "packages") continue;
    // Where definitions are made as the code runs, one inside a function is not that function's own.
    if (home.rules.checksArguments === "run" && home.declarationOf(symbol.id)?.local) continue;
    const holder = holderOf(home, symbol);
    const types = holder ? await typesNamed(change.after, holder, change.idAfter(symbol.file)) : [];
    // Where the type itself is gone, its uses are the findings.
    if (types.length === 0 && change.gone.some(({ kind, name }) => kind === "class" && name === holder)) continue;
    const successor = change.after.graph.symbol(change.idAfter(symbol.id));
    const isRecased = successor?.name !== symbol.name && successor?.name.toLowerCase() === symbol.name.toLowerCase();
    if (home.rules.ignoresCase && isRecased) continue;
    if (successor && (await fullNameOf(change.before, symbol)) === (await fullNameOf(change.after, successor)))
      continue;

    const constructors = home.graph
      .symbolsIn(symbol.file)
      .filter((each) => each.parent === symbol.id && isConstructor(each));
    const hidden = hiddenOverrides(change, home, [symbol]);
    const uses = (await lastingUses(change, [symbol, ...constructors])).filter(
      ({ view, site }) =>
        site.kind !== "implicit" &&
        nameUsedAt(view, site) === symbol.name &&
        view.edgesAt(site).every(({ to }) => hidden.has(to)),
    );
    const imports = holder === undefined ? await staleImports(change, symbol) : [];
    const overrides = await orphanedOverrides(change, symbol);
    if (uses.length + imports.length + overrides.length === 0) continue;

    const { fate, evidence } = change.fateOf(symbol);
    const general = await doubtAboutName(change, home, symbol, holder === undefined ? undefined : types);
    const rival = await newNamesake(change, symbol);
    const add = (view: SourceView, line: number, still: string, doubt: string | undefined): void => {
      const message = `\`${symbol.qualifiedName}\` ${fate}, but is still ${still} here.`;
      doubt ??= view.language === home.language ? view.doubtAt(line, symbol.name) : "it is used from another language";
      findings.push(breakage("removed_symbol", { file: view.file, line, message, evidence }, doubt));
    };
    for (const { view, line } of imports) add(view, line, "imported", general);
    for (const { view, line, doubt } of overrides) add(view, line, "overridden", general ?? doubt);
    for (const use of uses) {
      const { view, site } = use;
      const isImported = imports.some((each) => each.view === view);
      const doubt =
        general ?? use.doubt ?? (isImported ? undefined : (rival ?? (await doubtAboutUse(change, symbol, use))));
      add(view, site.line, site.kind === "read" || site.kind === "write" ? "used" : "called", doubt);
    }
  }
  return findings;
}

/** In a package that spans files, a move between them leaves this as it was. */
async function fullNameOf(side: Side, { id, file, qualifiedName }: GraphSymbol): Promise<string> {
  const view = await side.viewOf(id);
  const isInPackage = view.facts.declarations[0]!.package !== undefined;
  return `${isInPackage ? packageOf(view, view.declarationOf(id)!) : file} ${qualifiedName}`;
}

async function staleImports(
  change: Change,
  { file, name }: GraphSymbol,
): Promise<{ view: SourceView; line: number }[]> {
  const found: { view: SourceView; line: number }[] = [];
  for (const old of change.before.graph.importersOf(file).filter((edge) => edge.name === name && !edge.broken)) {
    const view = await change.after.view(change.idAfter(old.file));
    if (!view?.rules?.checksImports) continue;
    for (const { specifier, target, broken, line, ...edge } of view.graph.importsIn(view.file))
      if (edge.name === name && specifier === old.specifier && (broken || target === undefined))
        found.push({ view, line });
  }
  return found;
}

/** The methods that say they override the symbol, and now override nothing. */
async function orphanedOverrides(
  change: Change,
  symbol: GraphSymbol,
): Promise<{ view: SourceView; line: number; doubt?: string }[]> {
  const { before, after } = change;
  const found: { view: SourceView; line: number; doubt?: string }[] = [];
  for (const { from } of before.graph.edgesTo(symbol.id, "overrides")) {
    const override = after.graph.symbol(from);
    if (!override || after.graph.edgesFrom(from, "overrides").length > 0) continue;
    const view = await after.viewOf(from);
    const lineage = after.closure([override.parent!], "inherits", "up");
    const isInherited = after.graph
      .symbolsNamed(symbol.name)
      .some(({ parent }) => parent !== override.parent && lineage.has(parent!));
    const owner = after.graph.symbol(override.parent!)!;
    if (!view.declarationOf(from)?.overriding || isInherited || owner.kind !== "class") continue;
    found.push({ view, line: override.line, doubt: await whyOpen(change, [owner], override, false) });
  }
  return found;
}
