import { isConstructor } from "../../graph/members";
import { groupBy } from "../../model/collections";
import type { Site } from "../../model/facts";
import type { GraphSymbol } from "../../model/graph";
import type { Change } from "../change";
import { breakage, type FindingEvidence, type GraphFinding } from "../finding";
import { type Arguments, misfit, NO_PARAMETERS, type Signature, signaturesOf } from "../signatures";
import type { Side, SourceView } from "../source-view";
import { holderOf, typesNamed, whyOpen } from "./types";
import { hiddenOverrides, type LastingUse, lastingUses, namesBehind, nameUsedAt } from "./uses";

/** The functions of one name in one type or file, on each side. A constructor's class stands for its default one. */
interface Overloads {
  /** Its id without what tells overloads apart. */
  title: string;
  old: GraphSymbol[];
  now: GraphSymbol[];
}

/**
 * The calls that fitted a function before the change and fit none of its name now. That a call fitted before also shows
 * that its arguments were counted right.
 */
export async function refusedCalls(change: Change): Promise<GraphFinding[]> {
  const findings: GraphFinding[] = [];
  for (const overloads of await changedOverloads(change)) {
    for (const use of await lastingUses(change, overloads.old)) {
      const finding = isCall(use.site, overloads) ? await judge(change, overloads, use) : undefined;
      if (finding) findings.push(finding);
    }
  }
  return findings;
}

function isCall({ kind, args }: Site, { old }: Overloads): boolean {
  const builds = old.some((each) => each.kind === "class" || isConstructor(each));
  return args !== undefined && (kind === "call" || kind === "construct" || (kind === "implicit" && builds));
}

