import type { Expr, Site } from "../../model/facts";
import { namedKey, textKey, Topic } from "../incremental/keys";
import { MAX_OVERRIDES_FOLLOWED } from "../limits";
import { isFunction, meantBy, replaces } from "../program/signatures";
import type { Entity } from "../program/unit";
import type { Flow } from "./flow";
import { NamedCells } from "./solver";
import { isVague } from "./types";
import {
  add,
  addAll,
  AFFIX_STEP,
  ANY_NAME,
  marked,
  EXTERNAL,
  isAccessorPair,
  isOpen,
  Kind,
  LIMITED,
  MEMBER_STEP,
  METHOD_STEP,
  Mode,
  PLAIN,
  PLAIN_EXTERNAL,
  UNKNOWN,
  type Value,
  valueFor,
  type Values,
} from "./values";

/** Evaluates `value.name`. */
export class Members {
  private readonly storedCells = new NamedCells<Entity>();

  constructor(private readonly flow: Flow) {}

  /** @param site the call, where the member is called */
  get(owner: Value, name: string, out: Value[], site?: Site): void {
    const { evaluator, modules, program, types, lookup, hierarchy } = this.flow;
    switch (owner.kind) {
      case Kind.Unknown:
        return add(out, owner);
      case Kind.External:
        return add(out, owner.slot === PLAIN ? PLAIN_EXTERNAL : EXTERNAL);
      case Kind.Argument:
        return add(
          out,
          owner.after(
            (site?.kind === "call" && owner.entity!.unit.family.traits.separateFields ? METHOD_STEP : MEMBER_STEP) +
              name,
          ),
        );
      case Kind.Module: {
        const found = modules.member(owner, name);
        // What stands in for the module is a value beside it, and answers for itself.
        if (found.length > 0 || modules.standInsFor(owner).length === 0) evaluator.referents(meantBy(site, found), out);
        return;
      }
      case Kind.Namespace: {
        const found = program.membersNamed(owner.entity!, name);
        return found.length === 0 && owner.entity!.unit.isLibrary
          ? add(out, EXTERNAL)
          : evaluator.referents(meantBy(site, found), out);
      }
      case Kind.Class:
      case Kind.Instance:
        return this.ofObject(owner, name, site, out);
      case Kind.Super: {
        const found = this.besideOwn(owner.entity!, name, lookup.afterClass(owner.entity!, name));
        for (const member of meantBy(site, found)) this.declared(member, owner, out);
        if (lookup.inherited(owner.entity!, name).length > 0) return;
        const { beyond } = hierarchy.lineage(owner.entity!);
        return addAll(out, beyond.length > 0 ? beyond : [EXTERNAL]);
      }
      case Kind.TypeVariable:
        for (const bound of types.declaredFor(owner.entity!))
          if (bound.kind !== Kind.ClassOf) this.get(bound, name, out, site);
        return;
      case Kind.ClassOf:
        for (const bound of owner.inner!.entity ? types.declaredFor(owner.inner!.entity) : [UNKNOWN])
          this.get(types.classOf(bound), name, out, site);
        return;
      case Kind.Function:
        if (!owner.entity!.unit.isLibrary) addAll(out, this.stored(owner.entity!, name));
        return;
      case Kind.Signature:
        return;
    }
  }

  /** Whether the value is an instance or a class that is known to have the member. */
  has(owner: Value, name: string): boolean {
    if (owner.kind !== Kind.Instance && owner.kind !== Kind.Class) return false;
    const { declared, fields } = this.flow.lookup.find(owner.entity!, name);
    return (
      declared.length + fields.length > 0 ||
      (isOpen(owner) && this.flow.lookup.overrides(owner.entity!, name).length > 0)
    );
  }

  startingWith(owner: Value, prefix: string, out: Value[], suffix = ""): void {
    const { hierarchy, modules, program } = this.flow;
    if (owner.kind === Kind.Argument && prefix)
      return add(out, owner.after(`${AFFIX_STEP}${prefix}${AFFIX_STEP}${suffix}`));
    const type = owner.kind === Kind.Instance || owner.kind === Kind.Class ? owner.entity : undefined;
    const scopes = type
      ? [...hierarchy.lineage(type).bodies.flat(), ...(isOpen(owner) ? hierarchy.family(type).bodies : [])]
      : owner.kind === Kind.Namespace
        ? [owner.entity!]
        : modules.unitsOf(owner).map((unit) => unit.module);
    add(out, owner.kind === Kind.External ? EXTERNAL : UNKNOWN);
    const names = new Set(scopes.flatMap((scope) => program.memberNames(scope)));
    for (const name of names) if (name.startsWith(prefix) && name.endsWith(suffix)) this.get(owner, name, out);
  }

