/** How the calls of a file stand to one another, looked up from the one that does not point to the other. */
import { groupBy } from "../../model/collections";
import type { FileFacts, Site } from "../../model/facts";

const successors = new WeakMap<Site[], Map<Site, Site>>();
const nested = new WeakMap<Site[], Map<Site | undefined, Site[]>>();

export function elementsIn(element: Site, { sites }: FileFacts): Site[] {
  if (!nested.has(sites))
    nested.set(
      sites,
      groupBy(sites, ({ passedTo }) => sites[passedTo ?? -1]),
    );
  return nested.get(sites)!.get(element) ?? [];
}

/** The calls that are made, one on the result of the other, from this one on. */
export function chainedTo(first: Site, { sites }: FileFacts): Site[] {
  let next = successors.get(sites);
  if (!next) {
    successors.set(sites, (next = new Map<Site, Site>()));
    for (const site of sites) {
      const { kind, callee } = site;
      const before = callee.op === "member" ? callee.of : callee;
      if (kind === "call" && before.op === "result") next.set(sites[before.site]!, site);
    }
  }
  const chain = new Set<Site>();
  for (let site = next.get(first); site && !chain.has(site); site = next.get(site)) chain.add(site);
  return [...chain];
}

/** The calls among a call's arguments, through operators and lists. */
export function callsIn({ args = [] }: Site, { sites }: FileFacts): Site[] {
  const found = new Set<Site>();
  const pending = new Set(args.map(({ value }) => value));
  for (const expr of pending) {
    const site = expr.op === "result" ? sites[expr.site]! : undefined;
    if (site?.kind === "call") found.add(site);
    else if (site) for (const part of [site.callee, ...(site.args ?? []).map(({ value }) => value)]) pending.add(part);
    else if (expr.op === "union") for (const part of expr.of) pending.add(part);
    else if (expr.op === "member") pending.add(expr.of);
    else if (expr.op === "collection") for (const { value } of expr.items) pending.add(value);
  }
  return [...found];
}

export function receiverOf(call: Site, { sites }: FileFacts): Site | undefined {
  return sites.find(({ args }) => args?.some(({ value }) => value.op === "result" && sites[value.site] === call));
}
