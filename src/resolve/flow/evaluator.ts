import type { Expr, Site } from "../../model/facts";
import { keyOf, Topic } from "../incremental/keys";
import type { Referent } from "../program/modules";
import { impliedCall, meantBy } from "../program/signatures";
import { Entity, type Unit } from "../program/unit";
import type { Flow } from "./flow";
import { lookUpLoosely } from "./loose-lookup";
import { isVague } from "./types";
import {
  add,
  addAll,
  addSet,
  BARE,
  EXTERNAL,
  Kind,
  marked,
  Mode,
  PARTLY_APPLIED,
  PLAIN_EXTERNAL,
  UNKNOWN,
  type Value,
  valueFor,
  type Values,
} from "./values";

/** Evaluates expressions, declarations and sites. Methods that take `out` add their values to it. */
export class Evaluator {
  constructor(private readonly flow: Flow) {}

  /** @param site the call, where the expression is its callee */
  valuesOf(expr: Expr, unit: Unit, site?: Site): Value[] {
    const out: Value[] = [];
    this.flow.solver.depth++;
    this.evaluate(expr, unit, out, site);
    this.flow.solver.depth--;
    return out;
  }

  evaluate(expr: Expr, unit: Unit, out: Value[], site?: Site): void {
    const { members, containers, modules, program, types, hierarchy } = this.flow;
    switch (expr.op) {
      case "unknown":
        return add(out, UNKNOWN);
      case "external":
        return add(out, unit.isLibrary ? EXTERNAL : PLAIN_EXTERNAL);
      case "union":
        if (expr.slice) return containers.slice(expr.of, expr.slice, unit, out);
        if (expr.partlyApplied) {
          for (const value of expr.of.flatMap((part) => this.valuesOf(part, unit, site)))
            add(out, value.kind === Kind.Function && value.slot === BARE ? marked(value, PARTLY_APPLIED) : value);
          return;
        }
        for (const part of expr.of) this.evaluate(part, unit, out, site);
        return;
      case "ref":
        if (expr.now) return this.evaluate(expr.now, unit, out);
        return this.referent(unit.entities[expr.to]!, out);
      case "global":
        if (this.flow.summaries.supplied(expr.name, unit, out)) return;
        return expr.from === undefined
          ? this.referents(meantBy(site, modules.global(expr.name, unit)), out)
          : this.flow.freeNames.evaluate(expr.name, unit.entities[expr.from]!, site, out);
      case "module":
        return this.referent(modules.locate(expr.specifier, unit), out);
      case "member":
        if (expr.now) return this.evaluate(expr.now, unit, out);
        if (this.flow.summaries.value(expr, unit, out)) return;
        for (const owner of this.valuesOf(expr.of, unit)) {
          if (expr.otherwise) members.special(owner, expr.name, expr.otherwise, out);
          else if (expr.loose && (!expr.fallback || members.has(owner, expr.name)))
            lookUpLoosely(this.flow, owner, expr.name, out);
          else if (expr.fallback && !members.has(owner, expr.name)) {
            const isObject = owner.kind === Kind.Instance || owner.kind === Kind.Class;
            if (!isObject || !this.flow.summaries.member(owner, expr.name, false, out))
              this.evaluate(expr.fallback, unit, out, site);
          } else if (owner.module?.package !== undefined)
            this.referents(meantBy(site, modules.packages.nearestTo(unit, modules.member(owner, expr.name))), out);
          else if (!unit.family.traits.extendsAnyType || !this.flow.addedMembers.get(owner, expr.name, unit, site, out))
            members.get(owner, expr.name, out, site ?? impliedCall(expr));
        }
        return;
      case "membersStartingWith":
        for (const owner of this.valuesOf(expr.of, unit))
          if (expr.uncalled) members.uncalled(owner, out);
          else members.startingWith(owner, expr.prefix, out, expr.suffix);
        return;
      case "result":
        return expr.isObject ? this.objectFrom(unit, expr.site, out) : addSet(out, this.result(unit, expr.site));
      case "self":
      case "super": {
        program.readShape(unit.entities[expr.class]!);
        const owner = hierarchy.wholeOf(unit.entities[expr.class]!);
        return add(out, expr.op === "self" ? valueFor(owner, Kind.Instance, Mode.Self) : valueFor(owner, Kind.Super));
      }
      case "classOf":
        for (const value of this.valuesOf(expr.of, unit)) add(out, types.classOf(value));
        return;
      case "element":
        for (const value of this.valuesOf(expr.of, unit)) containers.element(value, out);
        return;
      case "index":
        if (expr.now) return this.evaluate(expr.now, unit, out);
        for (const value of this.valuesOf(expr.of, unit)) containers.index(value, expr.key, out);
        return;
      case "awaited":
        for (const value of this.valuesOf(expr.of, unit)) containers.awaited(value, out, expr.via);
        return;
      case "collection":
        return containers.literal(expr, unit, out);
      case "typed":
        return types.evaluate(expr.type, unit, out);
      case "narrowed":
        return this.narrowed(expr, unit, out);
    }
  }

