import type { Change } from "./change";
import { onlyDemands } from "./fallbacks";
import { breakage, type GraphFinding } from "./finding";
import { whyOpen } from "./packages/types";

/** Classes that lost the method which a base class or an interface still demands of them. */
export async function lostImplementations(change: Change): Promise<GraphFinding[]> {
  const { after } = change;
  const findings: GraphFinding[] = [];
  for (const symbol of change.gone.filter(({ kind }) => kind === "method")) {
    const owner = after.graph.symbol(change.idAfter(symbol.parent!));
    if (owner?.kind !== "class" || (await change.before.viewOf(symbol.id)).declarationOf(symbol.id)?.abstract) continue;
    const declaring: [id: string, demands: boolean][] = [];
    for (const id of after.closure([owner.id], "inherits", "up")) {
      const view = await after.viewOf(id);
      if (view.membersOf(id, symbol.name).length > 0) declaring.push([id, onlyDemands(view, id, symbol.name)]);
    }
    if (declaring.length === 0 || !declaring.every(([id, demands]) => demands && id !== owner.id)) continue;
    const view = await after.viewOf(owner.id);
    if (view.isMarked(owner, "abstract") || view.rules?.isUniversalMember?.(symbol.name)) continue;
    // Where classes are checked when they are made, one that is only ever a base may leave the method to others.
    const heirs = [...after.closure([owner.id], "inherits", "down")].slice(1);
    const isLeftToHeirs =
      !view.rules?.demandsAbstract &&
      heirs.length > 0 &&
      heirs.every((id) => after.graph.symbol(`${id}.${symbol.name}`) ?? after.graph.edgesTo(id, "inherits").length > 0);
    if (isLeftToHeirs) continue;
    const { supertypes = [] } = view.declarationOf(owner.id)!;
    const isOpen = supertypes.length > after.graph.edgesFrom(owner.id, "inherits").length;
    const whyUnknown = change.sharesPackages(owner.file)
      ? await whyOpen(change, [owner], symbol, false)
      : isOpen
        ? `${owner.id} has a base class outside the project`
        : undefined;
    const { fate, evidence } = change.fateOf(symbol);
    const base = after.graph.symbol(declaring[0]![0])!;
    const message = `\`${symbol.qualifiedName}\` ${fate}, but \`${base.qualifiedName}\` still demands it.`;
    const doubt = whyUnknown ?? view.doubtAt(owner.line, symbol.name);
    findings.push(breakage("removed_symbol", { file: owner.file, line: owner.line, message, evidence }, doubt));
  }
  return findings;
}
