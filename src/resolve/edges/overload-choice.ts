import { appendTo } from "../../model/collections";
import type { Argument } from "../../model/facts";
import type { Callers } from "../flow/callers";
import type { Flow } from "../flow/flow";
import { BARE, EXTERNAL, Kind, RESULT, UNKNOWN, type Value, valueFor, type Values } from "../flow/values";
import { Topic } from "../incremental/keys";
import { MAX_IMPLICIT_CALLER_HOPS, MAX_TYPE_NESTING } from "../limits";
import {
  fits,
  isFunction,
  mayHaveAnnouncedDefaults,
  meantBy,
  parametersOf,
  preferring,
  replaces,
  startsWith,
} from "../program/signatures";
import { type Call, Entity } from "../program/unit";
import { isOnConstant } from "./constant-receivers";

/** What it costs to pass a value for a parameter. A supertype costs its distance, which is less than any of these. */
const OTHER_CONSTNESS = 0.001;
const INFERRED = 0.5;
const CONVERTED = 20;
const UNPROVEN = 50;
const GATHERED = 200;
/** Only a conversion that the project declares could make it fit. */
const UNRELATED = 400;
const IMPOSSIBLE = Infinity;

const ANY_ARGUMENT: Argument = { value: { op: "unknown" } };

/** Chooses among functions of one name by the types of the arguments. Where those do not tell, several remain. */
export class OverloadChoice {
  constructor(
    private readonly flow: Flow,
    private readonly callers: Callers,
  ) {}

  choose(callees: Values, call: Call): Values {
    if (this.isPlainCopy(callees, call)) return [];
    if (call.site.mustFit) callees = callees.filter(({ entity }) => entity && this.isKnownToFit(entity, call));
    if (callees.length < 2 || !call.unit.family.traits.overloading) return callees;
    const byReceiver = new Map<string, Entity[]>();
    for (const { kind, entity, inner } of callees) {
      if (kind === Kind.Function) appendTo(byReceiver, `${inner?.entity?.key} ${entity!.declaration.name}`, entity!);
    }
    const chosen = new Set([...byReceiver.values()].flatMap((group) => this.best([...new Set(group)], call)));
    return callees.filter(({ kind, entity }) => kind !== Kind.Function || chosen.has(entity!));
  }

  /** One argument of several must be of the class that is asked for, since the others may be converted. */
  private isKnownToFit(signature: Entity, call: Call): boolean {
    const { evaluator, types } = this.flow;
    const { args = [] } = call.site;
    if (!isFunction(signature) || !this.takesCount(signature, call)) return false;
    const costs = parametersOf(signature)
      .slice(0, args.length)
      .map((parameter, index) => {
        const passed = this.typed(evaluator.valuesOf(args[index]!.value, call.unit));
        // That a stream fits says nothing of what is written to it.
        const taken = types
          .declaredFor(parameter)
          .filter(({ kind }) => (args.length > 1 ? kind === Kind.Instance : kind !== Kind.TypeVariable));
        return passed.length > 0 && passed.every(isTelling) ? this.cost(passed, taken, call) : IMPOSSIBLE;
      });
    return costs.some((cost) => cost < (args.length > 1 ? CONVERTED : UNPROVEN));
  }

  /** Whether it takes that many arguments, with the defaults that its prototype gives. */
  private takesCount(signature: Entity, { site: { args = [] } }: Call): boolean {
    if (fits(signature, args)) return true;
    if (!mayHaveAnnouncedDefaults(signature)) return false;
    const { program, hierarchy } = this.flow;
    const { parent, declaration, unit } = signature;
    const namesakes =
      parent!.declaration.kind === "extension"
        ? program.membersNamed(hierarchy.wholeOf(parent!), declaration.name)
        : program
            .entitiesMentioning(Topic.Declared, declaration.name, unit)
            .filter((each) => each.parent!.declaration.kind !== "class");
    const hasDefault = (each: Entity): boolean => parametersOf(each)[args.length]?.declaration.optional === true;
    return namesakes.some((each) => each.declaration.prototype && hasDefault(each) && replaces(each, signature));
  }

  /** Whether it makes an object from another of its class, and no constructor that is written takes that. */
  private isPlainCopy(callees: Values, { unit, site }: Call): boolean {
    const { copiesImplicitly, constructorNames } = unit.family.traits;
    if (!copiesImplicitly || site.args?.length !== 1) return false;
    const made = callees[0]?.inner?.entity;
    if (!made || !callees.every(({ entity }) => constructorNames.includes(entity?.declaration.name ?? "")))
      return false;
    const isMade = ({ entity }: Value): boolean => entity === made;
    const passed = this.flow.evaluator.valuesOf(site.args[0]!.value, unit);
    if (passed.length === 0 || !passed.every(isMade)) return false;
    const { classes } = this.flow.hierarchy.lineage(made);
    const takesIt = (parameter: Entity): boolean =>
      this.flow.types.declaredFor(parameter).some(({ entity }) => entity && classes.includes(entity));
    return !callees.some(({ entity }) => parametersOf(entity!).slice(0, 1).some(takesIt));
  }