  /** A name that nothing declares is unknown. */
  referents(referents: readonly Referent[], out: Value[]): void {
    if (referents.length === 0) add(out, UNKNOWN);
    for (const referent of referents) this.referent(referent, out);
  }

  referent(referent: Referent, out: Value[]): void {
    if (!(referent instanceof Entity)) {
      add(out, referent);
      if (referent.module) for (const standIn of this.flow.modules.standInsFor(referent)) this.referent(standIn, out);
      return;
    }
    const { kind } = referent.declaration;
    if (kind === "variable" || kind === "parameter" || kind === "import") return addSet(out, this.held(referent));
    this.flow.program.readShape(referent);
    const whole = this.flow.modules.packages.whole(referent);
    if (whole !== referent) this.referent(whole, out);
    else if (kind === "typeAlias" && referent.unit.family.traits.typesAreValues) {
      for (const value of this.flow.types.declaredFor(referent)) add(out, this.flow.types.classOf(value));
    } else if (kind === "typeParameter" && referent.unit.family.traits.typesAreValues)
      add(out, this.flow.types.classOf(valueFor(referent, Kind.TypeVariable)));
    else if (kind === "class" || (kind === "interface" && referent.unit.family.traits.typesAreValues))
      add(out, valueFor(referent, Kind.Class));
    else if (kind === "object") add(out, valueFor(referent, Kind.Instance));
    else if (kind === "namespace" || kind === "module") add(out, valueFor(referent, Kind.Namespace));
    else if (kind === "function") {
      // The function stays, whatever wraps it: its callers are what people ask for.
      add(out, valueFor(referent, Kind.Function));
      for (const value of this.decorated(referent)) if (value.kind === Kind.Instance) add(out, value);
    }
  }

  /** What its decorators turn the function into. */
  decorated({ declaration: { decorated }, unit }: Entity): Values {
    return decorated !== undefined && unit.family.traits.decoratorsRebind ? this.result(unit, decorated) : [];
  }

  /** What a variable, parameter or import holds, or what a function returns. */
  held(entity: Entity): Values {
    const { solver, gates } = this.flow;
    if (solver.isUsable(entity.valueCell)) return solver.read(entity.valueCell, false);
    const { kind } = entity.declaration;
    const compute = (out: Value[]): void => this.findHeld(entity, out);
    entity.valueCell =
      kind === "function" || (kind === "variable" && entity.parent!.declaration.kind !== "function")
        ? gates.cell(solver, keyOf(Topic.Held, entity.key), { topic: Topic.Held, entity, detail: "" }, compute)
        : solver.create(keyOf(Topic.Body, entity.key), compute);
    return solver.read(entity.valueCell, true);
  }

  private findHeld(entity: Entity, out: Value[]): void {
    this.flow.program.readBody(entity);
    const { kind, type, values } = entity.declaration;
    if (type) {
      const declared = this.flow.types.declaredFor(entity);
      addSet(out, declared);
      if (!declared.some((value) => isVague(value, kind === "parameter"))) return;
    }
    for (const value of values ?? []) this.evaluate(value, entity.unit, out);
    if (kind === "parameter") add(out, valueFor(entity, Kind.Argument));
    else if (!values && !type) add(out, kind === "function" && entity.unit.isLibrary ? EXTERNAL : UNKNOWN);
  }

  private result(unit: Unit, index: number): Values {
    const { solver, calls } = this.flow;
    const known = unit.resultCells.get(index);
    if (solver.isUsable(known)) return solver.read(known, false);
    const site = unit.site(index);
    const cell = solver.create(unit.siteKey(site), (out) => {
      if (this.flow.summaries.result(site, unit, out)) return;
      const call = { unit, site };
      for (const callee of this.valuesOf(site.callee, unit, site))
        if (!this.flow.declaredTypes.result(callee, call, out)) calls.result(callee, call, out);
    });
    unit.resultCells.set(index, cell);
    return solver.read(cell, true);
  }

  private objectFrom(unit: Unit, index: number, out: Value[]): void {
    const { program, calls } = this.flow;
    const site = unit.site(index);
    program.tracker.read(unit.siteKey(site));
    for (const callee of this.valuesOf(site.callee, unit, site)) {
      if (callee.entity) program.readShape(callee.entity);
      if (callee.kind === Kind.Class || callee.entity?.declaration.returnsObject)
        calls.result(callee, { unit, site }, out);
      else add(out, UNKNOWN);
    }
  }

  private narrowed({ of, type }: Extract<Expr, { op: "narrowed" }>, unit: Unit, out: Value[]): void {
    const checked: Value[] = [];
    this.flow.types.evaluate(type, unit, checked);
    addAll(out, checked);
    // A check for a container says nothing of its items, so what was known of them is kept.
    const isContainer = (value: Value): boolean => value.kind === Kind.Instance && value.entity!.unit.isLibrary;
    if (!checked.some(isContainer)) return;
    addAll(out, this.valuesOf(of, unit).filter(isContainer));
  }
}
