/**
 * A library without a summary can still hand back the project's objects, and where it is installed its declarations
 * say how. Reading all that is imported would take longer than the project itself. So to the project a package stays
 * external, and is opened only at the places that give it one of the project's classes: a call, a type, a base.
 */
import { FRAMEWORKS } from "../../frameworks/registry";
import type { Expr, TypeExpr } from "../../model/facts";
import type { Flow } from "../flow/flow";
import { add, addAll, EXTERNAL, Kind, Mode, PLAIN, RETURNED, UNKNOWN, type Value, valueFor } from "../flow/values";
import { keyOf, Topic } from "../incremental/keys";
import { Query } from "../incremental/tracker";
import { type Call, Entity, isType, type Unit } from "../program/unit";
import { viewOfCall } from "../wiring/call-view";
import { Reader } from "../wiring/reader";
import type { Term } from "../wiring/terms";
import { isInstalled } from "./installed-modules";

const STEP = /\(\)|\[\]|\.[^.([]+/g;
const SKIPPED = new Set(
  FRAMEWORKS.flatMap(({ packages = [], skipsDeclarations }) => (skipsDeclarations ? packages : [])),
);

export class DeclaredTypes {
  private readonly hasPackages: Query<Entity, boolean>;

  constructor(private readonly flow: Flow) {
    const { tracker, tree } = flow.program;
    this.hasPackages = new Query(
      tracker,
      ({ key }) => keyOf(Topic.Disk, key),
      ({ unit }) => unit.family.installed!.isPresent(unit.path, tree),
    );
  }

  /**
   * Adds what the call of an outside value returns, and says whether that is all. Only names settle this: values may
   * still grow, so what rests on them is added beside the unknown result.
   */
  result(callee: Value, call: Call, out: Value[]): boolean {
    if (!this.mayBeDeclared(callee, call)) return false;
    const isNamed = this.namesOwnClass(call);
    if (!isNamed && !this.isGivenOwnObject(call)) return false;
    const callees = this.calleesOf(call);
    for (const { values, heir } of callees) {
      const results: Value[] = [];
      for (const each of values) this.flow.calls.result(each, call, results);
      for (const each of results) add(out, asSeenBy(heir, each));
      if (values.some((each) => this.mayHideVariable(each, call))) add(out, RETURNED);
    }
    return isNamed && callees.length > 0;
  }

  /** The callees whose parameters may tell a function among the arguments what it is given. */
  calleesAmong(values: readonly Value[], call: Call): readonly Value[] {
    const isWanted =
      values.some((each) => this.mayBeDeclared(each, call)) &&
      (this.namesOwnClass(call) || this.isGivenOwnObject(call));
    return isWanted ? [...values, ...this.calleesOf(call).flatMap(({ values }) => values)] : values;
  }

  /** The declarations of a generic outside type that has one of the project's among its arguments. */
  typesNamed(type: TypeExpr, unit: Unit): Entity[] {
    if (type.is !== "named" || !type.args || !this.isInstalledFor(unit)) return [];
    if (!type.args.some((each) => this.mentionsOwnType(each, unit))) return [];
    return this.outsideTerms(type.name, unit)
      .flatMap(({ path }) => {
        const { module, steps } = this.moduleOf(path, unit) ?? {};
        return module
          ? this.flow.names.membersBehind(
              module,
              steps!.map((step) => step.slice(1)),
            )
          : [];
      })
      .filter((each) => each instanceof Entity);
  }

  /** Adds what a class inherits from a generic outside base. */
  member(receiver: Value, name: string, out: Value[]): void {
    const { hierarchy, types, members } = this.flow;
    const type = receiver.entity!;
    if (!this.isInstalledFor(type.unit)) return;
    for (const body of hierarchy.lineage(type).bodies.flat()) {
      for (const base of body.declaration.supertypes && !body.unit.isLibrary ? types.declaredFor(body) : [])
        if (base.kind === Kind.Instance && base.entity!.unit.isInstalled) members.get(base, name, out);
    }
  }

  /** Where nothing tells what `T` is, `T | T[]` would pass for a mere array, and a call on it for an outside one. */
  private mayHideVariable(callee: Value, call: Call): boolean {
    const { calls, evaluator, containers } = this.flow;
    if (callee.kind !== Kind.Function) return false;
    const declared: Value[] = [];
    for (const { signature } of calls.bindings(callee, callee.entity!, call))
      for (const each of evaluator.held(signature!)) containers.awaited(each, declared);
    const isVariable = ({ kind }: Value): boolean => kind === Kind.TypeVariable;
    return declared.some(isVariable) && !declared.every(isVariable);
  }

  private isInstalledFor(unit: Unit): boolean {
    return !unit.isLibrary && unit.family.installed !== undefined && this.hasPackages.get(unit.module);
  }

  private mayBeDeclared(callee: Value, { unit, site }: Call): boolean {
    const isOutside = callee === RETURNED || (callee.kind === Kind.External && callee.slot !== PLAIN);
    return isOutside && site.kind !== "implicit" && this.isInstalledFor(unit);
  }

  private namesOwnClass({ unit, site: { callee, args = [], typeArgs = [] } }: Call): boolean {
    const given = [...args.map(({ value }) => value), ...(callee.op === "member" ? [callee.of] : [])];
    return (
      typeArgs.some((each) => this.mentionsOwnType(each, unit)) ||
      given.some((each) =>
        this.flow.names
          .referents(each, unit)
          .some((found) => found instanceof Entity && found.declaration.kind === "class" && !found.unit.isLibrary),
      )
    );
  }

  private isGivenOwnObject({ unit, site: { callee, args = [] } }: Call): boolean {
    const holds = ({ kind, entity, inner }: Value): boolean =>
      (kind === Kind.Instance || kind === Kind.Class) &&
      (this.hasMethods(entity!) || (inner !== undefined && holds(inner)));
    const given = [...args.map(({ value }) => value), ...(callee.op === "member" ? [callee.of] : [])];
    return given.some((each) => this.flow.evaluator.valuesOf(each, unit).some(holds));
  }

  private mentionsOwnType(type: TypeExpr, unit: Unit): boolean {
    if (type.is === "union" || type.is === "tuple") return type.of.some((each) => this.mentionsOwnType(each, unit));
    if (type.is !== "named") return false;
    return (
      this.flow.names
        .referents(type.name, unit, true)
        .some((each) => each instanceof Entity && this.hasMethods(each)) ||
      (type.args ?? []).some((each) => this.mentionsOwnType(each, unit))
    );
  }

  /** Plain data leads to no call. */
  private hasMethods(type: Entity): boolean {
    const { program } = this.flow;
    if (type.unit.isLibrary) return false;
    program.readShape(type);
    const { kind } = type.declaration;
    if (kind !== "interface") return kind === "class";
    return program.memberNames(type).some((name) => type.members!.get(name)![0]!.declaration.symbol?.kind === "method");
  }

  /** For each installed thing that the callee may be: its values, and the project's class that inherits it. */
  private calleesOf({ unit, site }: Call): { values: Value[]; heir?: Entity }[] {
    return this.outsideTerms(site.callee, unit).flatMap(({ path, owner }) => {
      const { module, steps } = this.moduleOf(path, unit) ?? {};
      if (!module) return [];
      const heir =
        (owner?.is === "definition" || owner?.is === "instance") && isType(owner.entity) ? owner.entity : undefined;
      const start: Value[] = [];
      this.flow.evaluator.referent(module, start);
      // An access path does not tell a module from its default export.
      const { defaultExport } = unit.family.traits;
      if (defaultExport)
        addAll(
          start,
          this.after([module], `.${defaultExport}`, false).filter(({ entity }) => entity),
        );
      const values = steps!.reduce(
        (before, step, index) => this.after(before, step, !!heir && index === steps!.length - 1),
        start,
      );
      return { values, heir };
    });
  }

  private after(values: Value[], step: string, isInherited: boolean): Value[] {
    const { members, calls, containers, names, types } = this.flow;
    const out: Value[] = [];
    for (const value of values) {
      const { kind, entity } = value;
      if (step === "[]") containers.element(value, out);
      else if (step === "()" && kind === Kind.Class) add(out, valueFor(entity!, Kind.Instance));
      else if (step === "()") calls.result(value, undefined, out);
      else if (isInherited && (kind === Kind.Class || kind === Kind.Instance))
        members.get(valueFor(entity!, kind, Mode.Self), step.slice(1), out);
      else members.get(value, step.slice(1), out);
      if (!step.startsWith(".") || (kind !== Kind.Module && kind !== Kind.Namespace)) continue;
      // The path of a declared type goes through its name, which is no value.
      for (const type of names.membersBehind(value, [step.slice(1)])) {
        if (!(type instanceof Entity)) continue;
        if (type.declaration.kind === "interface") add(out, valueFor(type, Kind.Class));
        else if (type.declaration.kind === "typeAlias")
          for (const each of types.declaredFor(type)) add(out, types.classOf(each));
      }
    }
    return out;
  }

  private outsideTerms(expr: Expr, unit: Unit): (Term & { is: "outside" })[] {
    const terms = new Reader(this.flow, [], () => undefined, viewOfCall).callee(expr, { unit, level: 0 });
    return terms.filter((term) => term.is === "outside");
  }

  /** A specifier may have dots, so the longest start of the path that is a module is taken. */
  private moduleOf(path: string, unit: Unit): { module: Value; steps: string[] } | undefined {
    if (!/^[@\w]/.test(path) || SKIPPED.has(path.split(/[.(]/, 1)[0]!)) return undefined;
    for (let end = path.search(/[([]|$/); end > 0; end = path.lastIndexOf(".", end - 1)) {
      const module = this.flow.modules.installed.locate(path.slice(0, end), unit);
      if (isInstalled(module)) return { module, steps: path.slice(end).match(STEP) ?? [] };
    }
    return undefined;
  }
}

/** `Self` is the class that inherits, and what the declarations leave open is unknown as any library's result is. */
function asSeenBy(heir: Entity | undefined, value: Value): Value {
  const { kind, entity, mode, inner } = value;
  if (value === UNKNOWN || value === EXTERNAL || (kind === Kind.TypeVariable && entity!.unit.isLibrary))
    return RETURNED;
  if (inner && kind === Kind.Instance) return value.shell!.wrapping(asSeenBy(heir, inner));
  return heir && mode === Mode.Self && entity!.unit.isInstalled ? valueFor(heir, kind, Mode.Open) : value;
}
