import type { Callers } from "../flow/callers";
import type { Flow } from "../flow/flow";
import { add, addAll, isAccessorPair, isOpen, Kind, type Value, valueFor } from "../flow/values";
import { Topic } from "../incremental/keys";
import { MAX_CALLER_HOPS, MAX_IMPLICIT_CALLER_HOPS } from "../limits";
import type { Referent } from "../program/modules";
import { impliedCall, isFunction, meantBy } from "../program/signatures";
import { type Call, Entity, type Unit } from "../program/unit";
import { type Outcome, reasonFor } from "./outcome";
import type { Targets } from "./targets";
import type { UnknownReceivers } from "./unknown-receivers";

const DESCRIPTOR_METHODS = { get: "descriptorGet", set: "descriptorSet", delete: "descriptorDelete" } as const;

/** Resolves uses that are no calls: which symbols they refer to, and which accessors they run. */
export class Accesses {
  constructor(
    private readonly flow: Flow,
    private readonly callers: Callers,
    private readonly targets: Targets,
    private readonly unknownReceivers: UnknownReceivers,
  ) {}

  /** Returns the symbols that are referred to. Accessors go to `outcome`. */
  resolve(access: Call, outcome: Outcome): Entity[] {
    const { program, names, evaluator } = this.flow;
    const { unit, site } = access;
    const { callee } = site;
    if (callee.op === "global" && callee.from !== undefined)
      return this.free(callee.name, unit.entities[callee.from]!, access, outcome);
    if (callee.op !== "member") return symbolsAmong(names.referents(callee, unit));
    this.runHooks(access, outcome);
    if (!program.mentions.exists(Topic.Declared, callee.name, unit)) return [];
    const mayBeAccessor = program.mentions.exists(Topic.MethodDeclared, callee.name, unit);
    const values = evaluator.valuesOf(callee.of, unit);
    const asksCallers = mayBeAccessor && values.some(({ kind }) => kind === Kind.Argument);
    const receivers = this.callers.expand(values, asksCallers ? this.hopsFor(callee.name, unit) : 0);
    const referred: Referent[] = [];
    for (const receiver of receivers) this.member(receiver, callee.name, access, outcome, referred);
    if (mayBeAccessor)
      for (const fitting of this.unknownReceivers.instancesByShape(receivers, callee.of, unit))
        this.member(fitting, callee.name, access, outcome, []);
    return symbolsAmong(names.behind(referred));
  }

  /** The methods that answer for any member: one for every write, and one for a read of what the class lacks. */
  runHooks(access: Call, outcome: Outcome): void {
    const { program, evaluator, members, lookup } = this.flow;
    const { unit, site } = access;
    const { missingMember, readsRunMissingMember, setMember, deleteMember, missingField } = unit.family.traits.methods;
    const usual = site.kind === "read" || site.kind === "write" ? missingField?.[site.kind] : undefined;
    const forField = usual && site.callee.op === "member" ? (site.callee.otherwise ?? usual) : undefined;
    const forWrite = site.deletes ? deleteMember : setMember;
    const hook = forField ?? (site.kind === "write" ? forWrite : readsRunMissingMember && missingMember);
    if (!hook || site.callee.op !== "member" || !program.mentions.exists(Topic.MethodDeclared, hook, unit)) return;
    const { of, name } = site.callee;
    const receivers = this.callers.expand(evaluator.valuesOf(of, unit), MAX_IMPLICIT_CALLER_HOPS);
    for (const receiver of receivers) {
      if (receiver.kind !== Kind.Instance || receiver.entity!.unit.isLibrary) continue;
      const methods = members.methods(receiver, hook);
      if (methods.length === 0 || (forField && members.has(receiver, name))) continue;
      if (hook === missingMember && (members.has(receiver, name) || lookup.find(receiver.entity!, name).isStored))
        continue;
      // The code is written for the receivers that have the member, and for proxies of those.
      const isProxy = methods.some(({ entity }) => entity!.declaration.forwardsTo);
      if (
        hook === missingMember &&
        readsRunMissingMember &&
        !isProxy &&
        receivers.some((each) => members.has(each, name))
      )
        continue;
      // Something that is not seen may have given the instance the member.
      outcome.mayBeUnknown = true;
      for (const method of methods) this.targets.function(method, access, outcome);
    }
  }

  /** Reads are many, so only the name of an accessor is followed as far as a call. */
  private hopsFor(name: string, unit: Unit): number {
    const methods = unit.family.traits.followsAccessors
      ? this.flow.program.entitiesMentioning(Topic.MethodDeclared, name, unit)
      : [];
    return methods.some(({ declaration }) => declaration.accessor) ? MAX_CALLER_HOPS : MAX_IMPLICIT_CALLER_HOPS;
  }

