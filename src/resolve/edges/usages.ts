/** Finds every place in a file that names a member: reads, writes and calls, the keys of records, and keywords. */
import { appendTo } from "../../model/collections";
import type { Site, Slot, WrittenRecord } from "../../model/facts";
import { symbolId } from "../../model/graph";
import type { MemberUses, Miss, MissDoubt, Usage } from "../../model/usages";
import type { Callers } from "../flow/callers";
import type { Flow } from "../flow/flow";
import { Kind, valueFor } from "../flow/values";
import { Topic } from "../incremental/keys";
import { MAX_MEMBER_CALLER_HOPS } from "../limits";
import { isFunction } from "../program/signatures";
import { type Entity, isType, type Unit } from "../program/unit";
import { placeKey } from "./edge-list";
import { Expectations } from "./expectations";
import { MemberSearch } from "./member-search";

type Place = Omit<Usage, "to" | "evidence">;

/** The id of a member that is a symbol or a field. */
export function idOfMember(entity: Entity): string | undefined {
  const { declaration, unit } = entity;
  const name = unit.isLibrary ? undefined : (declaration.symbol ?? declaration.member)?.qualifiedName;
  return name === undefined ? undefined : (entity.knownId ??= symbolId(unit.path, name));
}

export class UsageFinder {
  private readonly expectations: Expectations;
  private uses: MemberUses = { usages: [], misses: [] };
  private readonly unreferable = new Set<string>();

  constructor(
    private readonly flow: Flow,
    private readonly callers: Callers,
  ) {
    this.expectations = new Expectations(flow, callers);
  }

  usesIn(unit: Unit): MemberUses {
    this.uses = { usages: [], misses: [] };
    this.unreferable.clear();
    for (const site of unit.facts.sites) {
      if (site.kind === "implicit" || site.kind === "annotation") continue;
      if (site.callee.op === "member") this.member(site, site.callee, unit);
      if (site.args?.some(({ at }) => at)) this.keywords(site, unit);
    }
    for (const record of unit.facts.records ?? []) this.record(record, unit);
    for (const entity of unit.entities) this.definition(entity);
    return this.uses;
  }

  /** Whether what the last file's usage means takes a `references` edge. A field takes none, and an accessor is called. */
  isReferable(id: string): boolean {
    return !this.unreferable.has(id);
  }

  private member(site: Site, { of, name }: Site["callee"] & { op: "member" }, unit: Unit): void {
    const { evaluator, program } = this.flow;
    if (of.op === "module") return;
    let receivers = this.expectations.settle(evaluator.valuesOf(of, unit));
    const kind = site.kind === "read" || site.kind === "write" ? site.kind : "call";
    const isAsked = kind !== "call" && receivers.some((each) => each.kind === Kind.Argument);
    if (isAsked && program.mentions.exists(Topic.Declared, name, unit))
      receivers = this.callers.expand(receivers, MAX_MEMBER_CALLER_HOPS);
    if (!receivers.some(({ entity, kind: each }) => entity && each !== Kind.Argument && !entity.unit.isLibrary)) return;
    const search = this.search(name).in(receivers);
    const place: Place = { kind, from: holderOf(site, unit), line: site.line, column: site.column };
    this.note(search, name, place);
    const base = search.isModel && !search.isProvided ? this.flow.summaries.knownBase(search.lacking[0]!) : undefined;
    const behind = base?.fieldBehind?.(name);
    if (behind) this.miss(search, behind, place);
  }

  /** `Boat(berth=3)` names a field, whether or not a constructor is written. */
  private keywords(site: Site, unit: Unit): void {
    const { evaluator, calls, summaries } = this.flow;
    for (const callee of evaluator.valuesOf(site.callee, unit, site)) {
      if (callee.kind !== Kind.Class || callee.entity!.unit.isLibrary) continue;
      const made = [valueFor(callee.entity!, Kind.Instance)];
      const base = calls.functionsOf(callee).length === 0 ? summaries.knownBase(callee.entity!) : undefined;
      for (const { name, at } of site.args!) {
        if (!name || !at) continue;
        const search = this.search(name).in(made);
        const place: Place = { kind: "keyword", from: holderOf(site, unit), ...at };
        this.use(search, place);
        if (!base?.isModel) continue;
        for (const each of [name, base.fieldBehind?.(name)])
          if (each) this.miss(search, each, place, base.refusesKeywords ? undefined : "unchecked");
      }
    }
  }

  private record(record: WrittenRecord, unit: Unit): void {
    const { slot, keys, kind, isLoose } = record;
    const wanted = this.expectations.at(slot, unit);
    if (!wanted.some(({ entity }) => entity && !entity.unit.isLibrary)) return;
    const from = holderOf(record, unit);
    for (const { name, line, column } of keys) {
      const search = this.search(name).in(wanted);
      this.note(search, name, { kind, from, line, column }, isLoose || isInferred(slot) ? "unchecked" : undefined);
    }
  }

