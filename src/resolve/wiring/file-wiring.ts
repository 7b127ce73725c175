/** Runs the rules of the frameworks that the project uses over one file. */
import type { Framework } from "../../frameworks/framework";
import { FRAMEWORKS } from "../../frameworks/registry";
import { matches } from "../../frameworks/support/patterns";
import { compareText, getOrCreate } from "../../model/collections";
import type { FileWiring } from "../../model/wiring";
import type { Callers } from "../flow/callers";
import type { Flow } from "../flow/flow";
import type { Binding } from "../flow/generics";
import { MAX_ASSUMED_CALLERS, MAX_RULE_RUNS } from "../limits";
import { type Entity, isType, type Unit } from "../program/unit";
import { CallView, viewOfCall } from "./call-view";
import { addOwnKeys } from "./own-keys";
import { Loops, type Rows } from "./loops";
import type { NamedFields } from "./field-names";
import { Reader } from "./reader";
import { Recorder, Records } from "./recorder";
import { isInUse, standInFor } from "./rule-book";
import { ANY_CALLEE, type Rule, RuleTable } from "./rule-table";
import { type Invocation, PARAMETER_PATH } from "./terms";
import { invocationOf, ValueView } from "./value-view";

type RulesOf<Part extends keyof Framework> = RuleTable<
  NonNullable<Framework[Part]>[keyof NonNullable<Framework[Part]>]
>;

interface Rules {
  frameworks: Framework[];
  calls: RulesOf<"calls">;
  annotations: RulesOf<"annotations">;
  reads: RulesOf<"reads">;
  subclasses: RulesOf<"subclasses">;
  gives: RulesOf<"gives">;
}

/** One try of some rules on one thing. It returns false where knowing the callers could not make any of them fit. */
type Attempt = (reader: Reader, records: Records) => boolean;

export class Wirer {
  private readonly tables = new Map<string, Rules>();

  constructor(
    private readonly flow: Flow,
    private readonly callers: Callers,
  ) {}

  wiringOf(unit: Unit, fields: NamedFields): FileWiring | undefined {
    const rules = this.rulesFor(unit);
    const { facts } = unit;
    const found = new Records(unit, fields);
    addOwnKeys(unit, found.wiring);
    if (rules.frameworks.length === 0) return found.finish();
    const run = (attempt: Attempt): void => this.withCallers(attempt, rules, [], found, { runs: 0 });

    const { setIndex } = unit.family.traits.methods;
    for (const site of facts.sites) {
      const made = { site, context: { unit, level: 0 } };
      const storesItem = site.kind === "implicit" && site.callee.op === "member" && site.callee.name === setIndex;
      if (site.kind === "call" || site.kind === "construct" || storesItem) {
        const candidates = rules.calls.candidates(site.callee, facts);
        if (candidates)
          run(
            onCall(
              candidates,
              () => made,
              ({ apply }, call, wire) => apply(call, wire),
            ),
          );
      } else if (site.kind === "read") {
        const candidates = rules.reads.candidates(site.callee, facts);
        if (candidates)
          run(
            onCall(
              candidates,
              () => made,
              ({ apply }, call, wire) => apply(call.callee, wire),
              true,
            ),
          );
      }
    }
    for (const entity of unit.entities) {
      for (const annotation of entity.declaration.annotations ?? []) {
        const callee = annotation.op === "result" ? facts.sites[annotation.site]!.callee : annotation;
        const candidates = rules.annotations.candidates(callee, facts);
        if (!candidates) continue;
        const made = (reader: Reader): Invocation => invocationOf(reader, annotation, entity);
        run(onCall(candidates, made, ({ apply }, call, wire) => apply(call, viewOf(entity, call.callee.reader), wire)));
      }
      if (
        rules.subclasses.all.length > 0 &&
        isType(entity) &&
        entity.declaration.supertypes &&
        entity.declaration.symbol
      )
        run(onSubclass(rules.subclasses.all, entity));
    }
    for (const framework of rules.frameworks) {
      if (!framework.file) continue;
      run((reader, records) => {
        const module = viewOf(unit.module, reader);
        framework.file!(module, new Recorder(reader, records, framework.name, module));
        return false;
      });
    }
    return found.finish();
  }

