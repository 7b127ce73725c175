import type { LanguageFamily } from "../../languages/language";
import { appendTo, groupBy } from "../../model/collections";
import type { Declaration, Expr, FileFacts, Site } from "../../model/facts";
import { symbolId } from "../../model/graph";
import { hashText, mix } from "../../model/hash";
import { siteAt } from "../../model/packed-facts";
import type { FlowCell } from "../flow/solver";
import type { Value } from "../flow/values";
import { namedKey, textKey, Topic } from "../incremental/keys";
import { indexesMentioning, isMember, mentionsOf, type MentionTopic } from "../mentions";

/** A declaration across edits: the object outlives its file's facts, so remembered answers can hold on to it. */
export class Entity {
  /** Its members by name, where it has any. For a module, what is declared, which may be more than is exported. */
  members: Map<string, Entity[]> | undefined;
  /** Kept here rather than in tables, since they are what the evaluator asks for most. */
  valueCell: FlowCell | undefined;
  typeCell: FlowCell | undefined;
  interned: Value | undefined;
  /** Its own, as a symbol or a field. */
  knownId: string | undefined;
  readonly key: number;

  constructor(
    public unit: Unit,
    public index: number,
    public declaration: Declaration,
    readonly parent: Entity | undefined,
    /** Its place among its parent's children of the same name. */
    readonly ordinal: number,
  ) {
    this.key = parent ? mix(hashText(declaration.name, parent.key), ordinal) : textKey(Topic.Body, unit.path);
  }

  /** Unique in the project, and free of positions. */
  get id(): string {
    return this.parent ? `${this.parent.id}\0${this.declaration.name}\0${this.ordinal}` : this.unit.path;
  }

  /** The nearest declaration around it, or itself, that the graph shows. */
  get shown(): Entity {
    return this.declaration.symbol ? this : this.parent!.shown;
  }

  get symbolId(): string {
    const { shown } = this;
    return (shown.knownId ??= symbolId(this.unit.path, shown.declaration.symbol!.qualifiedName));
  }

  /** Another declaration of its file. */
  at(index: number): Entity {
    return this.unit.entities[index]!;
  }
}

/** Whether it has members that are taken from an instance. */
export function isType({ declaration: { kind } }: Entity): boolean {
  return kind === "class" || kind === "interface" || kind === "object" || kind === "extension";
}

export interface UnitSource {
  path: string;
  family: LanguageFamily;
  isTest: boolean;
  isLibrary?: boolean;
  isInstalled?: boolean;
  mentions?: Int32Array;
}

/** A site with the file that holds it. Never remembered: an edit replaces the unit. */
export interface Call {
  unit: Unit;
  site: Site;
}

/** One version of a file, with its facts loaded. */
export class Unit {
  readonly path: string;
  readonly family: LanguageFamily;
  readonly isTest: boolean;
  readonly isLibrary: boolean;
  /** Of a library: it is a file of an installed package, and not the family's summary. */
  readonly isInstalled: boolean;
  readonly entities: Entity[] = [];
  /** What other modules see. */
  readonly exported: Map<string, Entity[]>;
  /** Holds what importing the module gives in its place. */
  readonly moduleValue: Entity | undefined;
  readonly resultCells = new Map<number, FlowCell>();
  private mentions: Int32Array | undefined;
  private callKeys: Set<number> | undefined;
  private typesById: Map<string, Entity> | undefined;

  /** @param previous the version that this one replaces, whose entities are taken over where they still exist */
  constructor(
    source: UnitSource,
    readonly facts: FileFacts,
    previous?: Unit,
  ) {
    ({ path: this.path, family: this.family, isTest: this.isTest, mentions: this.mentions } = source);
    this.isLibrary = source.isLibrary === true;
    this.isInstalled = source.isInstalled === true;
    const timesSeen = new Map<number, number>();
    const earlier = previous && groupBy(previous.entities, ({ key }) => key);
    const add = (declaration: Declaration): Entity => {
      const parent = this.entities[declaration.parent];
      const sameName = hashText(declaration.name, parent?.key);
      const ordinal = timesSeen.get(sameName) ?? 0;
      timesSeen.set(sameName, ordinal + 1);
      const fresh = new Entity(this, this.entities.length, declaration, parent, ordinal);
      const entity = earlier?.get(fresh.key)?.find((each) => isAtSamePlace(each, fresh)) ?? fresh;
      if (entity !== fresh)
        Object.assign(entity, {
          unit: this,
          index: fresh.index,
          declaration,
          members: undefined,
          knownId: undefined,
        });
      this.entities.push(entity);
      if (isMember(facts, declaration)) appendTo((parent!.members ??= new Map()), declaration.name, entity);
      return entity;
    };
    const alias = (name: string, value: Expr): Entity =>
      value.op === "ref"
        ? this.entities[value.to]!
        : add({ kind: "import", name, parent: 0, local: true, values: [value] });

    for (const declaration of facts.declarations) add(declaration);
    this.exported =
      (facts.exports && (!this.isLibrary || this.isInstalled) ? undefined : this.module.members) ?? new Map();
    for (const [name, value] of facts.exports ?? []) appendTo(this.exported, name, alias(name, value));
    this.moduleValue = facts.moduleValue && alias("", facts.moduleValue);
  }

  get module(): Entity {
    return this.entities[0]!;
  }

  site(index: number): Site {
    return siteAt(this.facts, index);
  }

  typeById(id: string): Entity | undefined {
    return (this.typesById ??= new Map(this.entities.filter(isType).map((type) => [type.id, type]))).get(id);
  }

  /** The indexes of the sites, stores or declarations that mention the name. */
  mentioning(topic: MentionTopic, name: string): number[] {
    return indexesMentioning((this.mentions ??= mentionsOf(this.facts)), textKey(topic, name));
  }

  /** Whether the declaration's own code makes a call by that name. */
  hasCallNamed(owner: Entity, name: string): boolean {
    const isCall = ({ kind }: Site): boolean => kind !== "read" && kind !== "write";
    this.callKeys ??= new Set(this.facts.sites.filter(isCall).map((site) => this.siteKey(site)));
    return this.callKeys.has(namedKey(Topic.Sites, owner.key, name));
  }

  /** The sites of one name in one function share a key, so that adding a call renames no other. */
  siteKey({ owner, name, callee }: Site): number {
    return namedKey(Topic.Sites, this.entities[owner]!.key, name ?? (callee.op === "member" ? callee.name : ""));
  }
}

function isAtSamePlace(a: Entity, b: Entity): boolean {
  return a.parent === b.parent && a.ordinal === b.ordinal && a.declaration.name === b.declaration.name;
}
