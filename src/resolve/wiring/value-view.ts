/** Terms as the rules of frameworks see them. */
import type { Value } from "../../frameworks/framework";
import { matches } from "../../frameworks/support/patterns";
import type { Expr } from "../../model/facts";
import { textKey, Topic } from "../incremental/keys";
import { MAX_WRAPPERS } from "../limits";
import { type Entity, isType, type Unit } from "../program/unit";
import type { CallView } from "./call-view";
import { nameOfTerm } from "./identities";
import type { Reader } from "./reader";
import { type Context, contextOf, type Invocation, type Term } from "./terms";

const KINDS: Partial<Record<string, Value["kind"]>> = {
  function: "function",
  class: "class",
  variable: "variable",
  module: "module",
};

export class ValueView implements Value {
  /** The expression, where it is one that was written. */
  origin: { expr: Expr; unit: Unit } | undefined;
  private known: Term[] | undefined;

  /** @param source read only when a rule asks, since reading may call for the callers of a function */
  constructor(
    readonly reader: Reader,
    private readonly source: Term[] | (() => Term[]),
    private readonly isWritten = false,
  ) {}

  static written(reader: Reader, expr: Expr, context: Context): ValueView {
    const isNull = expr.op === "union" && expr.of.length === 0;
    const view = new ValueView(reader, () => reader.read(expr, context), !isNull);
    view.origin = { expr, unit: context.unit };
    return view;
  }

  get terms(): Term[] {
    return (this.known ??= typeof this.source === "function" ? this.source() : this.source);
  }

  get entity(): Entity | undefined {
    for (const term of this.terms) {
      if (term.is === "definition" || term.is === "instance") return term.entity;
      if (term.is === "module") return this.reader.flow.modules.unitsOf(term.module)[0]?.module;
    }
    return undefined;
  }

  get exists(): boolean {
    return this.isWritten || this.terms.length > 0;
  }

  get each(): ValueView[] {
    return this.apart(this.terms);
  }

  get texts(): string[] {
    const found = this.terms.filter((term) => term.is === "text");
    for (const { level } of found) this.reader.textLevel = Math.max(this.reader.textLevel, level);
    return [...new Set(found.map(({ text }) => text))];
  }

  get text(): string | undefined {
    return this.texts[0];
  }

  get baseText(): string | undefined {
    return this.terms.find((term) => term.is === "text")?.text;
  }

  get ownTexts(): string[] {
    const { reader } = this;
    const { wanted, wantedForSegment } = reader;
    const texts = reader.briefly(() => this.terms).flatMap((term) => (term.is === "text" ? term.text : []));
    Object.assign(reader, { wanted, wantedForSegment });
    return texts;
  }

  get parameterName(): string | undefined {
    const { expr, unit } = this.origin ?? {};
    const declaration = expr?.op === "ref" ? unit!.facts.declarations[expr.to] : undefined;
    return declaration?.kind === "parameter" ? declaration.name : undefined;
  }

  get isRecordInPlace(): boolean {
    const { expr, unit } = this.origin ?? {};
    if (expr?.op === "ref") return unit!.facts.declarations[expr.to]!.kind === "object";
    return expr?.op === "external" && typeof expr.items?.[0]?.key === "string";
  }

  get awaited(): ValueView {
    return this.of(
      this.terms.flatMap((term) => (term.is === "table" && term.isPromise ? this.reader.awaited([term]) : term)),
    );
  }

  get instance(): ValueView {
    return this.of(
      this.terms.flatMap((term): Term[] => {
        if (term.is === "outside") return [{ is: "outside", path: `${term.path}()` }];
        return term.is === "definition" && isType(term.entity) ? [{ is: "instance", entity: term.entity }] : [];
      }),
    );
  }

  get flag(): boolean | undefined {
    return this.terms.find((term) => term.is === "flag")?.flag;
  }

  get isList(): boolean {
    return this.terms.some((term) => term.is === "table" && !term.isRecord);
  }

  get items(): ValueView[] {
    const { reader } = this;
    const others = this.terms.filter((term) => term.is !== "table" || term.isRecord);
    const tables = this.terms.filter((term) => term.is === "table").filter(({ isRecord }) => !isRecord);
    const items = tables.flatMap(({ items, context }) =>
      items.flatMap(({ value }) => {
        const terms = reader.read(value, context);
        // These stand for many items at once.
        return value.op === "element" || value.op === "union" ? this.apart(terms) : this.of(terms);
      }),
    );
    if (tables.length === 0) return others.length === 0 ? [] : [this.of(others)];
    return [...items, ...this.apart(others.filter(({ is }) => is === "outside"))];
  }

