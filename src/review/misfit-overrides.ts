import { isConstructor } from "../graph/members";
import type { GraphSymbol } from "../model/graph";
import type { Change } from "./change";
import type { ChangedSignature } from "./changed-signatures";
import { mayChangeArguments } from "./decorators";
import { breakage, type GraphFinding } from "./finding";
import { directCalls } from "./misfit-calls";
import { type Arguments, callOf, misfit, type Signature, signaturesOf } from "./signatures";
import type { Side, SourceView } from "./source-view";

/** The overrides that can no longer stand in for their base, because the signature of either changed. */
export async function misfitOverrides(change: Change, changed: ChangedSignature): Promise<GraphFinding[]> {
  const { symbol, evidence } = changed;
  const { before, after } = change;
  const { rules } = await after.viewOf(symbol.id);
  if (isConstructor(symbol) || rules?.unsubstituted?.includes(symbol.name)) return [];
  const pairs = [
    ...[...after.closure([symbol.id], "overrides", "down")].slice(1).map((from) => ({ from, to: symbol.id })),
    ...after.graph.edgesFrom(symbol.id, "overrides"),
  ];
  const findings = misfitForLibrary(await after.viewOf(symbol.id), changed);
  for (const { from, to } of pairs) {
    const [override, base] = [after.graph.symbol(from)!, after.graph.symbol(to)!];
    const [now, old] = [await signaturesOfPair(after, to, from), await signaturesOfPair(before, to, from)];
    if (!now || !old) continue;
    const view = await after.viewOf(from);
    const checks = view.rules?.checksArguments;
    // Where arguments are not checked at run time, an override may ignore those that it has no use for.
    const refusal = ([declared, actual]: [Signature, Signature], args: Arguments): string | undefined =>
      misfit([declared], args)
        ? undefined
        : misfit([{ ...actual, takesMorePositional: actual.takesMorePositional || checks !== "run" }], args);
    const newRefusal = (passing: "required" | "all"): string | undefined =>
      refusal(old, callOf(old[0], passing)) ? undefined : refusal(now, callOf(now[0], passing));

    let reason = newRefusal(checks === "run" ? "required" : "all");
    const found = [...evidence];
    for (const call of reason === undefined && checks === "run" ? await dispatchedCalls(after, base, override) : []) {
      if (refusal(old, call.args) !== undefined || (reason = refusal(now, call.args)) === undefined) continue;
      found.push({ file: call.view.file, line: call.site.line, note: "called this way here" });
      break;
    }
    const isDecorated = await mayChangeArguments(after, from);
    const doubt = [
      reason === undefined && "no call in the project passes that",
      isDecorated && "a decorator may change what it takes",
      checks === "never" && `${view.rules!.title} does not check arguments`,
    ].find((each) => each !== false);
    reason ??= newRefusal("all");
    if (reason === undefined) continue;
    const message = `\`${override.qualifiedName}\` no longer fits \`${base.qualifiedName}\`, which it overrides: called like that, ${reason}.`;
    const place = { file: override.file, line: override.line };
    findings.push(breakage("signature", { ...place, message, evidence: found }, doubt ?? view.doubtAt(override.line)));
  }
  return findings;
}

/** A method that calls its namesake in a base class outside the project overrides it, and is called from there. */
function misfitForLibrary(view: SourceView, { symbol, old, now, evidence }: ChangedSignature): GraphFinding[] {
  if (view.rules?.checksArguments !== "run" || view.graph.edgesFrom(symbol.id, "overrides").length > 0) return [];
  const callsBase = view.facts.sites.some(
    ({ callee, owner }) =>
      callee.op === "member" &&
      callee.of.op === "super" &&
      callee.name === symbol.name &&
      view.symbolAround(owner) === symbol.id,
  );
  const reason = callsBase ? misfit(now, callOf(old[0]!, "required")) : undefined;
  if (reason === undefined) return [];
  const message = `\`${symbol.qualifiedName}\` overrides a library's method, and no longer takes its earlier calls: ${reason}.`;
  const place = { file: symbol.file, line: symbol.line };
  return [breakage("signature", { ...place, message, evidence }, "the library may have changed too")];
}

/** Undefined where either has overloads or is missing, or where the base leaves its parameters open. */
async function signaturesOfPair(side: Side, ...ids: [string, string]): Promise<[Signature, Signature] | undefined> {
  if (!ids.every((id) => side.graph.symbol(id))) return undefined;
  const [base = [], override = []] = await Promise.all(ids.map(async (id) => signaturesOf(await side.viewOf(id), id)));
  return base.length === 1 && override.length === 1 && !base[0]!.takesMorePositional
    ? [base[0]!, override[0]!]
    : undefined;
}

async function dispatchedCalls(side: Side, base: GraphSymbol, override: GraphSymbol): ReturnType<typeof directCalls> {
  const calls = await directCalls(side, base);
  return calls.filter(({ view, site }) => view.edgesAt(site).some(({ to }) => to === override.id));
}
