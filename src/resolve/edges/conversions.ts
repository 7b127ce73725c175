import type { Flow } from "../flow/flow";
import { Kind, valueFor } from "../flow/values";
import { parametersOf } from "../program/signatures";
import type { Call, Entity } from "../program/unit";
import type { OverloadChoice } from "./overload-choice";

/** The constructors that turn a call's arguments into the classes that the target asks for. */
export function conversionsFor(target: Entity, call: Call, flow: Flow, overloads: OverloadChoice): Entity[] {
  const { types, calls, evaluator, hierarchy } = flow;
  return parametersOf(target).flatMap((parameter) => {
    const wanted = types.declaredFor(parameter)[0];
    if (wanted?.kind !== Kind.Instance || wanted.entity!.unit.isLibrary) return [];
    const constructors = calls.functionsOf(valueFor(wanted.entity!, Kind.Class));
    if (constructors.length === 0) return [];
    const args = calls.argumentsFor(parameter, { signature: target, call });
    if (args.length !== 1) return [];
    const isReady = evaluator
      .valuesOf(args[0]!.value, call.unit)
      .some(
        ({ kind, entity }) => kind === Kind.Instance && hierarchy.lineage(entity!).classes.includes(wanted.entity!),
      );
    if (isReady) return [];
    const making: Call = { unit: call.unit, site: { ...call.site, kind: "implicit", args, mustFit: true } };
    return overloads.choose(constructors, making).flatMap(({ entity }) => (entity!.declaration.symbol ? entity! : []));
  });
}
