import type { MissDoubt } from "../../model/usages";
import type { Flow } from "../flow/flow";
import { add, Kind, Mode, isOpen, PLAIN, type Value, type Values } from "../flow/values";
import { MAX_CONTEXT_DEPTH, MAX_OVERRIDES_FOLLOWED } from "../limits";
import type { Entity } from "../program/unit";
import type { Expectations } from "./expectations";

/** Looks for one name on all that a receiver may be. */
export class MemberSearch {
  readonly found: Entity[] = [];
  /** Those of subtypes, which the receiver may be narrowed to. */
  readonly below: Entity[] = [];
  /** The project's types that do not have it, with their ancestors. */
  readonly lacking: Entity[] = [];
  /** Something has it, though perhaps as no symbol. */
  isProvided = false;
  isModel = false;
  doubt: MissDoubt | undefined;
  private readonly entered: Entity[] = [];

  constructor(
    private readonly flow: Flow,
    private readonly expectations: Expectations,
    private readonly name: string,
  ) {}

  in(receivers: Values): this {
    const isDeclared = receivers.some(
      ({ entity }) => entity?.declaration.kind === "interface" && !entity.unit.isLibrary,
    );
    for (const receiver of receivers) {
      const written = isDeclared ? this.keyWrittenForType(receiver) : undefined;
      if (written) add(this.found, written);
      else this.inValue(receiver);
    }
    return this;
  }

  /** An object that is written for a declared type, as in `crates.push({ weight })`, gives that type no member. */
  private keyWrittenForType({ kind, entity }: Value): Entity | undefined {
    if (kind !== Kind.Instance || entity!.declaration.kind !== "object") return undefined;
    const [own] = this.flow.lookup.find(entity!, this.name).declared;
    const isOwn =
      own && (own.declaration.member ?? own.declaration.symbol) && this.expectations.of(entity!).length === 0;
    return isOwn ? undefined : own;
  }

  private inValue(receiver: Value): void {
    const { kind, entity } = receiver;
    if (kind === Kind.Instance || kind === Kind.Class || kind === Kind.Super) {
      if (!entity!.unit.isLibrary) this.inType(receiver);
      else if (receiver.mode !== Mode.Added) this.isProvided = true;
    } else if (kind === Kind.TypeVariable) {
      if (this.enter(entity!)) this.in(this.flow.types.declaredFor(entity!));
    } else if (kind === Kind.External) {
      if (receiver.slot !== PLAIN) this.doubt ??= "open";
    } else if (kind === Kind.Unknown || kind === Kind.Argument) this.doubt = "unsettled";
    else if (kind !== Kind.Signature) this.isProvided = true;
  }

  private inType(receiver: Value): void {
    const { lookup, members, summaries } = this.flow;
    const type = receiver.entity!;
    const { declared, fields, beyond } = lookup.find(type, this.name);
    const own = members.suiting(receiver, declared);
    this.take(own);
    // A model is not given a field by a method that assigns to it.
    const base = own.length === 0 && beyond.length > 0 ? summaries.knownBase(type) : undefined;
    if (base?.isModel && !this.isMadeByConstructor(fields)) for (const field of fields) add(this.found, field);
    else this.take(fields);
    if (own.length > 0 || (fields.length > 0 && this.isProvided)) {
      // A key is also the member of the type that its object is made for.
      if (type.declaration.kind === "object" && type.declaration.slot && this.enter(type))
        for (const each of this.another().in(this.expectations.of(type)).found) add(this.found, each);
      return;
    }
    const behind = base?.fieldBehind?.(this.name);
    if (behind) this.take(lookup.find(type, behind).declared);
    if (type.declaration.kind === "object") this.inSpreads(type);
    else if (isOpen(receiver)) this.inSubtypes(type);
    this.lack(type, beyond.length > 0 && !type.declaration.isClosed && type.declaration.kind !== "object");
  }

  private lack(type: Entity, hasOutsideBase: boolean): void {
    const { lookup, hierarchy, summaries } = this.flow;
    const base = hasOutsideBase ? summaries.knownBase(type) : undefined;
    const fallback = lookup.find(type, type.unit.family.traits.methods.missingMember).declared;
    const isUnjudged = hasOutsideBase && (base ? base.has(this.name) : type.declaration.kind === "class");
    if (isUnjudged || fallback.length > 0) this.isProvided = true;
    else for (const each of hierarchy.lineage(type).classes) if (!each.unit.isLibrary) add(this.lacking, each);
    if (hasOutsideBase && !base) this.doubt ??= "open";
    if (base?.isModel) this.isModel = true;
  }

  private inSpreads(object: Entity): void {
    if (!this.enter(object)) return;
    this.flow.program.readShape(object);
    for (const spread of object.declaration.supertypes ?? [])
      this.in(this.expectations.settle(this.flow.types.valuesOf(spread, object.unit)));
  }

  /** An object that is made for the type adds nothing to it. */
  private inSubtypes(type: Entity): void {
    const below = this.flow.lookup
      .overrides(type, this.name)
      .filter(({ parent }) => parent!.declaration.kind !== "object");
    if (below.length > 0) this.isProvided = true;
    if (below.length <= MAX_OVERRIDES_FOLLOWED) for (const each of below) add(this.below, each);
  }

  private isMadeByConstructor(fields: readonly Entity[]): boolean {
    return fields.some(({ parent, unit }) =>
      unit.family.traits.constructorNames.some((name) => this.flow.program.membersNamed(parent!, name).length > 0),
    );
  }

  private take(members: readonly Entity[]): void {
    for (const member of members) add(this.found, member);
    if (members.length > 0) this.isProvided = true;
  }

  private another(): MemberSearch {
    const search = new MemberSearch(this.flow, this.expectations, this.name);
    search.entered.push(...this.entered);
    return search;
  }

  private enter(entity: Entity): boolean {
    return !this.entered.includes(entity) && this.entered.push(entity) <= 2 * MAX_CONTEXT_DEPTH;
  }
}
