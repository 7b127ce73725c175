import { isMigration } from "../frameworks/registry";
import { getOrCreate, groupBy } from "../model/collections";
import type { Expr, Site, TypeExpr } from "../model/facts";
import type { Evidence, GraphSymbol } from "../model/graph";
import { fileOfSymbol } from "../model/symbol-ids";
import { type Change, DYNAMIC_DOUBT } from "./change";
import { moduleMayMakeUp } from "./fallbacks";
import { breakage, type GraphFinding } from "./finding";
import { originOf } from "./receivers";
import type { SourceView } from "./source-view";

type MemberSite = Site & { callee: Extract<Expr, { op: "member" }> };

/** A use, after the change, of a receiver that had the member before it. */
interface Use {
  view: SourceView;
  site: MemberSite;
  evidence: Evidence;
}

/** The member is there after all. */
const PROVIDED = Symbol("provided");
type Verdict = typeof PROVIDED | { doubt?: string };

/** Uses of the form `receiver.name` whose module or class had that member before the change, and has none now. */
export async function missingMembers(change: Change): Promise<GraphFinding[]> {
  const findings: GraphFinding[] = [];
  const stored = new Set<string>();
  for (const { path } of change.files) {
    for (const { name } of (await change.after.view(path))?.facts.stores ?? []) stored.add(name);
  }
  for (const symbol of change.gone.filter(({ kind, name }) => kind !== "module" && !stored.has(name))) {
    if (change.sharesPackages(symbol.file)) continue;
    const uses = await lastingUses(change, symbol);
    // An assignment from outside creates the member, unless it only wraps what was there.
    const reads = uses.filter(({ site, view }) => site.kind !== "write" && !isMigration(view.file));
    const wraps = ({ view, site }: Use): boolean =>
      reads.some((read) => read.view === view && read.site.line === site.line);
    if (uses.some((use) => use.site.kind === "write" && !wraps(use))) continue;
    for (const use of reads) {
      const isOfModule = symbol.parent === symbol.file;
      const verdict = await (isOfModule ? inModule(change, use) : inClass(change, symbol, use));
      if (verdict === PROVIDED) continue;
      const { view, site } = use;
      const { fate, evidence } = change.fateOf(symbol);
      const verb = site.kind === "read" ? "used" : "called";
      const message = `\`${symbol.qualifiedName}\` ${fate}, but is still ${verb} here.`;
      const isDynamic = await change.definesDynamically(change.idAfter(symbol.file));
      const doubt = verdict.doubt ?? (isDynamic ? DYNAMIC_DOUBT : view.doubtAt(site.line, symbol.name));
      findings.push(breakage("removed_symbol", { file: view.file, line: site.line, message, evidence }, doubt));
    }
  }
  return [...findings, ...(await lostExports(change))];
}

function isUseOf(name: string): (site: Site) => site is MemberSite {
  return (site): site is MemberSite =>
    site.kind !== "implicit" && site.callee.op === "member" && site.callee.name === name;
}

async function lastingUses(change: Change, symbol: GraphSymbol): Promise<Use[]> {
  const { graph } = change.before;
  const constructors = graph
    .symbolsIn(symbol.file)
    .filter(({ parent }) => symbol.kind === "class" && parent === symbol.id);
  const edges = [symbol, ...constructors].flatMap(({ id }) => graph.edgesTo(id));
  const uses: Use[] = [];
  const certain = edges.filter(({ evidence, channel }) => evidence !== "guess" && !channel);
  for (const [file, inFile] of groupBy(certain, ({ from }) => fileOfSymbol(from))) {
    const view = await change.after.view(change.idAfter(file));
    const sites = view?.facts.sites.filter(isUseOf(symbol.name)) ?? [];
    if (!view || sites.length === 0) continue;
    const old = await change.before.viewOf(file);
    const origins = new Map<string, Evidence>();
    for (const edge of inFile) {
      for (const { callee } of old.sitesAt(edge).filter(isUseOf(symbol.name)))
        getOrCreate(origins, originOf(old, callee.of), () => edge.evidence);
    }
    for (const site of sites) {
      const evidence = origins.get(originOf(view, site.callee.of));
      if (evidence) uses.push({ view, site, evidence });
    }
  }
  return uses;
}

/** A module that only passed a name on has no symbol to lose. */
async function lostExports(change: Change): Promise<GraphFinding[]> {
  const findings: GraphFinding[] = [];
  for (const { path } of change.files.filter(({ status }) => status === "modified")) {
    const [old, home] = [await change.before.view(path), await change.after.view(path)];
    if (!old || !home || change.sharesPackages(path)) continue;
    const kept = exportedNames(home);
    const gone = new Set(change.gone.flatMap(({ file, qualifiedName }) => (file === path ? qualifiedName : [])));
    const lost = [...exportedNames(old)].filter((name) => !kept.has(name) && !gone.has(name));
    for (const file of new Set(lost.length > 0 ? home.graph.importersOf(path).map((edge) => edge.file) : [])) {
      const view = await change.after.viewOf(file);
      for (const site of lost.flatMap((name) => view.facts.sites.filter(isUseOf(name)))) {
        if (site.kind === "write" || view.moduleNamedBy(site.callee.of) !== path) continue;
        const verdict = await inModule(change, { view, site, evidence: "exact" });
        if (verdict === PROVIDED) continue;
        const { name } = site.callee;
        const message = `\`${name}\` is no longer provided by \`${path}\`, but is still used here.`;
        const evidence = [{ file: path, line: 1, note: `${path} provided ${name}`, before: true as const }];
        const doubt =
          verdict.doubt ?? ((await change.definesDynamically(path)) ? DYNAMIC_DOUBT : view.doubtAt(site.line, name));
        findings.push(breakage("removed_symbol", { file, line: site.line, message, evidence }, doubt));
      }
    }
  }
  return findings;
}