  get keys(): string[] {
    return [...new Set(this.terms.flatMap((term) => this.reader.members.keys(term)))];
  }

  get(key: string | number): ValueView {
    const terms = this.terms.flatMap((term) => this.reader.members.get(term, key));
    return new ValueView(this.reader, terms, terms.length === 0 && this.hasKey(String(key)));
  }

  own(key: string): ValueView {
    return this.member(key).exists ? this.get(key) : this.of([]);
  }

  member(name: string): ValueView {
    const { entity } = this;
    const { lookup, program } = this.reader.flow;
    if (!entity) return this.of([]);
    const found = isType(entity) ? lookup.find(entity, name) : undefined;
    const members = found ? [...found.declared, ...found.fields] : program.membersNamed(entity, name);
    return this.of(members.filter(({ unit }) => !unit.isLibrary).map((each) => this.definitionOf(each)));
  }

  get identities(): string[] {
    const known = this.terms.filter(({ is }) => is !== "result");
    return [...new Set((known.length > 0 ? known : this.terms).flatMap((term) => nameOfTerm(term) ?? []))];
  }

  get paths(): string[] {
    return this.terms.flatMap((term) => (term.is === "outside" ? term.path : []));
  }

  is(pattern: string): boolean {
    const { members } = this.reader;
    return this.terms.some((term) => {
      if (term.is === "outside") return matches(pattern, term.path);
      if ((term.is !== "definition" && term.is !== "instance") || !isType(term.entity)) return false;
      return members
        .outsideBases(term.entity)
        .some((base) => matches(pattern, term.is === "instance" ? `${base}()` : base));
    });
  }

  madeBy(pattern?: string): CallView[] {
    const bySite = new Map(this.terms.flatMap(({ made }) => (made ? [[made.site, made] as const] : [])));
    const calls = [...bySite.values()].map((made) => this.reader.viewOf(this.reader, made));
    return pattern === undefined ? calls : calls.filter(({ callee }) => callee.is(pattern));
  }

  get owner(): ValueView {
    return this.of(
      this.terms.flatMap((term) => ((term.is === "outside" || term.is === "definition") && term.owner) || []),
    );
  }

  get definitions(): ValueView[] {
    const found = new Map<Entity, Term>();
    for (const term of this.terms) {
      if (term.is === "definition") found.set(term.entity, term);
      else if (term.is === "instance") found.set(term.entity, { is: "definition", entity: term.entity });
    }
    return this.apart([...found.values()]);
  }

  get unwrapped(): ValueView[] {
    return this.withoutWrappers(0, []);
  }

  /** The calls that `unwrapped` looks through, the outermost first. */
  get wrappings(): CallView[] {
    const calls: CallView[] = [];
    this.withoutWrappers(0, calls);
    return calls;
  }

  get name(): string {
    const outside = this.terms.find((term) => term.is === "outside");
    return this.entity?.declaration.name ?? outside?.parameter ?? lastNameOf(outside?.path ?? "");
  }

  get kind(): Value["kind"] {
    const declaration = this.entity?.declaration;
    return declaration && (KINDS[declaration.symbol?.kind ?? ""] ?? KINDS[declaration.kind] ?? "other");
  }

  get id(): string | undefined {
    return this.entity?.declaration.symbol && this.entity.symbolId;
  }

  get file(): string {
    return this.entity?.unit.path ?? "";
  }

  get parent(): ValueView {
    const parent = this.entity?.parent;
    return this.of(parent ? [this.definitionOf(parent)] : []);
  }

  get members(): ValueView[] {
    const { entity } = this;
    const { program } = this.reader.flow;
    const members = entity ? program.memberNames(entity).flatMap((name) => program.membersNamed(entity, name)) : [];
    return this.apart(
      members.filter(({ declaration }) => declaration.kind !== "import").map((each) => this.definitionOf(each)),
    );
  }

  get lineage(): ValueView[] {
    const { entity } = this;
    const classes = entity && isType(entity) ? this.reader.flow.hierarchy.lineage(entity).classes : [];
    return this.apart(classes.filter(({ unit }) => !unit.isLibrary).map((each) => this.definitionOf(each)));
  }

  get bases(): ValueView {
    const { entity } = this;
    const paths = entity && isType(entity) ? this.reader.members.outsideBases(entity) : [];
    return this.of(paths.map((path) => ({ is: "outside", path })));
  }

