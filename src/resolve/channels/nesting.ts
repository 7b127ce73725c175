import type { EdgeList } from "../edges/edge-list";
import type { Entity, Unit } from "../program/unit";

/**
 * A nested function, and a method of an object literal or an anonymous class, exists only once the code around it has
 * run, and goes wherever that code sends it. Call it last: one that is already reached from there needs no edge.
 */
export function reachNested(unit: Unit, edges: EdgeList): void {
  const nested = unit.entities.filter((each) => isNested(each) && !isTestOrGroup(each));
  if (nested.length === 0) return;
  const [reached, called, named] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const { kind, from, to, evidence } of edges.all()) {
    if (evidence === "guess" || from === to) continue;
    (kind === "calls" ? called : named).add(to);
    if (kind === "calls") reached.add(`${from} ${to}`);
  }
  for (const inner of nested) {
    const { symbolId, parent, declaration } = inner;
    const staysInside = parent!.declaration.kind === "function" && called.has(symbolId) && !named.has(symbolId);
    if (!staysInside && !reached.has(`${parent!.symbolId} ${symbolId}`))
      edges.carry("nested", parent!, inner, declaration.symbol!);
  }
}

function isNested({ declaration: { kind, symbol, abstract }, parent }: Entity): boolean {
  if (kind !== "function" || !symbol || abstract) return false;
  const around = parent!.declaration;
  return around.kind === "function" || around.kind === "object" || (around.kind === "class" && around.name === "");
}

const testsAndGroups = new WeakMap<Unit, Set<Entity>>();

/** A runner starts these, and what is around them depends on none. */
export function isTestOrGroup(entity: Entity): boolean {
  const { unit } = entity;
  let found = testsAndGroups.get(unit);
  if (!found) {
    testsAndGroups.set(unit, (found = new Set()));
    for (const test of unit.entities.filter(({ declaration }) => declaration.symbol?.isTest))
      for (let each: Entity | undefined = test; each && !found.has(each); each = each.parent) found.add(each);
  }
  return found.has(entity);
}
