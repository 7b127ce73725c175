import { appendTo } from "../../model/collections";
import type { Argument } from "../../model/facts";
import type { Flow } from "../flow/flow";
import { EXTERNAL, Kind, UNKNOWN, type Value, type Values } from "../flow/values";
import { meantBy, parametersOf } from "../program/signatures";
import type { Call, Entity } from "../program/unit";

/** What it costs to pass a value for a parameter. A supertype costs its distance, which is less than any of these. */
const CONVERTED = 20;
const UNPROVEN = 50;
const GATHERED = 200;
const IMPOSSIBLE = Infinity;

/** Chooses among functions of one name by the types of the arguments. Where those do not tell, several remain. */
export class OverloadChoice {
  constructor(private readonly flow: Flow) {}

  choose(callees: Values, call: Call): Values {
    if (callees.length < 2 || !call.unit.family.traits.overloading) return callees;
    const byReceiver = new Map<string, Entity[]>();
    for (const { kind, entity, inner } of callees) {
      if (kind === Kind.Function) appendTo(byReceiver, `${inner?.entity?.key} ${entity!.declaration.name}`, entity!);
    }
    const chosen = new Set([...byReceiver.values()].flatMap((group) => this.best([...new Set(group)], call)));
    return callees.filter(({ kind, entity }) => kind !== Kind.Function || chosen.has(entity!));
  }

  private best(group: Entity[], call: Call): readonly Entity[] {
    const candidates = meantBy(call.site, group);
    if (candidates.length < 2) return candidates;
    const costs = candidates.map((signature) => this.costOfCall(signature, call));
    const lowest = Math.min(...costs);
    return candidates.filter((_, index) => costs[index] === lowest);
  }

  private costOfCall(signature: Entity, call: Call): number {
    const { calls, types, evaluator } = this.flow;
    const unused = new Set<Argument>(call.site.args?.filter(({ name, spread }) => name !== undefined && !spread));
    let total = 0;
    for (const parameter of parametersOf(signature)) {
      const declared = types.declaredFor(parameter);
      const { rest } = parameter.declaration;
      const taken = rest ? [...declared, ...declared.flatMap(({ inner }) => inner ?? [])] : declared;
      const args = calls.argumentsFor(parameter, { signature, call });
      // A ready array is passed as it is.
      const isList = ({ entity }: Value): boolean => entity?.unit.isLibrary === true && entity === declared[0]?.entity;
      if (rest && !(args.length === 1 && evaluator.valuesOf(args[0]!.value, call.unit).some(isList))) total += GATHERED;
      for (const arg of args) {
        unused.delete(arg);
        total += this.cost(evaluator.valuesOf(arg.value, call.unit), taken, call);
      }
    }
    return total + unused.size * GATHERED;
  }

  private cost(passed: Values, taken: Values, call: Call): number {
    const { types } = this.flow;
    const known = passed
      .flatMap((value) => (value.kind === Kind.TypeVariable ? types.declaredFor(value.entity!) : [value]))
      .filter((value) => !value.inner || value.kind === Kind.Function);
    const isTelling = ({ kind, key }: Value): boolean =>
      kind === Kind.Instance || kind === Kind.Function || (kind === Kind.External && key !== undefined);
    if (known.length === 0 || !known.every(isTelling)) return 0;
    let lowest = IMPOSSIBLE;
    for (const value of known) {
      for (const type of taken) {
        if (type.inner) continue;
        const own = this.costOfValue(value, type, call);
        const items = own < CONVERTED && type.entity ? itemsOf(taken, type) : [];
        lowest = Math.min(lowest, own + (items.length > 0 ? this.cost(itemsOf(passed, value), items, call) / 100 : 0));
      }
    }
    return lowest;
  }

  private costOfValue(value: Value, type: Value, { unit }: Call): number {
    const builtIn = unit.family.traits.overloading!;
    const [name, typeName] = [nameOf(value), nameOf(type)];
    if (value.kind === Kind.Function) return this.costOfFunction(value.entity!, type, Object.hasOwn(builtIn, typeName));
    if (type.kind === Kind.Signature) return value.entity || Object.hasOwn(builtIn, name) ? GATHERED : UNPROVEN;
    const lineage = value.entity && this.flow.hierarchy.lineage(value.entity);
    const distance = type.kind === Kind.Instance ? (lineage?.classes.indexOf(type.entity!) ?? -1) : -1;
    if (distance >= 0) return Math.min(distance, CONVERTED - 1);
    if (typeName === "" || type.entity?.declaration.structural) return UNPROVEN;
    if (name === typeName) return 0;
    const conversion = Object.hasOwn(builtIn, name) ? builtIn[name]!.indexOf(typeName) : undefined;
    if (conversion !== undefined && conversion >= 0) return CONVERTED + conversion;
    if (builtIn["*"]?.includes(typeName)) return UNPROVEN;
    if (conversion !== undefined || Object.hasOwn(builtIn, typeName)) return IMPOSSIBLE;
    if (type.entity && !type.entity.unit.isLibrary) return lineage?.beyond.includes(UNKNOWN) ? UNPROVEN : IMPOSSIBLE;
    return !lineage || lineage.beyond.includes(EXTERNAL) || lineage.beyond.includes(UNKNOWN) ? UNPROVEN : IMPOSSIBLE;
  }

  private costOfFunction(passed: Entity, type: Value, isBuiltIn: boolean): number {
    if (type.kind === Kind.Signature) return 0;
    if (isBuiltIn) return IMPOSSIBLE;
    if (type.kind !== Kind.Instance) return UNPROVEN;
    const method = this.flow.lookup.singleMethodOf(type.entity!);
    if (!method) return GATHERED;
    // A named method may be passed with its receiver or without, so only a lambda's parameters can be counted.
    return passed.declaration.name || parametersOf(method).length === parametersOf(passed).length ? 0 : GATHERED;
  }
}

function nameOf({ kind, entity, key }: Value): string {
  return kind === Kind.Instance ? entity!.declaration.name : kind === Kind.External ? String(key ?? "") : "";
}

/** What the values say of the first type argument of a generic instance. */
function itemsOf(values: Values, { entity }: Value): Value[] {
  return values.flatMap((each) => (each.entity === entity && each.slot === 0 && each.inner ? [each.inner] : []));
}
