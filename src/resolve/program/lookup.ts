import { add, addAll, type Value } from "../flow/values";
import { namedKey, Topic } from "../incremental/keys";
import { NamedAnswers } from "../incremental/tracker";
import type { Hierarchy } from "./hierarchy";
import type { Program } from "./program";
import type { Entity } from "./unit";

export interface Found {
  /** What the nearest class that declares the name has under it: a getter with its setter, say. */
  declared: Entity[];
  /** The fields of that name that methods assign, in the class and all its ancestors. */
  fields: Entity[];
  /** What it may be when both are empty. */
  beyond: Value[];
}

/** Finds a class's members up and down its hierarchy. */
export class Lookup {
  private readonly found: NamedAnswers<Entity, Found>;
  private readonly overriding: NamedAnswers<Entity, Entity[]>;
  private readonly following: NamedAnswers<Entity, Entity[]>;

  constructor(
    private readonly program: Program,
    private readonly hierarchy: Hierarchy,
  ) {
    this.found = new NamedAnswers(program.tracker);
    this.overriding = new NamedAnswers(program.tracker);
    this.following = new NamedAnswers(program.tracker);
  }

  find(type: Entity, name: string): Found {
    return this.found.remember(type, name, namedKey(Topic.Member, type.key, name), () => {
      const { classes, beyond } = this.hierarchy.lineage(type);
      return { ...this.findIn(classes, name), beyond };
    });
  }

  /** What the class itself would have inherited. */
  inherited(type: Entity, name: string): Entity[] {
    return this.findIn(this.hierarchy.lineage(type).classes.slice(1), name).declared;
  }

  /** What `super` may reach. In a subclass with several bases, that can be a sibling of the class. */
  afterClass(type: Entity, name: string): readonly Entity[] {
    return this.following.remember(type, name, namedKey(Topic.Overrides, ~type.key, name), () => {
      const out = [...this.inherited(type, name)];
      for (const descendant of this.hierarchy.mixingDescendants(type)) {
        const { classes } = this.hierarchy.lineage(descendant);
        if (!classes.includes(type)) continue;
        const next = this.findIn(classes.slice(classes.indexOf(type) + 1), name).declared;
        addAll(
          out,
          next.filter(({ declaration }) => !declaration.abstract),
        );
      }
      return out;
    });
  }

  /** The other declarations of the name that a subclass may use, its own or from another of its bases. */
  overrides(type: Entity, name: string): readonly Entity[] {
    const descendants = this.hierarchy.descendants(type);
    if (descendants.length === 0) return descendants;
    return this.overriding.remember(type, name, namedKey(Topic.Overrides, type.key, name), () => {
      // One dependency on the name stands for one on each of what may be hundreds of classes.
      if (this.program.mentions.pathsMentioning(Topic.Declared, name, type.unit)!.length === 0) return [];
      const out = this.hierarchy.descendants(type).flatMap(({ members }) => members?.get(name) ?? []);
      for (const descendant of this.hierarchy.mixingDescendants(type)) {
        addAll(
          out,
          this.find(descendant, name).declared.filter(({ unit }) => !unit.isLibrary),
        );
      }
      const { declared } = this.find(type, name);
      return out.filter((entity) => !declared.includes(entity));
    });
  }

  private findIn(classes: Entity[], name: string): Pick<Found, "declared" | "fields"> {
    const declared: Entity[] = [];
    const fields: Entity[] = [];
    for (const owner of classes) {
      const isNearest = declared.length === 0;
      for (const member of this.program.membersNamed(owner, name)) {
        if (member.declaration.field) add(fields, member);
        else if (isNearest) declared.push(member);
      }
      if (declared[0]?.declaration.kind === "function") break;
    }
    return { declared, fields };
  }
}
