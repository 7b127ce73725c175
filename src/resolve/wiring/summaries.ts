/**
 * Lets the flow ask what frameworks hand back. Which entry applies is settled by reading, which uses no value of the
 * flow, so the answer is fixed and the solver stays monotone.
 */
import type { Framework } from "../../frameworks/framework";
import { FRAMEWORKS } from "../../frameworks/registry";
import type { KnownBase, Outcome, Summary } from "../../frameworks/summary";
import { matches } from "../../frameworks/support/patterns";
import type { LanguageFamily } from "../../languages/language";
import { getOrCreate } from "../../model/collections";
import type { Expr, Site, TypeExpr } from "../../model/facts";
import type { Flow } from "../flow/flow";
import { entryOf } from "../flow/loose-lookup";
import { add, addAll, HOLLOW, Kind, Mode, type Value, valueFor } from "../flow/values";
import { keyOf, Topic } from "../incremental/keys";
import { Query } from "../incremental/tracker";
import { GIVE, GIVER } from "../program/framework-containers";
import type { Entity, Unit } from "../program/unit";
import { CallView, viewOfCall } from "./call-view";
import { ProjectFinder } from "./finder";
import { Reader } from "./reader";
import { isInUse, standInFor } from "./rule-book";
import { ANY_CALLEE, type Rule, RuleTable } from "./rule-table";
import { ValueView } from "./value-view";

type Entry<Part extends keyof Summary> = NonNullable<Summary[Part]>[keyof NonNullable<Summary[Part]>];
type Tables = {
  [Part in "results" | "values" | "members" | "types" | "parameters" | "bases"]: RuleTable<Entry<Part>>;
} & {
  gives: RuleTable<NonNullable<Framework["gives"]>[string]>;
  suppliers: Framework[];
};

/** Where an outcome is made into values. `receiver` is what a member was asked of. */
interface Setting {
  unit: Unit;
  receiver?: Value;
  subject?: ValueView;
}

export class Summaries {
  private readonly tables = new Map<LanguageFamily, Tables>();
  private readonly memberRules: Query<Entity, Rule<Entry<"members">>[]>;
  private readonly knownBases: Query<Entity, KnownBase | undefined>;

  constructor(private readonly flow: Flow) {
    this.knownBases = new Query(
      flow.program.tracker,
      ({ key }) => keyOf(Topic.KnownBase, key),
      (type) => this.findKnownBase(type),
    );
    this.memberRules = new Query(
      flow.program.tracker,
      ({ key }) => keyOf(Topic.Summarised, key),
      (type) => {
        const rules = this.inUse(this.tablesOf(type.unit).members.all, type.unit);
        const bases = rules.length > 0 ? this.readerFor(type.unit).members.outsideBases(type) : [];
        return rules.filter(({ pattern }) => bases.some((base) => matches(pattern, base)));
      },
    );
  }

  /** Each of these adds what a summary says to `out`, and returns whether one applied. */
  result(site: Site, unit: Unit, out: Value[]): boolean {
    const rules = site.kind === "implicit" ? undefined : this.candidates("results", site.callee, unit);
    if (!rules) return false;
    const reader = this.readerFor(unit);
    const call = new CallView(reader, { site, context: { unit, level: 0 } });
    const fitting = rules.filter(({ pattern }) => call.callee.is(pattern));
    return this.apply(
      fitting.map(({ apply }) => apply(call, new ProjectFinder(reader, unit))),
      { unit },
      out,
    );
  }

  value(expr: Expr, unit: Unit, out: Value[]): boolean {
    const rules = this.candidates("values", expr, unit);
    if (!rules) return false;
    const reader = this.readerFor(unit);
    const value = ValueView.written(reader, expr, { unit, level: 0 });
    const fitting = rules.filter(({ pattern }) => pattern.startsWith(ANY_CALLEE) || value.is(pattern));
    return this.apply(
      fitting.map(({ apply }) => apply(value, new ProjectFinder(reader, unit))),
      { unit },
      out,
    );
  }

  supplied(name: string, unit: Unit, out: Value[]): boolean {
    const rules = this.tablesOf(unit).suppliers.filter(
      (each) => each.summary!.supplied!.applies(name, unit.path) && isInUse(each, unit, this.flow.program),
    );
    if (rules.length === 0) return false;
    const reader = this.readerFor(unit);
    const module = new ValueView(reader, [{ is: "definition", entity: unit.module }]);
    const outcomes = rules.map(({ summary }) => summary!.supplied!.give(name, module, new ProjectFinder(reader, unit)));
    return this.apply(outcomes, { unit }, out);
  }