  /** The methods that nothing calls by name, and that are therefore there for a computed name to find. */
  uncalled(owner: Value, out: Value[]): void {
    const { hierarchy, program } = this.flow;
    add(out, UNKNOWN);
    if (owner.kind !== Kind.Instance || owner.entity!.unit.isLibrary) return;
    const type = owner.entity!;
    const { privatePrefix } = type.unit.family.traits;
    const isCalled = (name: string): boolean =>
      program.mentions.exists(Topic.Called, name, type.unit) ||
      program.mentions.exists(Topic.CalledBare, name, type.unit);
    const scopes = [...hierarchy.lineage(type).bodies.flat(), ...(isOpen(owner) ? hierarchy.family(type).bodies : [])];
    // What data members hold would draw much of the project into every such call.
    const mayBeMethod = (member: Entity): boolean => {
      const { kind, field, accessor, values } = member.declaration;
      if (kind !== "variable" || field) return kind === "function" && !accessor;
      program.readBody(member);
      return values?.some(({ op }) => op === "ref" || op === "member") === true;
    };
    const namesIn = (scope: Entity): string[] =>
      scope.unit.isLibrary
        ? []
        : program.memberNames(scope).filter((name) => scope.members!.get(name)!.some(mayBeMethod));
    for (const name of new Set(scopes.flatMap(namesIn))) {
      if (privatePrefix && name.startsWith(privatePrefix)) continue;
      if (isCalled(name)) continue;
      const found: Value[] = [];
      this.get(owner, name, found);
      for (const { kind, entity, inner } of found)
        if (kind === Kind.Function && inner && !entity!.declaration.receiver)
          add(out, marked(valueFor(entity!, kind).wrapping(owner), ANY_NAME));
    }
  }

  /** The methods of that name, bound to the instance. Syntax looks for its methods on the class alone. */
  methods(instance: Value, name: string): Value[] {
    const { lookup } = this.flow;
    const { declared } = lookup.find(instance.entity!, name);
    const found = declared.length === 0 && isOpen(instance) ? lookup.overrides(instance.entity!, name) : declared;
    return found.filter(isFunction).map((method) => valueFor(method, Kind.Function).wrapping(instance));
  }

  /** What syntax calls on the value: the method `name`, or else `otherwise`. Syntax works without either. */
  special(receiver: Value, name: string, otherwise: string | undefined, out: Value[]): void {
    if (receiver.kind === Kind.Class || receiver.kind === Kind.ClassOf) return this.specialOfClass(receiver, name, out);
    if (receiver.kind !== Kind.Instance) return this.get(receiver, name, out);
    if (receiver.mode === Mode.Added) return;
    if (receiver.entity!.unit.isLibrary) return add(out, EXTERNAL);
    const { declared, beyond } = this.flow.lookup.find(receiver.entity!, name);
    if (declared.length > 0 && !declared.some(isFunction)) return this.get(receiver, name, out);
    const methods = this.methods(receiver, name);
    // An outside ancestor may have the method itself.
    if (beyond.length === 0) otherwise ??= receiver.entity!.unit.family.traits.standInMethods?.[name];
    if (declared.length === 0 && otherwise) this.special(receiver, otherwise, undefined, out);
    else if (declared.length === 0) add(out, EXTERNAL);
    addAll(out, methods);
  }

  /** A class hands out its instances' methods, but `repr(Money)` or `Table[Row]` runs none of them. */
  private specialOfClass(type: Value, name: string, out: Value[]): void {
    const found: Value[] = [];
    this.get(type, name, found);
    for (const value of found) {
      const method = value.kind === Kind.Function ? value.entity! : undefined;
      add(out, method?.unit.family.traits.hasMetaclasses && !method.declaration.receiver ? EXTERNAL : value);
    }
  }

  /** Where a static member and an instance member share a name, the one that suits the receiver. */
  suiting(receiver: Value, declared: readonly Entity[]): readonly Entity[] {
    // Static and instance methods overload each other.
    if (declared.length < 2 || declared[0]!.unit.family.traits.overloading) return declared;
    const suited = declared.filter(
      (each) => (each.declaration.receiver !== undefined) === (receiver.kind === Kind.Class),
    );
    return suited.length > 0 ? suited : declared;
  }