  get starred(): ValueView[] {
    const { entity } = this;
    if (!entity) return [];
    this.reader.flow.program.readShape(entity.unit.module);
    return (entity.unit.facts.starImports ?? []).map((star) => ValueView.written(this.reader, star, contextOf(entity)));
  }

  get baseArguments(): ValueView[] {
    const { entity, reader } = this;
    return (entity?.declaration.supertypes ?? [])
      .flatMap((base) => (base.is === "named" && base.args) || [])
      .map((argument) => this.of(reader.named(argument, contextOf(entity!))));
  }

  callsInside(...names: string[]): CallView[] {
    const { entity, reader } = this;
    if (!entity) return [];
    const { unit } = entity;
    reader.flow.program.tracker.read(textKey(Topic.Text, unit.path));
    return unit.facts.sites
      .filter(
        ({ kind, name, owner }) =>
          kind === "call" &&
          (names.length === 0
            ? owner === entity.index
            : names.includes(name!) && unit.entities[owner]!.shown === entity),
      )
      .map((site) => reader.viewOf(reader, { site, context: contextOf(entity) }));
  }

  get directive(): string | undefined {
    return this.entity?.declaration.directive;
  }

  get isTest(): boolean {
    return this.entity?.declaration.symbol?.isTest === true;
  }

  get isScript(): boolean {
    return this.entity?.declaration.isScript === true;
  }

  get parameters(): ValueView[] {
    const { entity } = this;
    return this.apart((entity?.declaration.parameters ?? []).map((index) => this.definitionOf(entity!.at(index))));
  }

  get held(): ValueView {
    const { entity } = this;
    return this.of(entity ? this.reader.held(entity, contextOf(entity)) : []);
  }

  get type(): ValueView {
    const { entity } = this;
    return this.of(entity ? this.reader.named(entity.declaration.type, contextOf(entity), true) : []);
  }

  annotations(pattern?: string): CallView[] {
    const { reader, entity } = this;
    if (!entity) return [];
    const aliases = reader
      .named(entity.declaration.kind === "function" ? undefined : entity.declaration.type, contextOf(entity))
      .flatMap((term) => (term.is === "definition" && term.entity.declaration.kind === "typeAlias" ? term.entity : []));
    const calls = [entity, ...aliases].flatMap((each) =>
      (each.declaration.annotations ?? []).map((annotation) =>
        reader.viewOf(reader, invocationOf(reader, annotation, each)),
      ),
    );
    return pattern === undefined ? calls : calls.filter(({ callee }) => callee.is(pattern));
  }

  extends(pattern: string): boolean {
    return this.definitions.some((each) => each.is(pattern));
  }

  private hasKey(key: string): boolean {
    return (
      this.member(key).exists ||
      this.terms.some((term) => term.is === "table" && term.items.some((item) => item.key === key))
    );
  }

  private withoutWrappers(depth: number, passed: CallView[]): ValueView[] {
    const named = this.of(this.terms.filter(({ made }) => !made)).definitions;
    if (named.length > 0 || depth >= MAX_WRAPPERS) return named;
    // The outermost call is given the handler, and those inside a wrapper its own closure.
    const wrapped = this.madeBy()
      .toReversed()
      .flatMap((call) => {
        const inner: CallView[] = [];
        const given = call.args
          .flatMap((argument) => argument.withoutWrappers(depth + 1, inner))
          .filter(({ kind }) => kind === "function");
        if (given.length > 0) passed.push(call, ...inner);
        return given;
      });
    return wrapped.length > 0 ? wrapped : this.definitions;
  }

  private definitionOf(entity: Entity): Term {
    this.reader.flow.program.readShape(entity);
    return { is: "definition", entity };
  }

  private of(terms: Term[]): ValueView {
    return new ValueView(this.reader, terms);
  }

  private apart(terms: Term[]): ValueView[] {
    return terms.map((term) => this.of([term]));
  }
}

/** An annotation without arguments is given a site, at the name of what it annotates. */
export function invocationOf(reader: Reader, annotation: Expr, annotated: Entity): Invocation {
  const context = contextOf(annotated);
  if (annotation.op === "result") return reader.invocation(annotation.site, context);
  const { line, column } = annotated.shown.declaration.symbol!;
  return { site: { kind: "annotation", owner: annotated.parent!.index, callee: annotation, line, column }, context };
}

function lastNameOf(path: string): string {
  return /([^.()]*)[()]*$/.exec(path)![1]!;
}
