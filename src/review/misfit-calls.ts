import type { Expr, Site } from "../model/facts";
import type { GraphSymbol } from "../model/graph";
import type { Change } from "./change";
import type { ChangedSignature } from "./changed-signatures";
import { mayChangeArguments } from "./decorators";
import { breakage, type GraphFinding } from "./finding";
import { type Arguments, misfit } from "./signatures";
import type { Side, SourceView } from "./source-view";

export interface DirectCall {
  view: SourceView;
  site: Site;
  /** What the function receives, without its receiver. */
  args: Arguments;
  /** The receiver is known to be of the method's class, or of a subclass. */
  isCertain: boolean;
}

/** The calls that no longer fit a changed signature. */
export async function misfitCalls(change: Change, changed: ChangedSignature): Promise<GraphFinding[]> {
  const { symbol, old, now, evidence } = changed;
  const home = await change.after.viewOf(symbol.id);
  const isDecorated = await mayChangeArguments(change.after, symbol.id);
  const findings: GraphFinding[] = [];
  for (const { view, site, args, isCertain } of await directCalls(change.after, symbol)) {
    const reason = misfit(now, args);
    const fittedBefore = misfit(old, args) === undefined;
    if (reason === undefined || !(fittedBefore || change.isChangedLine(view.file, site.line))) continue;
    if (now.every(({ parameters }) => parameters.length === 0) && isBareElement(change.after, view, site)) continue;
    if (!fittedBefore && (isDecorated || !isCertain)) continue;
    const unchecked = [view, home].find(({ rules }) => rules?.checksArguments === "never")?.rules;
    // A compiler lets an implementation ignore arguments that its interface declares.
    const mayIgnoreSome =
      home.rules?.checksArguments === "compile" && view.graph.edgesFrom(symbol.id, "overrides").length > 0;
    const doubt = [
      isDecorated && "a decorator may change what it takes",
      !isCertain && "the call may run another function",
      unchecked !== undefined && `${unchecked.title} does not check arguments`,
      mayIgnoreSome &&
        now.some(({ parameters }) => parameters.length < args.length) &&
        "the caller may see only its base",
      home.facts.errorLine !== undefined && `${home.file} has a syntax error`,
    ].find((each) => each !== false);
    const message = `This call no longer fits \`${symbol.qualifiedName}\`: ${reason}.`;
    findings.push(
      breakage("signature", { file: view.file, line: site.line, message, evidence }, doubt ?? view.doubtAt(site.line)),
    );
  }
  return findings;
}

/** `<Page />` is given props in the facts, and fits a component that takes none. */
function isBareElement(side: Side, { file, facts }: SourceView, { args, line, column }: Site): boolean {
  const props = args?.length === 1 ? args[0]!.value : undefined;
  if (props?.op !== "ref" || !/<[\w$.]*$/.test(side.linesOf(file)[line - 1]!.slice(0, column))) return false;
  const isGiven = facts.declarations.some(({ parent, name }) => parent === props.to && name !== "key");
  return facts.declarations[props.to]!.kind === "object" && !isGiven;
}

/** The calls that hand the function their arguments as written. One through a variable is never certain: it may be a partial. */
export async function directCalls(side: Side, target: GraphSymbol): Promise<DirectCall[]> {
  const { graph } = side;
  const home = await side.viewOf(target.id);
  const { constructorNames, explicitReceiver, weighsTargets } = home.language.family.traits;
  const isConstructor = target.kind === "class" || constructorNames.includes(target.name);
  const takesInstance = explicitReceiver && target.kind === "method" && !home.declarationOf(target.id)?.receiver;
  const overrides = side.closure([target.id], "overrides", "down");
  // Among a variable's several functions, one that no longer fits the call has become a guess.
  const guessesMisfits = weighsTargets === true && target.kind === "function";
  const calls: DirectCall[] = [];
  // A method that is always overridden is only referred to, so its calls are found at its overrides.
  const edges = [...overrides]
    .flatMap((id) => graph.edgesTo(id, "calls"))
    .filter((edge) => !edge.channel && (edge.evidence !== "guess" || guessesMisfits));
  const seen = new Set<Site>();
  for (const edge of edges) {
    const view = await side.viewOf(edge.from);
    const site = view.sitesAt(edge).find(({ kind }) => kind === "call" || kind === "construct");
    if (!site || seen.has(site)) continue;
    seen.add(site);
    const targets = view.edgesAt(site).filter(({ kind }) => kind === "calls");
    const isNamed = graph
      .edgesFrom(edge.from, "references")
      .some(({ to, evidence }) => to === target.id && evidence === "exact");
    const own = edge.evidence === "guess" ? edge : targets.find(({ to }) => to === target.id);
    if (!own && !(isNamed && targets.every(({ evidence }) => evidence !== "exact"))) continue;

    const { callee } = site;
    const name = declaredName(view, callee);
    const makesInstance = isConstructor && name !== target.name ? mayBeClass(view, callee) : target.kind === "class";
    if (!makesInstance && name !== target.name) {
      if (own && target.kind === "function" && !mayBePartial(view, callee))
        calls.push({ view, site, args: site.args ?? [], isCertain: false });
      continue;
    }
    const receiver = callee.op === "member" && !makesInstance ? callee.of : undefined;
    const isField = target.parent === target.file && receiver && view.moduleNamedBy(receiver) === undefined;
    if (isField && (explicitReceiver || own?.evidence !== "exact")) continue;
    if (takesInstance && !makesInstance && !receiver) continue;

    let args: Arguments = site.args ?? [];
    if (takesInstance && receiver && mayBeClass(view, receiver) && !args[0]?.spread) args = args.slice(1);
    const staysInFamily = targets.every(({ to }) => overrides.has(to));
    const isDeclared = targets.length > 1 || !own || receiver?.op === "self" || home.declarationOf(target.id)?.abstract;
    calls.push({ view, site, args, isCertain: own?.evidence === "exact" || (staysInFamily && Boolean(isDeclared)) });
  }
  return calls;
}

/** The name at the definition, whatever it was imported as. Undefined for a variable. */
function declaredName(view: SourceView, expr: Expr): string | undefined {
  if (expr.op === "member" || expr.op === "global") return expr.name;
  if (expr.op !== "ref") return undefined;
  const { kind, name, values = [], symbol } = view.facts.declarations[expr.to]!;
  if (kind !== "import") return symbol && symbol.kind !== "variable" ? name : undefined;
  const imported = values[0]?.op === "member" ? values[0].name : undefined;
  return imported === undefined || imported === view.language.family.traits.defaultExport ? name : imported;
}

/** A partial has arguments of its own. */
function mayBePartial(view: SourceView, expr: Expr): boolean {
  const values = expr.op === "ref" ? (view.facts.declarations[expr.to]!.values ?? []) : [expr];
  return values.some(
    (each) => each.op === "result" || each.op === "ref" || (each.op === "union" && each.partlyApplied),
  );
}

function mayBeClass(view: SourceView, expr: Expr): boolean {
  if (expr.op === "classOf") return true;
  if (expr.op === "ref" && view.facts.declarations[expr.to]!.type?.is === "class") return true;
  return view.graph.symbolsNamed(declaredName(view, expr) ?? "").some(({ kind }) => kind === "class");
}
