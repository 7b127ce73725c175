/** Names for objects that are the same wherever those are reached from, and hold no position. */
import { appendTo, getOrCreate } from "../../model/collections";
import type { Site } from "../../model/facts";
import type { Invocation, Term } from "./terms";

export function nameOfTerm(term: Term): string | undefined {
  if (term.is === "module") return term.module.module!.files[0];
  if (term.is === "definition") return term.entity.id;
  if (term.made) return nameOfCall(term.made);
  if (term.is === "instance") return term.entity.id;
  if (term.is !== "outside") return undefined;
  const owner = term.owner && nameOfTerm(term.owner);
  return term.given?.id ?? (owner === undefined ? term.path : `${owner} ${term.path.split(".").at(-1)}`);
}

const sitesByKey = new WeakMap<Site[], Map<number, Site[]>>();

export function nameOfCall({ site, context: { unit } }: Invocation): string {
  let groups = sitesByKey.get(unit.facts.sites);
  if (!groups) {
    sitesByKey.set(unit.facts.sites, (groups = new Map<number, Site[]>()));
    for (const each of unit.facts.sites)
      if (each.kind !== "read" && each.kind !== "write") appendTo(groups, unit.siteKey(each), each);
  }
  const key = unit.siteKey(site);
  return `${unit.path} ${key} ${getOrCreate(groups, key, () => []).indexOf(site)}`;
}
