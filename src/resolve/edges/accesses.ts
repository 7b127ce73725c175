import type { Callers } from "../flow/callers";
import type { Flow } from "../flow/flow";
import { add, isOpen, Kind, type Value, valueFor } from "../flow/values";
import { Topic } from "../incremental/keys";
import { MAX_IMPLICIT_CALLER_HOPS } from "../limits";
import type { Referent } from "../program/modules";
import { impliedCall, isFunction, meantBy } from "../program/signatures";
import { type Call, Entity } from "../program/unit";
import { type Outcome, reasonFor } from "./outcome";
import type { Targets } from "./targets";
import type { UnknownReceivers } from "./unknown-receivers";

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
    const receivers = this.callers.expand(
      evaluator.valuesOf(callee.of, unit),
      mayBeAccessor ? MAX_IMPLICIT_CALLER_HOPS : 0,
    );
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
    const { missingMember, readsRunMissingMember, setMember, missingField } = unit.family.traits.methods;
    const usual = site.kind === "read" || site.kind === "write" ? missingField?.[site.kind] : undefined;
    const forField = usual && site.callee.op === "member" ? (site.callee.otherwise ?? usual) : undefined;
    const hook = forField ?? (site.kind === "write" ? setMember : readsRunMissingMember && missingMember);
    if (!hook || site.callee.op !== "member" || !program.mentions.exists(Topic.MethodDeclared, hook, unit)) return;
    const { of, name } = site.callee;
    for (const receiver of this.callers.expand(evaluator.valuesOf(of, unit), MAX_IMPLICIT_CALLER_HOPS)) {
      if (receiver.kind !== Kind.Instance || receiver.entity!.unit.isLibrary) continue;
      const methods = members.methods(receiver, hook);
      if (methods.length === 0 || (forField && members.has(receiver, name))) continue;
      if (hook === missingMember && (members.has(receiver, name) || lookup.find(receiver.entity!, name).isStored))
        continue;
      // Something that is not seen may have given the instance the member.
      outcome.mayBeUnknown = true;
      for (const method of methods) this.targets.function(method, access, outcome);
    }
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
    const isWrite = access.site.kind === "write";
    const { methods, explicitReceiver } = member.unit.family.traits;
    if (accessor && !(receiver.kind === Kind.Class && explicitReceiver)) {
      const runs = accessor === (isWrite ? "set" : "get");
      if (runs) this.targets.function(valueFor(member, Kind.Function).wrapping(receiver), access, outcome);
      return;
    }
    add(referred, member);
    const descriptor = isWrite ? methods.descriptorSet : methods.descriptorGet;
    if (!descriptor || kind !== "variable" || field || member.unit.isLibrary) return;
    for (const value of evaluator.held(member)) {
      if (value.kind !== Kind.Instance) continue;
      for (const method of members.methods(value, descriptor)) this.targets.function(method, access, outcome);
    }
  }
}

export function symbolsAmong(referents: readonly Referent[]): Entity[] {
  return referents.filter(
    (each): each is Entity => each instanceof Entity && each.declaration.symbol !== undefined && !each.unit.isLibrary,
  );
}
