import { symbolId } from "../model/graph";
import type { SourceView } from "./source-view";

/** Whether the module has a function for missing names that may answer this one. */
export function moduleMayMakeUp(view: SourceView, name: string): boolean {
  const hasFallback = view.graph.symbol(symbolId(view.file, view.language.family.traits.methods.missingMember));
  return hasFallback !== undefined && (view.caveats.answered?.includes(name) ?? true);
}

/** Whether a base class or interface only demands the member, so that a class without its own cannot be used. */
export function onlyDemands(view: SourceView, container: string, name: string): boolean {
  const member = view.graph.symbol(`${container}.${name}`);
  if (!member || !view.declarationOf(member.id)?.abstract || view.declarationOf(container)?.kind === "extension")
    return false;
  return view.rules?.demandsAbstract ? !view.isMarked(member, "optional") : view.isMarked(member, "demanded");
}
