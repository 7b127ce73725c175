import { getOrCreate } from "../../model/collections";
import type { Expr } from "../../model/facts";
import type { Flow } from "../flow/flow";
import { Topic } from "../incremental/keys";
import { MAX_GUESSES } from "../limits";
import type { PackageLinks } from "../program/package-links";
import type { Call, Entity, Unit } from "../program/unit";

/** What can still be said of a method call when no value is known to reach its receiver. */
export class UnknownReceivers {
  /** Of the file that is being resolved. */
  private membersUsed: { unit: Unit; usage: Map<string, Set<string>> } | undefined;

  constructor(
    private readonly flow: Flow,
    private readonly links: PackageLinks,
  ) {}

  /** The methods of that name whose classes also have every other member that the code uses on this receiver. */
  byShape(call: Call): Entity[] {
    const { unit, site } = call;
    if (site.callee.op !== "member") return [];
    const usage = this.usageIn(unit);
    const used = [...new Set(receiverKeys(site.callee.of).flatMap((key) => [...(usage.get(key) ?? [])]))];
    const common = this.flow.program.libraryNames(unit.family);
    if (used.length < 2 || used.every((name) => common.has(name))) return [];
    const { lookup, hierarchy } = this.flow;
    const has = (type: Entity, name: string): boolean => {
      const { declared, fields } = lookup.find(type, name);
      return declared.length + fields.length > 0 || lookup.overrides(type, name).length > 0;
    };
    // A class that wraps something has the same shape as what it wraps.
    const { of: receiver } = site.callee;
    const holder = receiver.op === "member" && receiver.of.op === "self" ? unit.entities[receiver.of.class] : undefined;
    const fitting = this.methodsNamed(call).filter(
      ({ parent }) => parent !== holder && used.every((name) => has(hierarchy.wholeOf(parent!), name)),
    );
    return fitting.length > MAX_GUESSES ? [] : fitting;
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
    return this.flow.program
      .entitiesMentioning(Topic.MethodDeclared, name, unit)
      .filter(({ declaration }) => !declaration.accessor && !declaration.abstract && !declaration.prototype)
      .filter((method) => this.links.areLinked(unit, method.unit));
  }

  private usageIn(unit: Unit): Map<string, Set<string>> {
    if (this.membersUsed?.unit === unit) return this.membersUsed.usage;
    const { usage } = (this.membersUsed = { unit, usage: new Map<string, Set<string>>() });
    for (const { kind, callee } of unit.facts.sites) {
      if (callee.op !== "member" || (kind !== "call" && kind !== "read")) continue;
      for (const key of receiverKeys(callee.of)) getOrCreate(usage, key, () => new Set()).add(callee.name);
    }
    return usage;
  }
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
