import type { Flow } from "./flow";
import { add, Kind, type Value } from "./values";

/** Evaluates `value.name` as a template does: an entry of a map or a list, or else a member, called if it can be. */
export function lookUpLoosely({ members, containers, calls }: Flow, owner: Value, name: string, out: Value[]): void {
  const isCollection = owner.kind === Kind.Instance && owner.entity!.unit.isLibrary;
  if (isCollection && (owner.key === name || !members.has(owner, name)))
    return containers.index(owner, /^\d+$/.test(name) ? Number(name) : name, out);
  const found: Value[] = [];
  members.get(owner, name, found);
  for (const value of found) {
    if (value.kind === Kind.Function) calls.result(value, undefined, out);
    else add(out, value);
  }
}
