import type { Site } from "../../model/facts";
import { siteAt } from "../../model/packed-facts";
import { namedKey, Topic } from "../incremental/keys";
import { fits, isCalled, parametersOf } from "../program/signatures";
import { type Entity, isType, type Unit } from "../program/unit";
import type { Flow } from "./flow";
import { NamedCells } from "./solver";
import { add, addAll, Kind, Mode, RECEIVER, UNKNOWN, type Value, valueFor, type Values } from "./values";

/** The values that the blocks and functions around a bare name run on, which may have it as a member. */
export class ImplicitReceivers {
  private readonly cells = new NamedCells<Entity>();

  constructor(private readonly flow: Flow) {}

  /** Adds those that have the name to `out`. Returns whether it may still mean something further out. */
  having(name: string, user: Entity, site: Site | undefined, out: Value[]): boolean {
    const { program, members, hierarchy } = this.flow;
    const { unit } = user;
    const { implicitReceiver } = unit.family.traits;
    if (implicitReceiver === undefined) return true;
    const has = (value: Value): boolean =>
      name === implicitReceiver ? value !== UNKNOWN : this.has(value, name, unit, site);
    for (let scope = user; scope.parent; scope = scope.parent) {
      program.readShape(scope);
      if (isType(scope) && scope.declaration.kind !== "extension") {
        const self = valueFor(hierarchy.wholeOf(scope), Kind.Instance, Mode.Self);
        if (name === implicitReceiver) return (add(out, self), false);
        if (members.has(self, name)) return true;
        if (this.has(self, name, unit, site)) return (add(out, self), false);
      }
      if (!scope.declaration.implicitReceiver) continue;
      const receivers = name === implicitReceiver ? this.of(scope) : this.bounded(this.of(scope));
      addAll(out, receivers.filter(has));
      if (receivers.length > 0 && receivers.every(has)) return false;
    }
    return true;
  }

  /** A member that cannot take the call's arguments does not hide what lies further out. */
  private has(receiver: Value, name: string, unit: Unit, site: Site | undefined): boolean {
    const { members, lookup, addedMembers } = this.flow;
    const own = members.has(receiver, name) ? lookup.find(receiver.entity!, name).declared : [];
    const args = site?.kind === "call" ? (site.args ?? []) : undefined;
    return [...own, ...addedMembers.find(receiver, name, unit)].some((each) =>
      isCalled(each) ? args !== undefined && fits(each, args) : true,
    );
  }

  private bounded(values: Values): Value[] {
    return values.flatMap((each) =>
      each.kind === Kind.TypeVariable ? this.flow.types.declaredFor(each.entity!) : each,
    );
  }

  /** `UNKNOWN` stands for a way in which it may have none. */
  private of(block: Entity): Values {
    const { solver, evaluator, program, types } = this.flow;
    return this.cells.read(solver, block, "", namedKey(Topic.Attribute, block.key, " receiver"), (out) => {
      program.readShape(block);
      const { declaration, unit } = block;
      const { implicitReceiver, expected, passedTo } = declaration;
      if (typeof implicitReceiver === "object") {
        evaluator.evaluate(implicitReceiver, unit, out);
      } else if (expected) addAll(out, receiversAmong(types.valuesOf(expected, unit)));
      else if (passedTo === undefined) add(out, UNKNOWN);
      else this.givenBy(siteAt(unit.facts, passedTo), block, out);
    });
  }

  private givenBy(site: Site, { unit, index }: Entity, out: Value[]): void {
    const { evaluator, program, calls, types, generics } = this.flow;
    program.tracker.read(unit.siteKey(site));
    for (const value of evaluator.valuesOf(site.callee, unit, site)) {
      const callees = calls.functionsOf(value);
      if (callees.length === 0) add(out, UNKNOWN);
      for (const binding of callees.flatMap((callee) => calls.bindings(callee, callee.entity!, { unit, site }))) {
        const parameter = parametersOf(binding.signature!).find((each) =>
          calls.argumentsFor(each, binding).some(({ value }) => value.op === "ref" && value.to === index),
        );
        for (const receiver of receiversAmong(parameter ? types.declaredFor(parameter) : [])) {
          generics.substitute(receiver, binding, out);
          // Nothing may tell what a type variable stands for.
          if (receiver.kind === Kind.TypeVariable) add(out, UNKNOWN);
        }
      }
    }
  }
}

function receiversAmong(types: Values): Values {
  const found = types.flatMap(({ kind, slot, inner }) => (kind === Kind.Signature && slot === RECEIVER ? inner! : []));
  return found.length > 0 ? found : [UNKNOWN];
}