  /** Of the inherited methods, those that the class's own of that name replace. */
  private besideOwn(type: Entity, name: string, inherited: readonly Entity[]): readonly Entity[] {
    if (inherited.length < 2 || !type.unit.family.traits.separateStatics) return inherited;
    const { lookup, hierarchy } = this.flow;
    const own = lookup.find(type, name).declared.filter(({ parent }) => hierarchy.wholeOf(parent!) === type);
    return inherited.filter((each) => own.length === 0 || own.some((method) => replaces(method, each)));
  }

  /**
   * Whether it is an instance's method that a class is asked for. A bare name in a class may be in a block that runs on
   * an instance, and an outside base may pass the call on to one, as a mailer does, unless every class has that name.
   */
  private isForInstancesOnly(member: Entity, { kind, entity }: Value, site: Site | undefined): boolean {
    const { family } = member.unit;
    if (kind !== Kind.Class || !family.traits.separateStatics || site?.callee.op !== "member" || site.callee.fallback)
      return false;
    const { name, receiver } = member.declaration;
    if (!isFunction(member) || receiver || member.parent!.declaration.isMixin) return false;
    return this.flow.hierarchy.lineage(entity!).beyond.length === 0 || this.flow.program.libraryNames(family).has(name);
  }

  private ofObject(receiver: Value, name: string, site: Site | undefined, out: Value[]): void {
    const { lookup, types, calls } = this.flow;
    const type = receiver.entity!;
    const found = lookup.find(type, name);
    const isOffered = (member: Entity): boolean => !this.isForInstancesOnly(member, receiver, site);
    const declared = this.suiting(receiver, meantBy(site, found.declared)).filter(isOffered);
    const isMethod = declared.some(isFunction);
    const own = isMethod || receiver.kind === Kind.Class ? declared : [...declared, ...found.fields];

    const typed = isMethod
      ? undefined
      : own.find(({ declaration }) => declaration.kind === "variable" && declaration.type);
    if (typed) {
      this.declared(typed, receiver, out);
      if (!types.declaredFor(typed).some((value) => isVague(value))) return;
    }
    for (const member of own) if (member !== typed) this.declared(member, receiver, out);

    // The overrides of a method are left for the call to find.
    const isSettled = own.length > 0 && type.unit.family.traits.separateFields;
    const overrides =
      isOpen(receiver) && !isSettled
        ? lookup.overrides(type, name).filter((each) => (!isMethod || !isFunction(each)) && isOffered(each))
        : [];
    if (overrides.length > MAX_OVERRIDES_FOLLOWED && !overrides.every(isFunction)) add(out, LIMITED);
    else for (const member of meantBy(site, overrides)) this.declared(member, this.narrowedTo(member, receiver), out);

    if (isMethod) return;
    if (found.isStored) addAll(out, this.stored(type, name));
    const mayBeSummarised = found.beyond.length > 0 && (own.length === 0 || receiver.kind === Kind.Class);
    if (mayBeSummarised && this.flow.summaries.member(receiver, name, own.length > 0, out)) return;
    if (own.length > 0 || receiver.mode === Mode.Added) return;
    if (mayBeSummarised) this.flow.declaredTypes.member(receiver, name, out);
    const isSubclasses = overrides.length > 0 && type.unit.family.traits.weighsTargets;
    const fallbacks =
      receiver.kind === Kind.Instance && !isSubclasses
        ? this.methods(receiver, type.unit.family.traits.methods.missingMember)
        : [];
    for (const fallback of fallbacks) {
      calls.result(fallback, undefined, out);
      this.forwarded(fallback.entity!, name, site, out);
    }
    if (fallbacks.length === 0) addAll(out, found.beyond.length > 0 || overrides.length > 0 ? found.beyond : [UNKNOWN]);
  }

  /** The member of what a proxy wraps. A proxy of a proxy is not followed, since it may wrap itself. */
  private forwarded(
    { declaration: { forwardsTo }, unit }: Entity,
    name: string,
    site: Site | undefined,
    out: Value[],
  ): void {
    for (const wrapped of forwardsTo ? this.flow.evaluator.valuesOf(forwardsTo, unit) : []) {
      const { kind, entity } = wrapped;
      const isDeclared = kind === Kind.Instance && this.flow.lookup.find(entity!, name).declared.length > 0;
      if (isDeclared || kind === Kind.Argument) this.get(wrapped, name, out, site);
    }
  }