  /** A member that is declared once more: in another branch, or for a supertype that has it. */
  private definition(entity: Entity): void {
    const { declaration, parent, unit } = entity;
    const { member, symbol, name, field } = declaration;
    const written = member ?? (symbol?.kind === "module" ? undefined : symbol);
    if (!written || field) return;
    const { line, column } = written;
    const note = (to: string | undefined): void => {
      const from = (member ? unit.entities[member.within]! : entity).symbolId;
      if (to) this.uses.usages.push({ kind: "definition", from, to, line, column, evidence: "exact" });
    };
    if (declaration.kind === "class" && unit.family.traits.implementsSilently) this.implementer(entity);
    if (member?.repeats) note(idOfMember(entity));
    const { supertypes, kind } = parent!.declaration;
    if (!supertypes || kind === "object" || !isType(parent!)) return;
    for (const inherited of this.flow.lookup.inherited(parent!, name))
      if (member || inherited.declaration.member) note(idOfMember(inherited));
  }

  /** Nothing declares that the type implements an interface, so its name stands as a definition of that one. */
  private implementer(type: Entity): void {
    const { hierarchy, program } = this.flow;
    const bodies = hierarchy.lineage(type).bodies.flat();
    const names = new Set(bodies.flatMap((body) => (body.unit.isLibrary ? [] : program.memberNames(body))));
    const { line, column } = type.declaration.symbol!;
    const fitting = [...names]
      .flatMap((name) => program.entitiesMentioning(Topic.Declared, name, type.unit))
      .flatMap(({ parent }) => (parent?.declaration.structural && parent.declaration.symbol ? parent : []));
    for (const each of new Set(fitting))
      if (hierarchy.descendants(each).includes(type))
        this.uses.usages.push({
          kind: "definition",
          from: type.symbolId,
          to: each.symbolId,
          line,
          column,
          evidence: "exact",
        });
  }

  private note(search: MemberSearch, name: string, place: Place, doubt?: MissDoubt): void {
    this.use(search, place);
    this.miss(search, name, place, doubt);
  }

  private use({ found, below, doubt }: MemberSearch, place: Place): void {
    const { kind, from, line, column } = place;
    const { usages } = this.uses;
    const meant: string[] = [];
    for (const member of below.length > 0 ? [...found, ...below] : found) {
      // The calls of a method are edges already.
      if (kind === "call" && member.declaration.symbol && isFunction(member)) continue;
      const to = idOfMember(member);
      if (!to || meant.includes(to)) continue;
      meant.push(to);
      if (!member.declaration.symbol || member.declaration.accessor) this.unreferable.add(to);
      const evidence = doubt === "unsettled" || !found.includes(member) ? "possible" : "exact";
      usages.push({ kind, from, line, column, to, evidence });
    }
  }

  private miss(search: MemberSearch, name: string, place: Place, doubt?: MissDoubt): void {
    if (search.isProvided || search.lacking.length === 0) return;
    const owners = [...new Set(search.lacking.map(({ symbolId }) => symbolId))].sort();
    const miss: Miss = { ...place, name, owners, doubt: search.doubt ?? doubt, isModel: search.isModel || undefined };
    this.uses.misses.push(miss);
  }

  private search(name: string): MemberSearch {
    return new MemberSearch(this.flow, this.expectations, name);
  }
}

/** A rule may come to one place in several ways. */
export function withoutRepeats({ usages, misses }: MemberUses): MemberUses {
  return {
    usages: onceEach(usages, (a, b) => a.kind === b.kind && a.to === b.to),
    misses: onceEach(misses, (a, b) => a.name === b.name),
  };
}

/** Of those at one place that are the same, the last stands where the first did. */
function onceEach<T extends Place>(all: readonly T[], isSame: (a: T, b: T) => boolean): T[] {
  const kept: T[] = [];
  const byPlace = new Map<number, number[]>();
  for (const each of all) {
    const earlier = byPlace.get(placeKey(each))?.find((index) => isSame(kept[index]!, each));
    if (earlier === undefined) appendTo(byPlace, placeKey(each), kept.length);
    kept[earlier ?? kept.length] = each;
  }
  return kept;
}

function holderOf({ owner, definition }: Pick<Site, "owner" | "definition">, unit: Unit): string {
  return unit.entities[definition ?? owner]!.symbolId;
}

/** What a callback returns is compared with the wanted type as a whole, and may have more. */
function isInferred(slot: Slot): boolean {
  return "within" in slot && (("step" in slot && slot.step === "result") || isInferred(slot.within));
}
