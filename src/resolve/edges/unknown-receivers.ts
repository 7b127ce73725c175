import { getOrCreate } from "../../model/collections";
import type { Expr } from "../../model/facts";
import type { Flow } from "../flow/flow";
import { isUnseen, Kind, NO_VALUES, type Value, valueFor, type Values } from "../flow/values";
import { Topic } from "../incremental/keys";
import { MAX_GUESSES, MAX_POSSIBLE_OVERRIDES } from "../limits";
import type { PackageLinks } from "../program/package-links";
import type { Call, Entity, Unit } from "../program/unit";

/** What can still be said of a member's use when no value is known to reach its receiver. */
export class UnknownReceivers {
  /** Of the file that is being resolved, by `receiverKeys`. */
  private usage: Map<string, Set<string>> | undefined;
  private readonly shapes = new Map<string, Value[]>();

  constructor(
    private readonly flow: Flow,
    private readonly links: PackageLinks,
  ) {}

  startFile(): void {
    this.usage = undefined;
    this.shapes.clear();
  }

  /** The methods of that name whose classes also have every other member that the code uses on this receiver. */
  byShape(call: Call): Entity[] {
    const { unit, site } = call;
    if (site.callee.op !== "member") return [];
    const receiver = site.callee.of;
    const used = this.tellingMembers(receiver, unit);
    if (used.length === 0) return [];
    const fitting = this.methodsNamed(call).filter(({ parent }) => this.fits(parent!, used, receiver, unit));
    return this.areFew(fitting) ? fitting : [];
  }

  /** Where the name is all the shape there is. A class with an outside ancestor may have it from there, and so may others. */
  byTelltaleName(call: Call): Entity[] {
    const { unit, site } = call;
    const { hierarchy, program } = this.flow;
    if (site.callee.op !== "member" || !unit.family.traits.telltaleName?.test(site.callee.name)) return [];
    if (program.libraryNames(unit.family).has(site.callee.name) || this.tellingMembers(site.callee.of, unit).length > 0)
      return [];
    const methods = this.methodsNamed(call).filter((method) => method !== unit.entities[site.owner]);
    const isOwn = ({ parent }: Entity): boolean => hierarchy.lineage(hierarchy.wholeOf(parent!)).beyond.length === 0;
    return methods.every(isOwn) && this.areFew(methods) ? methods : [];
  }

  /** For an operator or a getter: where none of the receiver's values is known, the one class that has its shape. */
  instancesByShape(values: Values, receiver: Expr, unit: Unit): Values {
    if (!unit.family.traits.fitsByShape || values.length === 0 || !values.every(isUnseen)) return NO_VALUES;
    const key = receiverKeys(receiver).join();
    return key ? getOrCreate(this.shapes, key, () => this.instancesFitting(receiver, unit)) : NO_VALUES;
  }

  private instancesFitting(receiver: Expr, unit: Unit): Values {
    const { program, hierarchy } = this.flow;
    const used = this.tellingMembers(receiver, unit);
    const common = program.libraryNames(unit.family);
    const methods = used.flatMap((name) => (common.has(name) ? [] : this.linkedMethods(name, unit)));
    const fitting = [...new Set(methods.map(({ parent }) => hierarchy.wholeOf(parent!)))].filter(
      (type) => type.declaration.kind === "class" && this.fits(type, used, receiver, unit),
    );
    const base = fitting.find((type) => fitting.every((each) => hierarchy.lineage(each).classes.includes(type)));
    return base ? [valueFor(base, Kind.Instance)] : NO_VALUES;
  }

  /** The members that the file uses on the receiver, or none where they say too little. */
  private tellingMembers(receiver: Expr, unit: Unit): string[] {
    const usage = (this.usage ??= usageIn(unit));
    const used = [...new Set(receiverKeys(receiver).flatMap((key) => [...(usage.get(key) ?? [])]))];
    const common = this.flow.program.libraryNames(unit.family);
    return used.length > 1 && used.some((name) => !common.has(name)) ? used : [];
  }

  private fits(body: Entity, used: string[], receiver: Expr, unit: Unit): boolean {
    const { lookup, hierarchy } = this.flow;
    // A class that wraps something has the same shape as what it wraps.
    if (receiver.op === "member" && receiver.of.op === "self" && unit.entities[receiver.of.class] === body)
      return false;
    const type = hierarchy.wholeOf(body);
    return used.every((name) => {
      const { declared, fields } = lookup.find(type, name);
      return declared.length + fields.length > 0 || lookup.overrides(type, name).length > 0;
    });
  }

  /** The methods of classes with one ancestor may be as many as a call on that ancestor would reach. */
  private areFew(methods: Entity[]): boolean {
    if (methods.length <= MAX_GUESSES) return true;
    const { hierarchy } = this.flow;
    const [first, ...others] = methods.map(({ parent }) => hierarchy.lineage(hierarchy.wholeOf(parent!)).classes);
    return (
      others.length <= MAX_POSSIBLE_OVERRIDES &&
      first!.some((base) => !base.unit.isLibrary && others.every((lineage) => lineage.includes(base)))
    );
  }

  /** The few methods that have the name, and no more than that. */
  byName(call: Call): Entity[] {
    const { unit, site } = call;
    if (site.callee.op !== "member" || this.flow.program.libraryNames(unit.family).has(site.callee.name)) return [];
    const caller = unit.entities[site.owner]!.shown;
    const methods = this.methodsNamed(call).filter((method) => method !== caller);
    return methods.length > MAX_GUESSES ? [] : methods;
  }

  private methodsNamed({ unit, site: { name = "" } }: Call): Entity[] {
    return this.linkedMethods(name, unit).filter(
      ({ declaration }) => !declaration.accessor && !declaration.abstract && !declaration.prototype,
    );
  }

  private linkedMethods(name: string, unit: Unit): Entity[] {
    return this.flow.program
      .entitiesMentioning(Topic.MethodDeclared, name, unit)
      .filter((method) => this.links.areLinked(unit, method.unit));
  }
}

function usageIn({ facts }: Unit): Map<string, Set<string>> {
  const usage = new Map<string, Set<string>>();
  for (const { kind, callee } of facts.sites) {
    if (callee.op !== "member" || (kind !== "call" && kind !== "read")) continue;
    for (const key of receiverKeys(callee.of)) getOrCreate(usage, key, () => new Set()).add(callee.name);
  }
  return usage;
}

/** Equal for expressions that name the same variable or field. */
function receiverKeys(receiver: Expr): string[] {
  switch (receiver.op) {
    case "ref":
      return [`variable ${receiver.to}`];
    case "result":
      return [`result ${receiver.site}`];
    case "self":
      return [`self ${receiver.class}`];
    case "member":
      return receiverKeys(receiver.of).map((key) => `${key}.${receiver.name}`);
    case "union":
      return receiver.of.flatMap(receiverKeys);
    default:
      return [];
  }
}