  member(receiver: Value, name: string, isBeside: boolean, out: Value[]): boolean {
    const { unit } = receiver.entity!;
    if (unit.isLibrary || this.tablesOf(unit).members.all.length === 0) return false;
    const rules = this.memberRules.get(receiver.entity!);
    if (rules.length === 0) return false;
    const reader = this.readerFor(unit);
    const subject = new ValueView(reader, [{ is: "definition", entity: receiver.entity! }]);
    const outcomes = rules.map(({ apply }) => apply(subject, name, new ProjectFinder(reader, unit)));
    return this.apply(isBeside ? outcomes.map(asAddition) : outcomes, { unit, receiver, subject }, out);
  }

  type({ name, args }: TypeExpr & { is: "named" }, unit: Unit, out: Value[]): boolean {
    const rules = args?.[0] && this.candidates("types", name, unit);
    const named = rules && ValueView.written(this.readerFor(unit), name, { unit, level: 0 });
    const container = rules?.find(({ pattern }) => named!.is(pattern))?.apply;
    if (container === undefined) return false;
    const items = this.flow.types.valuesOf(args![0]!, unit);
    addAll(out, container === "" ? items : this.holding(container, items, unit, Mode.Exact));
    return true;
  }

  parameter(site: Site, position: number, unit: Unit, out: Value[]): boolean {
    const rules = this.candidates("parameters", site.callee, unit);
    if (!rules) return false;
    const reader = this.readerFor(unit);
    const call = new CallView(reader, { site, context: { unit, level: 0 } });
    const fitting = rules.filter(({ pattern }) => call.callee.is(pattern));
    const outcomes = fitting.map(({ apply }) => apply(call, new ProjectFinder(reader, unit))[position]);
    return this.apply(outcomes, { unit }, out);
  }

  /** What a class has from outside the project, where all of that is known. */
  knownBase(type: Entity): KnownBase | undefined {
    return type.declaration.kind === "class" ? this.knownBases.get(type) : undefined;
  }

  private findKnownBase(type: Entity): KnownBase | undefined {
    const table = this.tablesOf(type.unit).bases;
    const { beyond } = this.flow.hierarchy.lineage(type);
    if (table.all.length === 0 || beyond.some(({ kind }) => kind === Kind.Unknown)) return undefined;
    const paths = this.readerFor(type.unit).members.outsideBases(type);
    const bases = paths.flatMap((path) => table.firstFitting(path)?.apply ?? []);
    if (bases.length === 0 || bases.length < paths.length) return undefined;
    return { ...bases[0], has: (name) => bases.some((base) => base.has(name)) };
  }

  /** Whether an entry applies must not rest on the values that it gives, which may still grow. */
  private apply(outcomes: Outcome[], setting: Setting, out: Value[]): boolean {
    addAll(out, this.valuesOf(outcomes, setting));
    return isTelling(outcomes);
  }

  private valuesOf(outcome: Outcome, setting: Setting): Value[] {
    const { calls, containers, members } = this.flow;
    const { unit } = setting;
    if (outcome === undefined) return [];
    if (Array.isArray(outcome)) return outcome.flatMap((each) => this.valuesOf(each, setting));
    if ("container" in outcome)
      return this.holding(outcome.container, this.valuesOf(outcome.of, setting), unit, Mode.Exact);
    if ("alsoHolding" in outcome)
      return this.holding(outcome.alsoHolding, this.valuesOf(outcome.of, setting), unit, Mode.Added);
    if ("typeArgument" in outcome) {
      const { site, context } = outcome.to as CallView;
      const type = site.typeArgs?.[outcome.typeArgument];
      return type ? this.flow.types.valuesOf(type, context.unit) : [];
    }
    if ("takes" in outcome) {
      const parameters = outcome.takes.map((each) => this.valuesOf(each, setting));
      return this.flow.types.signatureOf(parameters, this.valuesOf(outcome.gives, setting));
    }
    if ("tuple" in outcome) {
      const tuple = containers.libraryInstance(unit.family.traits.classes.tuple, unit, Mode.Exact)!;
      const items = outcome.tuple.flatMap((each, key) =>
        this.valuesOf(each, setting).map((item) => tuple.withSlot(0, key).wrapping(item)),
      );
      return [tuple.withSlot(HOLLOW), ...items];
    }
    const out: Value[] = [];
    if ("resultOf" in outcome)
      for (const each of this.valuesOf(outcome.resultOf, setting)) calls.result(each, undefined, out);
    else if ("itemOf" in outcome) {
      for (const each of this.valuesOf(outcome.itemOf, setting))
        if (each.kind !== Kind.Instance || each.entity!.unit.isLibrary) containers.element(each, out);
    } else if ("settled" in outcome) {
      for (const each of this.valuesOf(outcome.settled, setting)) {
        const isPending =
          each.kind === Kind.Instance && each.entity!.unit.isLibrary && PENDING.test(each.entity!.declaration.name);
        if (!isPending) add(out, each);
        else if (each.slot === 0 && each.inner) add(out, each.inner);
      }
    } else if ("alsoMembersOf" in outcome) {
      for (const each of this.valuesOf(outcome.alsoMembersOf, setting))
        if (each.kind === Kind.Instance) add(out, valueFor(each.entity!, Kind.Instance, Mode.Added));
    } else if ("entryOf" in outcome) {
      for (const each of this.valuesOf(outcome.entryOf, setting)) entryOf(each, outcome.key, out);
    } else if ("methodGiving" in outcome) {
      for (const giver of this.holding(GIVER, this.valuesOf(outcome.methodGiving, setting), unit, Mode.Exact))
        members.get(giver, GIVE, out);
    } else this.flowingInto(outcome as ValueView, setting, out);
    return out;
  }