  private best(group: Entity[], call: Call): readonly Entity[] {
    const meant = meantBy(call.site, group);
    const candidates = call.unit.family.traits.announcesDefaults
      ? preferring(meant, (each) => this.takesCount(each, call))
      : meant;
    if (candidates.length < 2) return candidates;
    const onConstant = candidates.some(({ declaration }) => declaration.forConstant)
      ? isOnConstant(call, this.flow)
      : undefined;
    const costs = candidates.map(
      (each) => this.costOfCall(each, call) + (onConstant === !each.declaration.forConstant ? OTHER_CONSTNESS : 0),
    );
    const lowest = Math.min(...costs);
    const cheapest = candidates.filter((_, index) => costs[index] === lowest);
    // Of two that take the arguments alike, the one that needs fewer defaults is meant.
    const isLonger = (each: Entity, other: Entity): boolean =>
      parametersOf(each).length > parametersOf(other).length && startsWith(each, other);
    return call.site.args?.some(({ spread }) => spread)
      ? cheapest
      : cheapest.filter((each) => !cheapest.some((other) => isLonger(each, other)));
  }

  private costOfCall(signature: Entity, call: Call): number {
    const { calls, types, evaluator } = this.flow;
    const unused = new Set<Argument>(call.site.args?.filter(({ name, spread }) => name !== undefined && !spread));
    const written = call.site.kind === "call" ? (call.site.typeArgs?.length ?? 0) : 0;
    let total = written > 0 && written !== signature.declaration.typeParameters?.length ? GATHERED : 0;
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
        if (arg.isTemporary === !parameter.declaration.takesTemporary) total += OTHER_CONSTNESS;
        total += this.cost(this.typed(evaluator.valuesOf(arg.value, call.unit)), taken, call);
      }
    }
    return total + unused.size * GATHERED;
  }

  /** A declared type chooses, whatever callers pass. A lambda's parameter has the type that the lambda's place gives it. */
  private typed(values: Values): Values {
    const declared = values.filter(({ kind }) => kind !== Kind.Argument);
    return declared.length > 0 ? declared : this.callers.expand(values, MAX_IMPLICIT_CALLER_HOPS);
  }

  private cost(passed: Values, taken: Values, call: Call, depth = 0): number {
    const { types } = this.flow;
    const known = passed
      .flatMap((value) => (value.kind === Kind.TypeVariable ? types.declaredFor(value.entity!) : [value]))
      .filter((value) => !value.inner || value.kind === Kind.Function);
    // What is passed for a parameter of a function type says no more than that type.
    const telling = known.some(isSignature) ? known.filter(isSignature) : known;
    if (telling.length === 0 || !telling.every(isTelling) || depth > MAX_TYPE_NESTING) return 0;
    let lowest = IMPOSSIBLE;
    for (const value of telling) {
      for (const type of taken) {
        if (type.inner) continue;
        if (isSignature(type) && (isSignature(value) || value.kind === Kind.Function)) {
          lowest = Math.min(lowest, this.costOfCallback(value, passed, taken, call, depth));
          continue;
        }
        const own = this.costOfValue(value, type, call);
        const items = own < CONVERTED && type.entity ? itemsOf(taken, type) : [];
        const inner = items.length > 0 ? this.cost(this.typed(itemsOf(passed, value)), items, call, depth + 1) : 0;
        lowest = Math.min(lowest, own + inner / 100);
      }
    }
    return lowest;
  }

  /** A function, or a value of a function type, for a parameter of a function type. */
  private costOfCallback(value: Value, passed: Values, taken: Values, call: Call, depth: number): number {
    const [code, count] = [value.entity, arityOf(taken)];
    const takesThatMany = code ? fits(code, Array<Argument>(count).fill(ANY_ARGUMENT)) : arityOf(passed) === count;
    // A named method may be passed with its receiver or without.
    if (!takesThatMany) return code?.declaration.name ? CONVERTED : GATHERED;
    const results = code ? [] : partOf(passed, RESULT);
    if (code) this.flow.calls.result(value, undefined, results);
    const wanted = partOf(taken, RESULT);
    const givesNothing = code?.declaration.name === "" && !code.declaration.values && !code.declaration.type;
    if (givesNothing || results.some(isVoid)) return wanted.some(isVoid) ? 0 : CONVERTED;
    // A result may be dropped, where nothing takes it.
    if (wanted.some(isVoid)) return results.length > 0 && results.every(isTelling) ? CONVERTED / 2 : 0;
    const slots = code ? [] : Array.from({ length: count }, (_, slot) => slot);
    const ofParameters = slots.map((slot) => this.cost(partOf(taken, slot), partOf(passed, slot), call, depth + 1));
    return [this.cost(this.typed(results), wanted, call, depth + 1), ...ofParameters].reduce(
      (total, each) => total + Math.min(each, GATHERED) / 10,
      0,
    );
  }

  private costOfValue(value: Value, type: Value, { unit }: Call): number {
    const builtIn = unit.family.traits.overloading!;
    const [name, typeName] = [nameOf(value), nameOf(type)];
    if (type.kind === Kind.TypeVariable && this.takesAnything(type.entity!)) return INFERRED;
    if (value.kind === Kind.Signature)
      return builtIn["*"]?.includes(typeName) || type.kind === Kind.TypeVariable ? UNPROVEN : GATHERED;
    if (value.kind === Kind.Function) return this.costOfFunction(value.entity!, type, Object.hasOwn(builtIn, typeName));
    if (type.kind === Kind.Signature) return value.entity || Object.hasOwn(builtIn, name) ? GATHERED : UNPROVEN;
    const lineage = value.entity && this.flow.hierarchy.lineage(value.entity);
    const distance = type.kind === Kind.Instance ? (lineage?.classes.indexOf(type.entity!) ?? -1) : -1;
    // A summary has one class for `Task` and `Task<T>`.
    if (distance === 0 && type.entity!.unit.isLibrary)
      return Number((value.slot === BARE) !== (type.slot === BARE)) / 10;
    if (distance >= 0) return Math.min(distance, CONVERTED - 1);
    if (typeName === "" || type.entity?.declaration.structural) return UNPROVEN;
    if (name === typeName) return 0;
    const conversion = Object.hasOwn(builtIn, name) ? builtIn[name]!.indexOf(typeName) : undefined;
    if (conversion !== undefined && conversion >= 0) return CONVERTED + conversion;
    if (builtIn["*"]?.includes(typeName)) return UNPROVEN;
    if (unit.family.traits.copiesImplicitly) {
      // An enumerator is a number too.
      if (value.entity?.declaration.isClosed && builtIn.int?.includes(typeName))
        return CONVERTED + builtIn.int.indexOf(typeName);
      if (this.isMadeFromOneValue(type)) return UNRELATED;
    }
    if (conversion !== undefined || Object.hasOwn(builtIn, typeName)) return IMPOSSIBLE;
    if (type.entity && !type.entity.unit.isLibrary) return lineage?.beyond.includes(UNKNOWN) ? UNPROVEN : IMPOSSIBLE;
    if (lineage && !value.entity!.unit.isLibrary && this.isKnownWhole(lineage.classes)) return UNRELATED;
    return !lineage || lineage.beyond.includes(EXTERNAL) || lineage.beyond.includes(UNKNOWN) ? UNPROVEN : IMPOSSIBLE;
  }

  private isMadeFromOneValue({ kind, entity }: Value): boolean {
    if (kind !== Kind.Instance || entity!.unit.isLibrary) return false;
    const constructors = this.flow.calls.functionsOf(valueFor(entity!, Kind.Class));
    return constructors.some((each) => fits(each.entity!, [ANY_ARGUMENT]));
  }

  /** Whether none of these classes has a supertype that is not read. A summary simplifies all but its topmost classes. */
  private isKnownWhole(classes: readonly Entity[]): boolean {
    return classes.every((each) =>
      each.unit.isLibrary
        ? this.flow.hierarchy.lineage(each).classes.length <= 2
        : this.flow.hierarchy.supertypes(each).every((base) => base instanceof Entity),
    );
  }

  private takesAnything(variable: Entity): boolean {
    const { prefersGenerics, rootClass } = variable.unit.family.traits;
    const isUnbounded = (bound: Value): boolean => bound.kind === Kind.Unknown || nameOf(bound) === rootClass;
    return (
      prefersGenerics === true &&
      variable.parent!.declaration.kind === "function" &&
      this.flow.types.declaredFor(variable).every(isUnbounded)
    );
  }

  private costOfFunction(passed: Entity, type: Value, isBuiltIn: boolean): number {
    if (isBuiltIn) return IMPOSSIBLE;
    if (type.kind !== Kind.Instance) return UNPROVEN;
    const method = this.flow.lookup.singleMethodOf(type.entity!);
    if (!method) return GATHERED;
    // A named method may be passed with its receiver or without, so only a lambda's parameters can be counted.
    return passed.declaration.name || parametersOf(method).length === parametersOf(passed).length ? 0 : GATHERED;
  }
}

function isTelling({ kind, key }: Value): boolean {
  return kind === Kind.External ? key !== undefined : [Kind.Instance, Kind.Function, Kind.Signature].includes(kind);
}

function isSignature({ kind }: Value): boolean {
  return kind === Kind.Signature;
}

function isVoid(value: Value): boolean {
  return nameOf(value) === "void";
}

/** How many parameters the function type among the values has. */
function arityOf(values: Values): number {
  return Math.max(0, ...values.filter(isSignature).map(({ slot }) => slot + 1));
}

function partOf(values: Values, slot: number): Value[] {
  return values.flatMap((each) => (isSignature(each) && each.slot === slot && each.inner ? [each.inner] : []));
}

function nameOf({ kind, entity, key }: Value): string {
  return kind === Kind.Instance ? entity!.declaration.name : kind === Kind.External ? String(key ?? "") : "";
}

/** What the values say of the first type argument of a generic instance. */
function itemsOf(values: Values, { entity }: Value): Value[] {
  return values.flatMap((each) => (each.entity === entity && each.slot === 0 && each.inner ? [each.inner] : []));
}
