import type { Flow } from "./flow";
import { add, Kind, type Value } from "./values";

function isCollection({ kind, entity }: Value): boolean {
  return kind === Kind.Instance && entity!.unit.isLibrary;
}

/** Evaluates `value.name` as a template does: an entry of a map or a list, or else a member, called if it can be. */
export function lookUpLoosely(flow: Flow, owner: Value, name: string, out: Value[]): void {
  const { members, containers, calls } = flow;
  if (isCollection(owner) && (owner.key === name || !members.has(owner, name)))
    return containers.index(owner, /^\d+$/.test(name) ? Number(name) : name, out);
  const found: Value[] = [];
  members.get(owner, name, found);
  for (const value of found) {
    if (value.kind === Kind.Function) calls.result(value, undefined, out);
    else add(out, value);
  }
}

/** What a map is seen to hold under this very key. Most maps hold nothing under it, so what is not known is left out. */
export function entryOf(map: Value, key: string, out: Value[]): void {
  if (isCollection(map) && map.key === key && map.inner) add(out, map.inner);
}
