import type { At, FieldName, LinkOptions, Mount, Route, Scope, Value, Wire } from "../../frameworks/framework";
import type { Channel } from "../../model/channels";
import type { Site } from "../../model/facts";
import { ANY_METHOD, type EntryKind, type FileWiring, type WiringPlace } from "../../model/wiring";
import { symbolsAmong } from "../edges/accesses";
import { textKey, Topic } from "../incremental/keys";
import type { Entity, Unit } from "../program/unit";
import { CallView } from "./call-view";
import { classesOf, type NamedFields, noteField } from "./field-names";
import { ProjectFinder } from "./finder";
import { nameOfCall } from "./identities";
import type { Reader } from "./reader";
import { PARAMETER_PATH } from "./terms";
import type { ValueView } from "./value-view";

const PARTS = ["routes", "mounts", "guards", "provisions", "uses", "entries", "edges"] as const;

/** What rules have found so far in one file. */
export class Records {
  readonly wiring: FileWiring;

  /** Those of every try count, since no caller can make a name in this file mean less. */
  constructor(
    readonly unit: Unit,
    readonly fields: NamedFields,
  ) {
    const { isTest } = unit;
    this.wiring = {
      isTest,
      routes: [],
      mounts: [],
      guards: [],
      provisions: [],
      uses: [],
      entries: [],
      edges: [],
      bodies: [],
    };
  }

  get declaresPaths(): boolean {
    return this.wiring.routes.length + this.wiring.mounts.length > 0;
  }

  addAll({ wiring }: Records): void {
    for (const part of PARTS) for (const record of wiring[part]) (this.wiring[part] as unknown[]).push(record);
  }

  /** Each record once. Undefined where there is none. */
  finish(): FileWiring | undefined {
    const { wiring } = this;
    if (PARTS.every((part) => wiring[part].length === 0)) return undefined;
    const distinct = PARTS.map((part) => [
      part,
      [...new Map(wiring[part].map((each) => [JSON.stringify(each), each])).values()],
    ]);
    return { ...wiring, ...Object.fromEntries(distinct) } as FileWiring;
  }
}

/** Turns what one rule says into records, which hold ids and texts and nothing of the resolver. */
export class Recorder extends ProjectFinder implements Wire {
  private readonly wiring: FileWiring;

  constructor(
    reader: Reader,
    private readonly records: Records,
    private readonly framework: string,
    private readonly matched: At,
  ) {
    super(reader, records.unit);
    this.wiring = records.wiring;
  }

  get file(): string {
    return this.records.unit.path;
  }

  classesOf(value: Value): Value[] {
    return classesOf(value as ValueView, false);
  }

  rowsIn(value: Value): Value[] {
    return classesOf(value as ValueView, true);
  }

  field(name: FieldName, types: readonly Value[], fields: readonly Value[] = []): void {
    const { unit, fields: named } = this.records;
    const subject = name.from ?? (name.at instanceof CallView ? name.at : this.matched);
    const from = (subject instanceof CallView ? subject.caller : (subject as Value)).id;
    const place = { ...this.placeOf(subject), from: from ?? unit.path };
    if (place.file === unit.path) noteField(named, name, place, types, fields);
  }