function exportedNames({ facts }: SourceView): Set<string> {
  const declared = facts.declarations.filter(({ parent }) => parent === 0);
  return new Set(facts.exports?.map(([name]) => name) ?? declared.map(({ name }) => name));
}

async function inModule(change: Change, { view, site }: Use): Promise<Verdict> {
  const { name, of } = site.callee;
  const home = await change.after.view(view.moduleNamedBy(of) ?? "");
  // Where the module itself is gone, its import is the finding.
  if (!home) return PROVIDED;
  const { graph, facts, file } = home;
  const names = exportedNames(home);
  const isSubmodule = home.rules?.submodules?.(file, name).some((path) => graph.file(path)) ?? false;
  if (names.has(name) || isSubmodule || view.edgesAt(site).length > 0) return PROVIDED;
  if (moduleMayMakeUp(home, name)) return PROVIDED;
  if (facts.errorLine !== undefined) return { doubt: `${file} has a syntax error` };
  if (!facts.starExports?.length && !facts.moduleValue) return {};
  const isUnresolved = graph
    .unresolvedFrom(view.symbolAround(site.owner))
    .some(({ line, column }) => line === site.line && column === site.column);
  if (!isUnresolved) return PROVIDED;
  const isPlainObject = facts.moduleValue?.op === "ref" && facts.declarations[facts.moduleValue.to]!.kind === "object";
  return facts.moduleValue && !isPlainObject ? { doubt: `what ${file} exports is computed` } : {};
}

async function inClass(change: Change, symbol: GraphSymbol, { view, site, evidence }: Use): Promise<Verdict> {
  const { after } = change;
  const { name, of } = site.callee;
  const container = change.idAfter(symbol.parent!);
  // Where the class itself is gone, its uses are the findings.
  if (!after.graph.symbol(container)) return PROVIDED;
  const edges = view.edgesAt(site);
  const ownClass = of.op === "self" || of.op === "super" ? view.symbolAround(of.class) : undefined;
  const mayBeAnother = edges.length > 0 && evidence !== "exact" && !ownClass;
  if (mayBeAnother || (of.op !== "self" && edges.some((edge) => edge.evidence === "exact"))) return PROVIDED;
  const receiver = ownClass ?? container;
  const inherited = after.closure([receiver], "inherits", "up");
  const subclasses = after.closure([receiver], "inherits", "down");
  let doubt = evidence === "exact" || ownClass ? undefined : "the receiver may be of another class";
  const providers: string[] = [];
  for (const id of after.closure(subclasses, "inherits", "up")) {
    const home = await after.viewOf(id);
    const declares = (member: string): boolean => home.membersOf(id, member).length > 0;
    const isPassedOver = of.op === "super" && subclasses.has(id);
    if (!isPassedOver && (declares(name) || declares(home.language.family.traits.methods.missingMember))) {
      if (inherited.has(id)) return PROVIDED;
      providers.push(id);
    }
    if (inherited.has(id)) doubt ??= whyOpen(home, id, name);
  }
  const served = after.closure(providers, "inherits", "down");
  const isLeftOut = (id: string): boolean => !served.has(id) && after.graph.edgesTo(id, "inherits").length === 0;
  if (providers.length > 0 && !(of.op === "self" && [...subclasses].some(isLeftOut))) {
    // A base class that leaves the member to all of its subclasses is a template.
    if (of.op === "self" && evidence !== "exact") return PROVIDED;
    doubt ??= `${providers[0]} has such a member, and may be the receiver`;
  }
  return { doubt };
}

/** Why the class may have members that its source does not show. */
function whyOpen(view: SourceView, id: string, name: string): string | undefined {
  const { kind, supertypes = [], decorated } = view.declarationOf(id)!;
  if (view.facts.errorLine !== undefined) return `${view.file} has a syntax error`;
  if (kind !== "class" && kind !== "interface") return `${id} is no class`;
  if (decorated !== undefined) return `a decorator may add to ${id}`;
  const lacksIt = (type: TypeExpr): boolean =>
    type.is === "named" && type.name.op === "global" && view.rules?.baseLacks?.(type.name.name, name) === true;
  const bases = supertypes.filter((type) => !lacksIt(type));
  return bases.length > view.graph.edgesFrom(id, "inherits").length
    ? `${id} has a base class outside the project`
    : undefined;
}