  /** Where a rule needs a parameter, it is run again for each call of that function, and those results count instead. */
  private withCallers(
    attempt: Attempt,
    rules: Rules,
    assumed: Binding[],
    found: Records,
    spent: { runs: number },
    rows?: Rows,
  ): void {
    const reader = new Reader(this.flow, assumed, (term, asking) => standInFor(term, asking, rules.gives), viewOfCall);
    const records = new Records(found.unit, found.fields);
    reader.loops = new Loops(rows);
    const isOpen = attempt(reader, records);
    const unrolled = records.declaresPaths || records.wiring.uses.length > 1 ? reader.loops.unrolled : [];
    if (unrolled.length > 0 && (spent.runs += unrolled.length) <= MAX_RULE_RUNS)
      return unrolled.forEach((each) => this.withCallers(attempt, rules, assumed, found, spent, each));
    const wanted = reader.wanted ?? (records.declaresPaths ? reader.wantedForSegment : undefined);
    const mayAsk = isOpen && wanted && assumed.length < MAX_ASSUMED_CALLERS;
    const calls = mayAsk ? this.callsTelling(wanted, reader) : [];
    spent.runs += calls.length;
    if (calls.length === 0 || spent.runs > MAX_RULE_RUNS) return found.addAll(records);
    // The order of the files that mention a name depends on past edits.
    for (const call of calls.toSorted((a, b) => compareText(a.call!.unit.path, b.call!.unit.path)))
      this.withCallers(attempt, rules, [...assumed, call], found, spent, rows);
  }

  /** What a constructor was given is asked of the method's callers first, since each knows which object it means. */
  private callsTelling(wanted: Entity, reader: Reader): readonly Binding[] {
    const { assumed, subject } = reader;
    const outermost = assumed.at(-1)?.call ?? subject;
    const method = outermost?.unit.entities[outermost.site.owner]!.shown;
    const isConstructor = ({ declaration, unit }: Entity): boolean =>
      unit.family.traits.constructorNames.includes(declaration.name);
    const isOfObject =
      method?.declaration.kind === "function" &&
      reader.wantsText &&
      isConstructor(wanted) &&
      !isConstructor(method) &&
      isType(method.parent!) &&
      this.flow.hierarchy.lineage(method.parent!).classes.includes(wanted.parent!) &&
      !assumed.some(({ signature }) => signature === method);
    const calls = isOfObject ? [...this.callers.callsOf(method), ...this.callers.bareCallsOf(method)] : [];
    return calls.length > 0 ? calls : this.callers.callsOf(wanted);
  }

  private rulesFor(unit: Unit): Rules {
    const frameworks = FRAMEWORKS.filter((each) => isInUse(each, unit, this.flow.program));
    return getOrCreate(this.tables, frameworks.map((each) => FRAMEWORKS.indexOf(each)).join(), () => ({
      frameworks,
      calls: new RuleTable(frameworks, ({ calls }) => calls),
      annotations: new RuleTable(frameworks, ({ annotations }) => annotations),
      reads: new RuleTable(frameworks, ({ reads }) => reads),
      subclasses: new RuleTable(frameworks, ({ subclasses }) => subclasses),
      gives: new RuleTable(frameworks, ({ gives }) => gives),
    }));
  }
}

/** @param isRead whether the rules are about the very value that a framework may replace with its meaning */
function onCall<Apply>(
  candidates: Rule<Apply>[],
  made: (reader: Reader) => Invocation,
  apply: (rule: Rule<Apply>, call: CallView, wire: Recorder) => void,
  isRead = false,
): Attempt {
  return (reader, records) => {
    const call = new CallView(reader, made(reader));
    reader.subject = { unit: call.context.unit, site: call.site };
    reader.takesStandIns = !isRead;
    const fitting = candidates.filter(({ pattern }) => pattern.startsWith(ANY_CALLEE) || call.callee.is(pattern));
    reader.takesStandIns = true;
    for (const rule of fitting) apply(rule, call, new Recorder(reader, records, rule.framework.name, call));
    return fitting.length > 0 || call.callee.paths.some((path) => path.startsWith(PARAMETER_PATH));
  };
}

function onSubclass(rules: Rules["subclasses"]["all"], entity: Entity): Attempt {
  return (reader, records) => {
    const bases = reader.members.outsideBases(entity);
    const type = viewOf(entity, reader);
    for (const { pattern, apply, framework } of rules)
      if (bases.some((base) => matches(pattern, base)))
        apply(type, new Recorder(reader, records, framework.name, type));
    return false;
  };
}

function viewOf(entity: Entity, reader: Reader): ValueView {
  return new ValueView(reader, [{ is: "definition", entity }]);
}