  route(route: Route): void {
    const { kind = "route", methods = [], path, handler, scope, through = [], name, ifMounted, at: where } = route;
    const { wrappings } = handler as ValueView;
    const makings = through.flatMap((each) => (each as ValueView).madeBy().at(-1) ?? []);
    const settings = [...makings, ...wrappings].flatMap((call) => this.namedIn(call));
    const at = this.placeOf(where);
    const isInPlace = (each: Entity): boolean =>
      each.unit === this.records.unit &&
      !each.declaration.symbol &&
      each.declaration.kind === "function" &&
      each.symbolId === at.from;
    const [target] = entitiesOf(handler.unwrapped);
    const bodies = entitiesOf([...through, handler].flatMap((each) => each.unwrapped)).filter(isInPlace);
    const shared = {
      kind,
      framework: this.framework,
      path,
      handler: target && !isInPlace(target) ? target.symbolId : undefined,
      bodies: bodies.length > 0 ? bodies.map(({ key }) => key) : undefined,
      heldBy: bodies.map(variableHolding).findLast(Boolean),
      endLine: bodies.at(-1)?.declaration.endLine,
      through: [...namesOf(through), ...wrappersIn(wrappings)],
      settings: settings.length > 0 ? [...new Set(settings)] : undefined,
      name,
      ifMounted: ifMounted || undefined,
      ignoresCase: route.ignoresCase || undefined,
      at,
    };
    for (const each of this.scopesOrNone(scope))
      for (const method of methods.length > 0 ? methods : [ANY_METHOD])
        this.wiring.routes.push({ ...shared, method: method.toUpperCase(), scope: each });
  }

  mount({ child, parent, prefix = "", namespace, through = [], fallback }: Mount): void {
    const shared = {
      prefix,
      namespace,
      through: namesOf(through),
      fallback: fallback || undefined,
      at: this.placeOf(),
    };
    for (const each of this.scopesOf(child))
      for (const above of this.scopesOrNone(parent)) this.wiring.mounts.push({ ...shared, child: each, parent: above });
  }

  guard(
    scope: Scope,
    through: readonly Value[],
    { prefix, ordered }: { prefix?: string; ordered?: boolean } = {},
  ): void {
    const shared = { through: namesOf(through), prefix, ordered: ordered || undefined, at: this.placeOf() };
    if (shared.through.length > 0)
      for (const each of this.scopesOf(scope)) this.wiring.guards.push({ ...shared, scope: each });
  }

  request(method: string | undefined, url: string, at?: At): void {
    this.wiring.uses.push({
      channel: "http",
      key: url,
      method: method?.toUpperCase() ?? ANY_METHOD,
      kind: "calls",
      at: this.placeOf(at),
    });
  }

  seemsToRequest(method: string, url: string): void {
    this.request(method, url, this.reader.assumed.length > 0 ? undefined : this.matched);
    this.wiring.uses.at(-1)!.seeming = true;
  }

  provide(channel: Channel, key: string, target: Value | undefined, value?: string): void {
    this.wiring.provisions.push({ channel, key, target: target?.id, value, at: this.placeOf() });
  }

  consume(channel: Channel, key: string, kind: "calls" | "references" = "calls", at?: At): void {
    this.wiring.uses.push({ channel, key, kind, at: this.placeOf(at) });
  }

  seemsToConsume(channel: Channel, key: string, at?: At): void {
    this.wiring.uses.push({ channel, key, kind: "calls", seeming: true, at: this.placeOf(at) });
  }

  name(channel: Channel, key: string, target: Value, at?: At): void {
    const found = target.exists ? target.definitions.flatMap(({ id }) => id ?? []) : undefined;
    const targets = target.kind === "module" ? [target.id!] : found;
    this.wiring.uses.push({ channel, key, kind: "references", found: targets ?? false, at: this.placeOf(at) });
  }

  entry(kind: Exclude<EntryKind, "route" | "page">, handler: Value, name?: string): void {
    for (const each of handler.kind === "module" ? [handler] : handler.unwrapped) {
      const { id } = each;
      if (id === undefined) continue;
      const { file, line } = this.placeOf(each);
      this.wiring.entries.push({ id, kind, handler: id, framework: this.framework, file, line, name });
    }
  }

  link(channel: Channel, to: Value, { from: source, kind = "calls", isDoubtful }: LinkOptions = {}): void {
    if (source && source.id === undefined) return;
    const { from, line, column } = this.placeOf(source);
    const targets = to.unwrapped.flatMap(({ id }) => id ?? []).filter((id) => id !== from);
    const evidence = targets.length === 1 && !isDoubtful ? "exact" : "possible";
    for (const id of targets) this.wiring.edges.push({ kind, from, to: id, line, column, evidence, channel });
  }