async function changedOverloads({ symbols, before, after }: Change): Promise<Overloads[]> {
  const titleOf = ({ id }: GraphSymbol): string => id.replace(/#[^:/]*$/, "");
  const touched = symbols.flatMap((each) => [each.before, each.after].flatMap((symbol) => symbol ?? []));
  const callable = touched.filter(({ kind }) => kind === "function" || kind === "method");
  const found: Overloads[] = [];
  for (const [title, [sample]] of groupBy(callable, titleOf)) {
    const [old, now] = [before, after].map(({ graph }) => {
      const own = graph.symbolsIn(sample!.file).filter((each) => each.kind === sample!.kind && titleOf(each) === title);
      const type = own.length === 0 && isConstructor(sample!) ? graph.symbol(sample!.parent!) : undefined;
      return type ? [type] : own;
    }) as [GraphSymbol[], GraphSymbol[]];
    if (!old[0] || !now[0] || (await after.viewOf(now[0].id)).rules?.names !== "packages") continue;
    const [then, today] = [await shapesOf(before, old), await shapesOf(after, now)];
    if (JSON.stringify(then) !== JSON.stringify(today)) found.push({ title, old, now });
  }
  return found;
}

/** Undefined where one of them may take anything. */
async function shapesOf(side: Side, symbols: readonly GraphSymbol[]): Promise<Signature[] | undefined> {
  const shapes: Signature[] = [];
  for (const symbol of symbols) {
    const view = await side.viewOf(symbol.id);
    const own = symbol.kind === "class" ? [NO_PARAMETERS] : signaturesOf(view, symbol.id);
    if (own.length === 0) return undefined;
    const type = isConstructor(symbol) ? side.graph.symbol(symbol.parent!) : undefined;
    shapes.push(...own, ...(type && view.isMarked(type, "defaultConstructor") ? [NO_PARAMETERS] : []));
  }
  return shapes;
}

async function judge(
  change: Change,
  { title, old, now }: Overloads,
  use: LastingUse,
): Promise<GraphFinding | undefined> {
  const { before, after } = change;
  const { view, site } = use;
  const [earlierHome, home] = [await before.viewOf(old[0]!.id), await after.viewOf(now[0]!.id)];
  const rules = home.rules!;
  const targets = view.edgesAt(site).flatMap(({ to }) => after.graph.symbol(to) ?? []);
  const builds = now[0]!.kind === "class" || isConstructor(now[0]!);
  // A class that inherits its constructors takes what they do.
  const inheritsConstructor = (side: SourceView, [first]: GraphSymbol[]): boolean =>
    first!.kind === "class" && rules.checksArguments === "run" && !!side.declarationOf(first!.id)?.supertypes?.length;
  if (inheritsConstructor(earlierHome, old) || inheritsConstructor(home, now)) return undefined;

  const holder = builds
    ? after.graph.symbol(now[0]!.kind === "class" ? now[0]!.id : now[0]!.parent!)!.name
    : holderOf(home, now[0]!);
  const types = holder ? await typesNamed(after, holder, home.file) : [];
  const [then, today] = [await shapesOf(before, old), await shapesOf(after, now)];
  if (!then || !today || misfit(then, argumentsFor(change, earlierHome, old, use, holder)) !== undefined)
    return undefined;
  const args = argumentsFor(change, home, now, use, holder);
  const reason = misfit(today, args);
  if (reason === undefined) return undefined;

  const hidden = hiddenOverrides(change, earlierHome, old);
  const others = [
    ...targets,
    ...(await namesakesOf(after, home, now[0]!, builds ? holder! : now[0]!.name, types)),
  ].filter((each) => each.kind !== "class" && !hidden.has(each.id) && !now.some(({ id }) => id === each.id));
  const isOverloaded =
    home.language.family.traits.overloading !== undefined && !home.language.family.traits.explicitReceiver;
  const fitsOther = async (each: GraphSymbol): Promise<boolean> => {
    const shapes = await shapesOf(after, [each]);
    const passed = argumentsFor(
      change,
      await after.viewOf(each.id),
      [each],
      use,
      holderOf(await after.viewOf(each.id), each),
    );
    return !shapes || misfit(shapes, passed) === undefined;
  };
  let rival: GraphSymbol | undefined;
  for (const each of others) rival ??= (await fitsOther(each)) ? each : undefined;
  const isCertain = (symbol: GraphSymbol): boolean =>
    view.edgesAt(site).some(({ to, evidence }) => to === symbol.id && evidence === "exact");
  if (rival && (isOverloaded || (isCertain(rival) && !now.some(isCertain)))) return undefined;

  const isRun = rules.checksArguments === "run";
  const doubt =
    use.doubt ??
    (rival && isRun ? `the call may run ${rival.id}` : undefined) ??
    (view.language !== home.language ? "it is called from another language" : undefined) ??
    (view.guardAt(site.line, "arguments") ? "its arguments cannot be counted" : undefined) ??
    (home.facts.errorLine === undefined ? undefined : `${home.file} has a syntax error`) ??
    (home.guardAt(now[0]!.line, "variant") ? "the function may be another in another build" : undefined) ??
    (isOverloaded ? await whyOpen(change, types, now[0]!, builds) : undefined) ??
    (isOverloaded && holder !== undefined && types.length === 0 ? "the type is not the project's" : undefined) ??
    view.doubtAt(site.line);
  const shown = ({ name, signature }: GraphSymbol): string => signature ?? name;
  const evidence: FindingEvidence[] = [
    ...old.map((each) => ({ file: each.file, line: each.line, note: `was ${shown(each)}`, before: true as const })),
    ...now.map((each) => ({ file: each.file, line: each.line, note: `now ${shown(each)}` })),
  ];
  const message = `This call no longer fits \`${title.slice(home.file.length + 2)}\`: ${reason}.`;
  return breakage("signature", { file: view.file, line: site.line, message, evidence }, doubt);
}

/** Where functions are told apart by their parameters: all others that a call of the name could mean. */
async function namesakesOf(
  side: Side,
  { language }: SourceView,
  sample: GraphSymbol,
  name: string,
  types: readonly GraphSymbol[],
): Promise<GraphSymbol[]> {
  if (!language.family.traits.overloading) return [];
  const ids = types.map(({ id }) => id);
  const related =
    name === sample.name && sample.kind !== "class"
      ? side.closure(side.closure(ids, "inherits", "down"), "inherits", "up")
      : new Set(ids);
  const found: GraphSymbol[] = [];
  for (const each of [...side.graph.symbolsNamed(name), ...side.graph.symbolsNamed(sample.name)]) {
    const view = await side.viewOf(each.id);
    if (view.language.family !== language.family || each.kind === "module") continue;
    const around = view.facts.declarations[view.declarationOf(each.id)?.parent ?? 0]!;
    const isFree = (around.kind !== "class" && around.kind !== "interface") || view.extendsThroughParameter(each.id);
    const isField = each.kind === "variable" && language.family.traits.separateFields;
    if (!isField && (related.has(each.parent!) || (isFree && each.name === name))) found.push(each);
  }
  return found;
}

/** What the function's parameters receive. */
function argumentsFor(
  change: Change,
  home: SourceView,
  [target]: readonly GraphSymbol[],
  { view, site: { callee, args = [] } }: LastingUse,
  holder: string | undefined,
): Arguments {
  const [first] = args;
  const isOnType = callee.op === "member" && (callee.of.op === "classOf" || isTypeName(view, callee.of, holder));
  if (home.extendsThroughParameter(target!.id)) return callee.op === "member" && !isOnType ? [{}, ...args] : args;
  const takesInstance = target!.kind === "method" && !home.declarationOf(target!.id)?.receiver;
  if (home.language.family.traits.explicitReceiver && takesInstance && isOnType) return args.slice(1);
  const maySpread = home.rules?.calls?.spreadResults && args.length === 1 && first!.value.op === "result";
  return maySpread && namesBehind(view, first!.value).some((name) => change.mayRetype(name))
    ? [{ spread: true }]
    : args;
}

function isTypeName(view: SourceView, expr: Site["callee"], holder: string | undefined): boolean {
  const name = nameUsedAt(view, { callee: expr });
  if (expr.op === "ref" && view.facts.declarations[expr.to]!.kind === "extension") return true;
  return name !== undefined && (name === holder || view.graph.symbolsNamed(name).some(({ kind }) => kind === "class"));
}