  /** The receiver, given that it has this member of a subclass. */
  private narrowedTo(member: Entity, receiver: Value): Value {
    return valueFor(this.flow.hierarchy.wholeOf(member.parent!), receiver.kind, Mode.Exact);
  }

  declared(member: Entity, receiver: Value, out: Value[]): void {
    const { evaluator, calls, generics } = this.flow;
    const { kind, accessor, field } = member.declaration;
    if (kind === "function") {
      const method = valueFor(member, Kind.Function).wrapping(receiver);
      if (!accessor) add(out, method);
      else if (accessor === "get") calls.result(method, undefined, out);
      return;
    }
    const values: Value[] = [];
    evaluator.referent(member, values);
    const isClassAttribute = !field && member.parent!.declaration.kind === "class";
    const { descriptorGet } = member.unit.family.traits.methods;
    for (const value of values) {
      // What runs is said by the value that the type stands beside.
      if (value.kind === Kind.Signature && receiver.mode === Mode.Added) continue;
      if (isClassAttribute && receiver.kind !== Kind.Class && isAccessorPair(value)) {
        if (value.key === "get" && value.inner) calls.result(value.inner, undefined, out);
        continue;
      }
      const getters =
        isClassAttribute && descriptorGet && value.kind === Kind.Instance ? this.methods(value, descriptorGet) : [];
      for (const getter of getters) calls.result(getter, undefined, out);
      if (getters.length > 0) continue;
      const isMethodAlias =
        isClassAttribute && value.kind === Kind.Function && !value.inner && value.entity!.parent === member.parent;
      if (isMethodAlias) add(out, value.wrapping(receiver));
      else generics.substitute(value, { receiver, owner: member.parent }, out);
    }
  }

  /** Whether the class itself uses a member that no other declares, so that a store into an untyped parameter means it. */
  private isOnlyUserOf(type: Entity, name: string): boolean {
    const { program } = this.flow;
    const { unit, index, declaration } = type;
    if (declaration.kind !== "class") return false;
    if (
      program
        .entitiesMentioning(Topic.Declared, name, unit)
        .some(({ parent }) => parent !== type && parent?.declaration.kind === "class")
    )
      return false;
    program.tracker.read(textKey(Topic.Text, unit.path));
    const isOwn = (expr: Expr): boolean =>
      expr.op === "member" &&
      ((expr.name === name && expr.of.op === "self" && expr.of.class === index) || isOwn(expr.of));
    return unit.facts.sites.some(({ callee }) => isOwn(callee));
  }

  /** What code outside the class, object or function assigns to its member. */
  stored(owner: Entity, name: string): Values {
    const { program, solver, gates } = this.flow;
    if (program.mentions.isTooCommon(Topic.Stored, name, owner.unit)) return [LIMITED];
    if (!program.mentions.exists(Topic.Stored, name, owner.unit)) return [];
    return this.storedCells.readOrCreate(solver, owner, name, () => {
      const question = { topic: Topic.Attribute, entity: owner, detail: name };
      return gates.cell(solver, namedKey(Topic.Attribute, owner.key, name), question, (out) =>
        this.findStored(owner, name, out),
      );
    });
  }

  private findStored(owner: Entity, name: string, out: Value[]): void {
    const { program, evaluator, hierarchy } = this.flow;
    const isRelated = ({ kind, entity }: Value): boolean =>
      kind === Kind.Instance || kind === Kind.Class
        ? hierarchy.lineage(owner).classes.includes(entity!) && !entity!.unit.isLibrary
        : kind === Kind.Function && entity === owner;
    for (const unit of program.unitsMentioning(Topic.Stored, name, owner.unit) ?? []) {
      for (const index of unit.mentioning(Topic.Stored, name)) {
        const store = unit.facts.stores[index]!;
        const receivers = evaluator.valuesOf(store.of, unit);
        const isLikely = receivers.some(({ kind }) => kind === Kind.Argument) && this.isOnlyUserOf(owner, name);
        if (isLikely) add(out, UNKNOWN);
        else if (!receivers.some(isRelated)) continue;
        // The storing method's receiver is not the receiver of whoever reads the member.
        for (const value of evaluator.valuesOf(store.value, unit)) {
          add(out, value.mode === Mode.Self ? valueFor(value.entity!, value.kind, Mode.Open) : value);
        }
      }
    }
  }
}
