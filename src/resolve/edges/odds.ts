import type { Expr } from "../../model/facts";
import type { Flow } from "../flow/flow";
import { add, ANY_NAME, Kind, Mode, PARTLY_APPLIED, type Value, type Values } from "../flow/values";
import { MAX_GUESSES } from "../limits";
import { fits, parametersOf } from "../program/signatures";
import type { Call, Entity } from "../program/unit";
import type { Outcome } from "./outcome";

/**
 * Where no compiler checks a call, tells which of its several targets hardly run there. Those become guesses.
 * It reads only the shapes of functions, on which finding them depends already.
 */
export class Odds {
  constructor(private readonly flow: Flow) {}

  /** The functions that cannot take the arguments though others can, and those that a computed name is unlikely to mean. */
  unlikelyCallees(callees: Values, call: Call): Value[] {
    if (callees.length < 2 || !call.unit.family.traits.weighsTargets) return [];
    // A call that names its target and does not fit it is a fault, whose edge must stay.
    const unnamed = callees.filter(
      ({ kind, entity }) => kind === Kind.Function && entity!.declaration.name !== call.site.name,
    );
    if (unnamed.length < 2 && unnamed[0]?.slot !== ANY_NAME) return [];
    const misfits = unnamed.filter((each) => !this.canTake(each, call));
    const fitting = unnamed.filter((each) => !misfits.includes(each));
    // A class that dispatches by name has many methods for that.
    if (fitting.filter(({ slot }) => slot === ANY_NAME).length > MAX_GUESSES) return misfits;
    const hasFit = fitting.some(({ slot }) => slot !== ANY_NAME);
    return unnamed.filter((each) => each.slot === ANY_NAME || (hasFit && misfits.includes(each)));
  }

  /** Of a method that is a coroutine in some classes only, the versions that the caller is not written for. */
  unlikelyVersions(targets: readonly Entity[], call: Call): Entity[] {
    const { unit, site } = call;
    if (targets.length < 2 || !unit.family.traits.weighsTargets) return [];
    const versions = targets.filter(({ declaration }) => declaration.name === site.name);
    const coroutines = versions.filter(({ declaration }) => declaration.isCoroutine);
    if (coroutines.length === 0 || coroutines.length === versions.length) return [];
    if (site.isAwaited) return versions.filter((each) => !coroutines.includes(each));
    return unit.entities[site.owner]!.declaration.isCoroutine || isHandedOn(call) ? [] : coroutines;
  }

  /** Those that only raise an error, and all of them where syntax or a constructor's call runs a declared type's method. */
  unlikelyOverrides(overrides: readonly Entity[], { entity, inner }: Value, { unit, site }: Call): readonly Entity[] {
    const { weighsTargets, constructorNames } = unit.family.traits;
    if (overrides.length === 0 || !weighsTargets || entity!.unit.isLibrary) return [];
    const { abstract, refuses, name } = entity!.declaration;
    if (abstract || refuses) return [];
    const isUnspelled = site.kind === "implicit" || constructorNames.includes(name);
    if (isUnspelled && inner!.mode === Mode.Open) return overrides;
    return overrides.filter(({ declaration }) => declaration.refuses);
  }

  /** Of the methods that only a shape or a name speaks for. */
  areTooMany(methods: readonly Entity[], { unit }: Call): boolean {
    return methods.length > MAX_GUESSES && unit.family.traits.weighsTargets === true;
  }

  private canTake(callee: Value, call: Call): boolean {
    const target = callee.entity!;
    const { args = [] } = call.site;
    // A decorator or a summary may differ from the parameters that are written.
    if (target.declaration.decorated !== undefined || target.unit.isLibrary) return true;
    const { signature, passesReceiver } = this.flow.calls.bindings(callee, target, call)[0]!;
    if (callee.slot === PARTLY_APPLIED && args.length <= parametersOf(signature!).length) return true;
    // A function that a class holds gets the receiver as its first argument.
    const withReceiver = call.site.callee.op === "member" && !callee.inner;
    return (
      fits(signature!, args, passesReceiver) ||
      (withReceiver && fits(signature!, [{ value: call.site.callee }, ...args], passesReceiver))
    );
  }
}

export function demote(targets: readonly Entity[], outcome: Outcome): void {
  for (const target of targets) {
    const at = outcome.targets.indexOf(target);
    if (at >= 0) outcome.targets.splice(at, 1);
    add(outcome.unlikely, target);
    outcome.noteUnknown("unknown");
  }
}

/** Whether the result is returned or passed to another call, either of which may await it. */
function isHandedOn({ unit, site }: Call): boolean {
  const { sites, declarations } = unit.facts;
  const isResult = (value: Expr): boolean =>
    value.op === "union" ? value.of.some(isResult) : value.op === "result" && sites[value.site] === site;
  return (
    declarations[site.owner]!.values?.some(isResult) === true ||
    sites.some(({ owner, args }) => owner === site.owner && args?.some(({ value }) => isResult(value)))
  );
}
