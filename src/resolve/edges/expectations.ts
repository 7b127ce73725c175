import type { Slot } from "../../model/facts";
import type { Callers } from "../flow/callers";
import type { Flow } from "../flow/flow";
import { add, addAll, Kind, LIMITED, RESULT, UNKNOWN, type Value, valueFor, type Values } from "../flow/values";
import { keyOf, Topic } from "../incremental/keys";
import { PairQuery } from "../incremental/tracker";
import { MAX_CONTEXT_DEPTH, MAX_VALUES } from "../limits";
import type { Call, Entity, Unit } from "../program/unit";

/**
 * The types that places want, as a compiler would find them: for the keys of a record, and for the parameters of a
 * callback. Unlike `Callers` it searches for no calls, which would cost too much for every read of a member.
 */
export class Expectations {
  private readonly parameters: PairQuery<number, Value, Values>;

  constructor(
    private readonly flow: Flow,
    private readonly callers: Callers,
  ) {
    this.parameters = new PairQuery(
      flow.program.tracker,
      (depth, { entity }) => keyOf(Topic.Expected, entity!.key + depth),
      (depth, value) => this.findParameter(value, depth),
    );
  }

  /** Replaces each `Argument` by what its function's place says of it. One of which that says nothing stays. */
  settle(values: Values, depth = MAX_CONTEXT_DEPTH): Values {
    if (depth <= 0 || !values.some(({ kind }) => kind === Kind.Argument)) return values;
    const out: Value[] = [];
    for (const value of values) {
      if (value.kind !== Kind.Argument) {
        add(out, value);
        continue;
      }
      const { declaration, parent } = value.entity!;
      this.flow.program.readShape(parent!);
      // What it declares is among the values already.
      if (declaration.type) continue;
      if (parent!.declaration.slot) addAll(out, this.parameters.get(depth, value));
      else add(out, value);
    }
    return out;
  }

  /** For a function or an object. */
  of(entity: Entity, depth = MAX_CONTEXT_DEPTH): Values {
    this.flow.program.readShape(entity);
    const { slot } = entity.declaration;
    return slot ? this.at(slot, entity.unit, depth) : [];
  }

  at(slot: Slot, unit: Unit, depth = MAX_CONTEXT_DEPTH): Values {
    return this.settle(this.findSlot(slot, unit, depth), depth);
  }

  private findSlot(slot: Slot, unit: Unit, depth: number): Values {
    const { evaluator, members, containers } = this.flow;
    if ("holds" in slot) return evaluator.valuesOf(slot.holds, unit);
    if ("site" in slot) return this.forArgument({ unit, site: unit.site(slot.site) }, slot.argument, depth);
    const out: Value[] = [];
    for (const value of this.at(slot.within, unit, depth)) {
      if ("member" in slot) members.get(value, slot.member, out);
      else if (slot.step === "element") containers.element(value, out);
      else if (slot.step === "awaited") containers.awaited(value, out);
      else if (value.kind === Kind.Signature && value.slot === RESULT) add(out, value.inner!);
      else if (value.kind === Kind.Function && value.entity!.declaration.type)
        this.flow.calls.result(value, undefined, out);
    }
    return out;
  }

  private forArgument(call: Call, position: number, depth: number): Values {
    const { evaluator, calls, types, generics, program, summaries } = this.flow;
    const { unit, site } = call;
    program.tracker.read(unit.siteKey(site));
    const out: Value[] = [];
    if (summaries.parameter(site, position, unit, out)) return out;
    for (const callee of this.settle(evaluator.valuesOf(site.callee, unit, site), depth)) {
      if (callee.kind === Kind.Signature && callee.slot === position) add(out, callee.inner!);
      for (const target of calls.functionsOf(callee)) {
        program.readShape(target.entity!);
        for (const binding of calls.bindings(target, target.entity!, call)) {
          const indexes = binding.signature!.declaration.parameters ?? [];
          if (indexes.length === 0) continue;
          const parameter = binding.signature!.at(indexes[Math.min(position, indexes.length - 1)]!);
          const { type, rest } = parameter.declaration;
          if (position >= indexes.length && !rest) continue;
          const wanted: Value[] = type ? [] : [valueFor(parameter, Kind.Argument)];
          for (const each of type ? types.declaredFor(parameter) : []) {
            generics.substitute(each, binding, wanted);
            // An argument may have more than the bound of its type variable.
            if (each.kind === Kind.TypeVariable && !site.typeArgs && each.entity!.parent === binding.signature)
              addAll(wanted, [...types.declaredFor(each.entity!), UNKNOWN]);
          }
          if (!rest) addAll(out, wanted);
          else for (const each of wanted) this.flow.containers.element(each, out);
        }
      }
    }
    return out;
  }

  private findParameter(value: Value, depth: number): Values {
    const found: Value[] = [];
    if (value.inner) {
      for (const each of this.parameters.get(depth, value.inner))
        this.flow.containers.step(each, value.key as string, found);
    } else {
      const parameter = value.entity!;
      const owner = parameter.parent!;
      this.flow.program.readShape(owner);
      const position = owner.declaration.parameters?.indexOf(parameter.index) ?? -1;
      for (const type of this.of(owner, depth - 1)) this.callers.parameterType(type, position, found);
      if (found.length === 0) return [value];
    }
    return found.length > MAX_VALUES ? [LIMITED] : this.settle(found, depth - 1);
  }
}
