import type { Flow } from "../flow/flow";
import { Kind, Mode, type Value, valueFor } from "../flow/values";
import { Topic } from "../incremental/keys";
import { MAX_GUESSES } from "../limits";
import { classNamed } from "../mentions";
import type { PackageLinks } from "../program/package-links";
import { fits, isFunction } from "../program/signatures";
import type { Call, Entity } from "../program/unit";

const NEXT_WORD = /[a-z](?=_[a-z]|[A-Z])/g;

/** Where a language writes no types, names stand in for them. Asked only when no value is known to reach a receiver. */
export class NamedReceivers {
  constructor(
    private readonly flow: Flow,
    private readonly links: PackageLinks,
  ) {}

  /**
   * The methods that the call is likely to mean, bound to their classes.
   * @param isReturned a library gave the receiver, so the method's name alone is most likely that library's
   */
  calleesOf(call: Call, isReturned: boolean): Value[] {
    const found = this.suggested(call, isReturned);
    const count = found.reduce((total, each) => total + 1 + this.flow.calls.overridesOf(each).length, 0);
    return count > MAX_GUESSES ? [] : found;
  }

  /**
   * For a call that seems to leave the project: the methods that the project adds to the language's own classes, or that
   * of the one mixin which has the name. A library often mixes that in, as it does the helpers of a view.
   */
  calleesBeyond(call: Call): Value[] {
    const { unit, site } = call;
    const { name, callee, receiverName } = site;
    const { coreClasses, telltaleName } = unit.family.traits;
    if (!coreClasses || !name || this.flow.program.libraryNames(unit.family).has(name)) return [];
    const isBare = callee.op === "global" || (callee.op === "member" && callee.fallback?.op === "global");
    if (!isBare && receiverName === undefined && !(callee.op === "member" && callee.of.op === "self")) return [];
    const methodsIn = (type: Entity): Value[] =>
      this.methodsOf(type, call).filter(
        ({ entity }) => !entity!.declaration.receiver && entity !== unit.entities[site.owner],
      );
    const owners = this.ownersOf(name, call).filter((type) => methodsIn(type).length > 0);
    const mixins = owners.filter(({ declaration }) => declaration.isMixin);
    if (mixins.length === 1 && (isBare || owners.length === 1) && telltaleName?.test(name))
      return methodsIn(mixins[0]!);
    const added = owners.filter(({ declaration }) => coreClasses.test(declaration.partOf ?? ""));
    return added.length > MAX_GUESSES ? [] : added.flatMap(methodsIn);
  }

  private suggested(call: Call, isReturned: boolean): Value[] {
    const { receiverName, name } = call.site;
    if (!name || receiverName === undefined) return [];
    const words = receiverName.split("_").filter(Boolean);
    for (let start = 0; start < words.length; start++) {
      const found = this.classesCalled(words.slice(start).join(""), call).flatMap((type) => this.methodsOf(type, call));
      if (found.length > 0) return found;
    }
    if (this.flow.program.libraryNames(call.unit.family).has(name)) return [];
    const made = this.classesAskedFor(call).flatMap((type) => this.methodsOf(type, call));
    if (made.length > 0) return made;
    const owners = this.ownersOf(name, call);
    const last = words.at(-1);
    const alike = owners.filter(({ declaration }) => last && classNamed(declaration.name).endsWith(last));
    // Another library may well have a method of one word too, and seldom one of several. Its own result takes three,
    // unless the language knows the common names.
    const isTelling =
      owners.length === 1 &&
      (name.match(NEXT_WORD)?.length ?? 0) > Number(isReturned && !call.unit.family.traits.telltaleName);
    const meant = alike.length > 0 ? alike : isTelling ? owners : [];
    return meant.flatMap((type) => this.methodsOf(type, call));
  }

  /** The classes whose own method gave the receiver, as in `User.current`. */
  private classesAskedFor({ unit, site: { callee } }: Call): Entity[] {
    const giver = callee.op === "member" && callee.of.op === "result" ? unit.site(callee.of.site).callee : undefined;
    if (giver?.op !== "member" || giver.fallback) return [];
    return this.flow.evaluator
      .valuesOf(giver.of, unit)
      .flatMap(({ kind, entity }) => (kind === Kind.Class && !entity!.declaration.isMixin ? entity! : []));
  }

  private classesCalled(name: string, { unit }: Call): Entity[] {
    const { program, hierarchy } = this.flow;
    const parts = program
      .entitiesMentioning(Topic.Class, name, unit)
      .filter((each) => each.declaration.kind === "class" && this.links.areLinked(unit, each.unit));
    return [...new Set(parts.map((each) => hierarchy.wholeOf(each)))];
  }

  /** The classes that declare the method without inheriting it. */
  private ownersOf(name: string, call: Call): Entity[] {
    const { program, hierarchy } = this.flow;
    const methods = program
      .entitiesMentioning(Topic.MethodDeclared, name, call.unit)
      .filter((each) => this.links.areLinked(call.unit, each.unit) && this.takes(each, call));
    const owners = [...new Set(methods.map(({ parent }) => hierarchy.wholeOf(parent!)))];
    const inherits = (type: Entity): boolean =>
      hierarchy.lineage(type).classes.some((base) => base !== type && owners.includes(base));
    return owners.filter((type) => !inherits(type));
  }

  private methodsOf(type: Entity, call: Call): Value[] {
    const found: Value[] = [];
    this.flow.members.get(valueFor(type, Kind.Instance, Mode.Open), call.site.name!, found, call.site);
    return found.filter(({ entity }) => entity && isFunction(entity) && this.takes(entity, call));
  }

  /** Named arguments may be gathered into one, so only a call without them is counted. */
  takes(method: Entity, { site: { args = [] } }: Call): boolean {
    this.flow.program.readShape(method);
    if (method.unit.isLibrary) return false;
    const counted = args.filter(({ trailing }) => !trailing);
    return !method.declaration.parameters || counted.some(({ name }) => name !== undefined) || fits(method, counted);
  }
}