  private flowingInto(view: ValueView, { receiver, subject }: Setting, out: Value[]): void {
    const { evaluator } = this.flow;
    if (view === subject) return add(out, valueFor(receiver!.entity!, Kind.Class, receiver!.mode));
    if (view.origin) return evaluator.evaluate(view.origin.expr, view.origin.unit, out);
    for (const term of view.terms) {
      if (term.is === "definition") evaluator.referent(term.entity, out);
      else if (term.is === "instance") add(out, valueFor(term.entity, Kind.Instance));
    }
  }

  private holding(name: string, items: Value[], { family }: Unit, mode: Mode): Value[] {
    const type = this.flow.program.container(family, name);
    return items.map((item) => valueFor(type, Kind.Instance, mode).withSlot(0).wrapping(item));
  }

  private candidates<Part extends "results" | "values" | "types" | "parameters">(
    part: Part,
    expr: Expr,
    unit: Unit,
  ): Rule<Entry<Part>>[] | undefined {
    const named = unit.isLibrary
      ? undefined
      : (this.tablesOf(unit)[part] as RuleTable<Entry<Part>>).candidates(expr, unit.facts);
    const rules = named && this.inUse(named, unit);
    return rules?.length ? rules : undefined;
  }

  private inUse<T>(rules: Rule<T>[], unit: Unit): Rule<T>[] {
    return rules.filter(({ framework }) => isInUse(framework, unit, this.flow.program));
  }

  private readerFor(unit: Unit): Reader {
    return new Reader(this.flow, [], (term, reader) => standInFor(term, reader, this.tablesOf(unit).gives), viewOfCall);
  }

  private tablesOf({ family }: Unit): Tables {
    return getOrCreate(this.tables, family, tablesFor);
  }
}

/** The classes of the library summaries that a coroutine or a generator function returns. */
const PENDING = /^(?:Awaitable|Promise|(?:Async)?(?:Generator|Iterator|Iterable))$/;

function tablesFor({ id }: LanguageFamily): Tables {
  const frameworks = FRAMEWORKS.filter(({ family }) => family === id);
  return {
    results: new RuleTable(frameworks, ({ summary }) => summary?.results),
    values: new RuleTable(frameworks, ({ summary }) => summary?.values),
    members: new RuleTable(frameworks, ({ summary }) => summary?.members),
    types: new RuleTable(frameworks, ({ summary }) => summary?.types),
    parameters: new RuleTable(frameworks, ({ summary }) => summary?.parameters),
    bases: new RuleTable(frameworks, ({ summary }) => summary?.bases),
    gives: new RuleTable(frameworks, ({ gives }) => gives),
    suppliers: frameworks.filter(({ summary }) => summary?.supplied),
  };
}

function asAddition(outcome: Outcome): Outcome {
  return outcome && "container" in outcome ? { alsoHolding: outcome.container, of: outcome.of } : outcome;
}

function isTelling(outcome: Outcome): boolean {
  if (outcome === undefined) return false;
  if (Array.isArray(outcome)) return outcome.some(isTelling);
  if (outcome instanceof ValueView) return outcome.exists;
  if ("typeArgument" in outcome) return (outcome.to as CallView).site.typeArgs?.[outcome.typeArgument] !== undefined;
  if ("takes" in outcome) return isTelling([outcome.takes, outcome.gives]);
  return isTelling("of" in outcome ? outcome.of : (Object.values(outcome)[0] as Outcome));
}
