import type { Declaration, Expr, Site } from "../model/facts";
import type { Side, SourceView } from "./source-view";

/** Whether a decorator stands between a function and its callers that may add, drop or reorder arguments. */
export async function mayChangeArguments(side: Side, id: string): Promise<boolean> {
  const view = await side.viewOf(id);
  for (let at = view.declarationOf(id)?.decorated; at !== undefined;) {
    const site = view.facts.sites[at]!;
    const [edge, ...others] = view.edgesAt(site).filter(({ kind }) => kind === "calls");
    if (edge?.evidence !== "exact" || others.length > 0) return true;
    const home = await side.viewOf(edge.to);
    if (!handsArgumentsOn(home, home.declarationOf(edge.to))) return true;
    const inner = site.args?.[0]?.value;
    at = inner?.op === "result" ? inner.site : undefined;
  }
  return false;
}

/** The decorator returns the function itself, or each of its wrappers calls it with just what the wrapper was given. */
function handsArgumentsOn({ facts }: SourceView, decorator: Declaration | undefined): boolean {
  const isDecorated = (expr: Expr): boolean => expr.op === "ref" && expr.to === decorator?.parameters?.[0];
  const calls = facts.sites.filter(({ kind, callee }) => kind === "call" && isDecorated(callee));
  const forwards = ({ owner, args = [] }: Site): boolean => {
    const { parameters = [] } = facts.declarations[owner]!;
    return (
      args.length === parameters.length &&
      args.some(({ spread }) => spread) &&
      args.every(({ value }, at) => JSON.stringify(value).includes(`"to":${parameters[at]}}`))
    );
  };
  if (calls.length > 0) return calls.every(forwards);
  return Boolean(decorator?.values?.length) && decorator!.values!.every(isDecorated);
}