  /** The project's variables and classes among its arguments. */
  private namedIn({ site, context: { unit } }: CallView): string[] {
    const { names, program } = this.reader.flow;
    const named = symbolsAmong((site.args ?? []).flatMap(({ value }) => names.referents(value, unit)));
    for (const each of named) program.readShape(each);
    return named.flatMap(({ declaration, symbolId }) =>
      /^(?:variable|class)$/.test(declaration.symbol!.kind) ? symbolId : [],
    );
  }

  private placeOf(at?: At): WiringPlace {
    const helperCall = at ? undefined : this.reader.assumed[this.reader.textLevel - 1]?.call;
    if (helperCall) return this.sitePlace(helperCall.unit, helperCall.site);
    const subject = at ?? this.matched;
    if (subject instanceof CallView) return this.sitePlace(subject.context.unit, subject.site);
    const entity = (subject as ValueView).entity?.shown;
    if (!entity) return this.placeOf();
    const { line, column } = entity.declaration.symbol!;
    return { file: this.withPositions(entity.unit), line: Math.max(line, 1), column, from: entity.symbolId };
  }

  private sitePlace(unit: Unit, { owner, line, column }: Site): WiringPlace {
    const within: number[] = [];
    let entity = unit.entities[owner]!;
    for (; !entity.declaration.symbol; entity = entity.parent!) within.push(entity.key);
    return {
      file: this.withPositions(unit),
      line,
      column,
      from: entity.symbolId,
      within: within.length > 0 ? within : undefined,
    };
  }

  /** Nothing else that is read of another file depends on its lines. */
  private withPositions({ path }: Unit): string {
    this.reader.flow.program.tracker.read(textKey(Topic.Text, path));
    return path;
  }

  private scopesOrNone(scope: Scope | undefined): (string | undefined)[] {
    const scopes = scope === undefined ? [] : this.scopesOf(scope);
    return scopes.length > 0 ? scopes : [undefined];
  }

  private scopesOf(scope: Scope): string[] {
    if (typeof scope === "string") return [scope];
    if (scope instanceof CallView) return [nameOfCall(scope.made)];
    return (scope as ValueView).identities;
  }
}

function entitiesOf(values: Value[]): Entity[] {
  return values.flatMap((each) => (each as ValueView).entity ?? []);
}

function variableHolding({ declaration: { passedTo }, unit }: Entity): string | undefined {
  const definition = passedTo === undefined ? undefined : unit.site(passedTo).definition;
  const holder = definition === undefined ? undefined : unit.entities[definition]!;
  return holder?.declaration.symbol?.kind === "variable" ? holder.symbolId : undefined;
}

/** The project's functions among them. One that has no name is known by the function that makes it. */
function wrappersIn(calls: readonly CallView[]): string[] {
  const functions = entitiesOf(calls.flatMap(({ callee }) => callee.definitions)).map(({ shown }) => shown);
  return functions.flatMap(({ declaration, symbolId }) => (declaration.kind === "function" ? symbolId : []));
}

/** Symbol ids, and for outside code its access path or the name that it is given by. */
function namesOf(values: readonly Value[]): string[] {
  return values.flatMap((value) => {
    const { unwrapped, paths } = value;
    // What has no name is known by the function that made it: `requireRole("admin")`.
    const named = unwrapped.some(({ id }) => id)
      ? unwrapped
      : value.madeBy().flatMap(({ callee }) => callee.definitions);
    if (unwrapped.length > 0) return named.flatMap(({ id, kind }) => (kind !== "module" && id) || []);
    return [...paths, ...value.each.flatMap(({ baseText }) => baseText ?? [])]
      .filter((path) => !path.startsWith(PARAMETER_PATH))
      .slice(0, 1)
      .map((path) => path.replaceAll("::", "."));
  });
}