  private free(name: string, user: Entity, access: Call, outcome: Outcome): Entity[] {
    const { freeNames, names } = this.flow;
    const [implied, referred]: [Value[], Referent[]] = [[], []];
    const mayBeOutside = freeNames.implicit.having(name, user, undefined, implied);
    for (const each of implied) this.member(each, name, access, outcome, referred);
    if (!mayBeOutside) return symbolsAmong(names.behind(referred));
    const visible = freeNames.find(name, user);
    const receiver = freeNames.receiverOf(visible, user);
    if (receiver) this.member(receiver, name, access, outcome, referred);
    else referred.push(...meantBy(undefined, visible.referents));
    return symbolsAmong(names.behind(referred));
  }

  private member(receiver: Value, name: string, access: Call, outcome: Outcome, referred: Referent[]): void {
    const { modules, program, lookup, types, members } = this.flow;
    const { kind, entity } = receiver;
    const added = access.unit.family.traits.extendsAnyType
      ? this.flow.addedMembers.find(receiver, name, access.unit)
      : [];
    for (const member of added) this.use(member, valueFor(member.parent!, Kind.Instance), access, outcome, referred);
    if (added.length > 0 && receiver.key !== undefined) return;
    if (kind === Kind.Module) referred.push(...modules.member(receiver, name));
    else if (kind === Kind.Namespace) referred.push(...program.membersNamed(entity!, name));
    else if (kind === Kind.TypeVariable) {
      for (const bound of types.declaredFor(entity!)) this.member(bound, name, access, outcome, referred);
    } else if (kind === Kind.Instance || kind === Kind.Class || kind === Kind.Super) {
      const declared =
        kind === Kind.Super
          ? lookup.afterClass(entity!, name)
          : members.suiting(receiver, meantBy(impliedCall(access.site.callee), lookup.find(entity!, name).declared));
      for (const member of declared) this.use(member, receiver, access, outcome, referred);
      if (!isOpen(receiver) || declared.some(isFunction)) return;
      // A subclass may turn a plain attribute into a property.
      const accessors = lookup
        .overrides(entity!, name)
        .filter((each) => each.declaration.accessor && this.targets.canReach(each, receiver, access));
      if (accessors.length > 0) outcome.mayBeUnknown = true;
      for (const member of accessors)
        this.use(member, valueFor(this.flow.hierarchy.wholeOf(member.parent!), kind), access, outcome, referred);
    } else if (kind === Kind.Unknown) outcome.noteUnknown(reasonFor(receiver));
    else outcome.mayBeUnknown = true;
  }

  private use(member: Entity, receiver: Value, access: Call, outcome: Outcome, referred: Referent[]): void {
    const { evaluator, members } = this.flow;
    const { accessor, kind, field } = member.declaration;
    const role = access.site.kind !== "write" ? "get" : access.site.deletes ? "delete" : "set";
    const { methods, explicitReceiver } = member.unit.family.traits;
    if (accessor && !(receiver.kind === Kind.Class && explicitReceiver)) {
      if (accessor !== role) return;
      this.targets.function(valueFor(member, Kind.Function).wrapping(receiver), access, outcome);
      return this.descriptorMadeOf(member, methods[DESCRIPTOR_METHODS[role]], outcome);
    }
    add(referred, member);
    const descriptor = methods[DESCRIPTOR_METHODS[role]];
    if (!descriptor || kind !== "variable" || field || member.unit.isLibrary) return;
    for (const value of evaluator.held(member)) {
      if (value.kind !== Kind.Instance) continue;
      if (isAccessorPair(value) && value.inner && value.key === role && receiver.kind !== Kind.Class)
        this.targets.collect([value.inner], access, outcome);
      for (const method of members.methods(value, descriptor)) this.targets.function(method, access, outcome);
    }
  }

  /** A class of the project's that decorates an accessor stands between it and its users. */
  private descriptorMadeOf(accessor: Entity, method: string | undefined, outcome: Outcome): void {
    const { evaluator, lookup, program } = this.flow;
    if (!method || !program.mentions.exists(Topic.MethodDeclared, method, accessor.unit)) return;
    program.readShape(accessor);
    for (const decorator of accessor.declaration.annotations ?? [])
      for (const { kind, entity } of evaluator.valuesOf(decorator, accessor.unit))
        if (kind === Kind.Class) addAll(outcome.companions, symbolsAmong(lookup.find(entity!, method).declared));
  }
}

export function symbolsAmong(referents: readonly Referent[]): Entity[] {
  return referents.filter(
    (each): each is Entity => each instanceof Entity && each.declaration.symbol !== undefined && !each.unit.isLibrary,
  );
}
