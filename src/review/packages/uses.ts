/**
 * In most languages a file sees the names of its package without an import, and a bare name may be a member. The proofs
 * in this folder therefore start from the graph before the change: a use that surely meant a symbol then, that is still
 * written, and whose receiver nothing in the change can have altered, is judged by what that name leads to now.
 */
import { getOrCreate, groupBy } from "../../model/collections";
import type { Expr, Site } from "../../model/facts";
import type { GraphSymbol, StaticEdge } from "../../model/graph";
import { fileOfSymbol } from "../../model/symbol-ids";
import type { Change } from "../change";
import { originOf } from "../receivers";
import type { Side, SourceView } from "../source-view";

export interface LastingUse {
  view: SourceView;
  site: Site;
  /** It names a base class. */
  inherits: boolean;
  /** Why it may mean something else now, if so. */
  doubt: string | undefined;
}

/** How many assignments and calls are followed to the names that a receiver comes from. */
const MAX_DEPTH = 8;

/** The uses, after the change, that are written as a certain use of one of the earlier symbols was. */
export async function lastingUses(change: Change, symbols: readonly GraphSymbol[]): Promise<LastingUse[]> {
  const edges = symbols
    .flatMap(({ id }) => change.before.graph.edgesTo(id))
    .filter(({ evidence, channel, kind }) => evidence !== "guess" && !channel && kind !== "overrides");
  const uses: LastingUse[] = [];
  for (const [file, inFile] of groupBy(edges, ({ from }) => fileOfSymbol(from))) {
    const [old, view] = [await change.before.viewOf(file), await change.after.view(change.idAfter(file))];
    if (!view) continue;
    const earlier = new Map<string, { inherits: boolean }>();
    const names = new Set<string | undefined>();
    for (const edge of inFile) {
      const isAbstract = (await change.before.viewOf(edge.to)).declarationOf(edge.to)?.abstract === true;
      for (const site of old.sitesAt(edge).filter((each) => isCertain(change.before, old, each, edge, isAbstract))) {
        names.add(nameUsedAt(old, site));
        const known = getOrCreate(
          earlier,
          keyOf(old, site, (id) => change.idAfter(id)),
          () => ({ inherits: false }),
        );
        known.inherits ||= edge.kind === "inherits" || isBaseOfOwner(old, site);
      }
    }
    for (const site of view.facts.sites.filter((each) => names.has(nameUsedAt(view, each)))) {
      const known = earlier.get(keyOf(view, site, (id) => id));
      if (known) uses.push({ view, site, ...known, doubt: doubtAboutReceiver(change, view, site) });
    }
  }
  return uses;
}

/** A call that may run an override still names the method that is overridden. So does one on the receiver itself. */
function isCertain(
  side: Side,
  view: SourceView,
  site: Site,
  { to, evidence }: StaticEdge,
  isAbstract: boolean,
): boolean {
  if (evidence === "exact") return true;
  const overrides = side.closure([to], "overrides", "down");
  const targets = view.edgesAt(site);
  const isOnSelf = site.callee.op === "member" && site.callee.of.op === "self";
  return targets.every((each) => overrides.has(each.to)) && (targets.length > 1 || isOnSelf || isAbstract);
}

/** The overrides that a compiler keeps a use of one of the symbols from meaning. */
export function hiddenOverrides({ before }: Change, home: SourceView, symbols: readonly GraphSymbol[]): Set<string> {
  const ids = symbols.map(({ id }) => id);
  const all = home.rules?.checksArguments === "compile" ? before.closure(ids, "overrides", "down") : [];
  return new Set([...all].filter((id) => !ids.includes(id)));
}

/** The name at the definition, whatever it was imported as. */
export function nameUsedAt(view: SourceView, { callee }: Pick<Site, "callee">): string | undefined {
  if (callee.op === "member" || callee.op === "global") return callee.name;
  if (callee.op !== "ref") return undefined;
  const { kind, name, values: [value] = [] } = view.facts.declarations[callee.to]!;
  return kind === "import" && value?.op === "member" ? value.name : name;
}

function isBaseOfOwner({ facts }: SourceView, { owner, callee }: Site): boolean {
  const spelled = JSON.stringify(callee);
  return (facts.declarations[owner]!.supertypes ?? []).some(
    (base) => base.is === "named" && JSON.stringify(base.name) === spelled,
  );
}

/** A bare name means what its place gives it, so the type around it is part of the key. */
function keyOf(view: SourceView, site: Site, idAfter: (id: string) => string): string {
  let around = view.graph.symbol(view.symbolAround(site.owner));
  while (around && around.kind !== "class" && around.parent !== undefined) around = view.graph.symbol(around.parent);
  const { kind, callee } = site;
  const origin = callee.op === "member" ? [callee.name, originOf(view, callee.of)] : originOf(view, callee);
  return JSON.stringify([kind, around && idAfter(around.id), origin]);
}

function doubtAboutReceiver(change: Change, view: SourceView, { callee }: Site): string | undefined {
  const altered =
    callee.op === "member" ? namesBehind(view, callee.of).find((name) => change.mayRetype(name)) : undefined;
  return altered && `the receiver comes from \`${altered}\`, which changed too`;
}

/** The members and functions that a value is computed from. */
export function namesBehind({ facts }: SourceView, start: Expr): string[] {
  const names = new Set<string>();
  const seen = new Set<unknown>();
  const follow = (node: unknown, depth: number): void => {
    if (typeof node !== "object" || node === null || seen.has(node) || depth > MAX_DEPTH) return;
    seen.add(node);
    const part = node as Expr;
    if (part.op === "member" || part.op === "global") names.add(part.name);
    if (part.op === "result") follow(facts.sites[part.site]!.callee, depth + 1);
    else if (part.op === "ref") {
      const { kind, type, values, parent } = facts.declarations[part.to]!;
      // A lambda's parameter has the type that its receiver gives it.
      const passedTo = kind === "parameter" && !type ? facts.declarations[parent]!.passedTo : undefined;
      follow(type ?? (passedTo === undefined ? values : facts.sites[passedTo]!.callee), depth + 1);
    } else for (const value of Object.values(node)) follow(value, depth);
  };
  follow(start, 0);
  return [...names];
}
