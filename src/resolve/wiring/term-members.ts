import type { Expr } from "../../model/facts";
import { MAX_TEXTS } from "../limits";
import { isExternal } from "../program/modules";
import { type Entity, isType } from "../program/unit";
import type { Reader } from "./reader";
import { contextOf, type Frame, type Term } from "./terms";

/** Takes members and items out of terms. */
export class TermMembers {
  constructor(private readonly reader: Reader) {}

  get(owner: Term, key: string | number): Term[] {
    const { reader } = this;
    const name = String(key);
    switch (owner.is) {
      case "table":
        return this.itemsWhere(
          owner,
          (item) => item.key === key || (item.key === undefined && typeof key === "number"),
        );
      case "outside": {
        // `import express from "express"` and `require("express")` give the same thing.
        const isDefault = name === "default" && !owner.owner && !owner.made;
        return isDefault ? [owner] : reader.outside(`${owner.path}.${name}`, { owner });
      }
      case "module": {
        const found = reader.flow.modules.member(owner.module, name);
        const specifier = owner.specifier ?? owner.module.module!.package;
        const isOutside = specifier !== undefined && found.length > 0 && found.every(isExternal);
        return isOutside ? reader.outside(`${specifier}.${name}`) : reader.referents(found);
      }
      case "definition":
      case "instance":
        if (isType(owner.entity)) return this.ofType(owner, name);
        if (owner.entity.declaration.kind === "function") return this.ofDecorated(owner, name);
        return reader.referents(reader.flow.program.membersNamed(owner.entity, name));
      default:
        return [];
    }
  }

  items(term: Term): Term[] {
    if (term.is === "outside") return [{ is: "outside", path: `${term.path}[]`, owner: term }];
    return term.is === "table" ? this.itemsWhere(term, () => true) : [];
  }

  keys(term: Term): string[] {
    const { program, hierarchy, modules } = this.reader.flow;
    if (term.is === "table") return term.items.flatMap(({ key }) => (typeof key === "string" ? key : []));
    if (term.is === "module") return modules.unitsOf(term.module).flatMap(({ module }) => program.memberNames(module));
    if (term.is !== "definition" && term.is !== "instance") return [];
    const bodies = isType(term.entity) ? hierarchy.lineage(term.entity).bodies.flat() : [term.entity];
    return bodies.flatMap((body) => (body.unit.isLibrary ? [] : program.memberNames(body)));
  }

  /** The access paths of the supertypes that are not the project's. */
  outsideBases(type: Entity): string[] {
    const { reader } = this;
    const bases = reader.guarded(type, () =>
      reader.flow.hierarchy
        .lineage(type)
        .bodies.flat()
        .filter(({ unit }) => !unit.isLibrary)
        .flatMap((body) => {
          reader.flow.program.readShape(body);
          return (body.declaration.supertypes ?? []).flatMap((base) => reader.named(base, contextOf(body)));
        }),
    );
    return [...new Set(bases.flatMap((base) => (base.is === "outside" ? base.path : [])))];
  }

  /** What is applied, without the arguments that an annotation has. */
  calleeOf(annotation: Expr, annotated: Entity): Expr {
    return annotation.op === "result"
      ? this.reader.invocation(annotation.site, contextOf(annotated)).site.callee
      : annotation;
  }

  /** A list may hold its own items: `xs.extend(xs)`. */
  private itemsWhere(
    { items, context }: Term & { is: "table" },
    isWanted: (item: { key?: string | number }) => boolean,
  ): Term[] {
    const { reader } = this;
    return items.filter(isWanted).flatMap(({ value }) => reader.guarded(value, () => reader.read(value, context)));
  }

  private ofType(owner: Term & { is: "definition" | "instance" }, name: string): Term[] {
    const { reader } = this;
    const { declared, fields } = reader.flow.lookup.find(owner.entity, name);
    const isInstance = owner.is === "instance" || owner.entity.declaration.kind === "object";
    const own = [...declared, ...(isInstance ? fields : [])].filter(({ unit }) => !unit.isLibrary);
    if (owner.entity.declaration.kind === "object" && owner.is === "definition") {
      const [written] = reader.flow.program.membersNamed(owner.entity, name);
      const spread = !written || written.declaration.replaceable ? this.ofSpread(owner, name) : [];
      if (spread.length > 0) return spread;
    }
    if (own.length === 0) {
      const step = `${isInstance ? "()" : ""}.${name}`;
      return this.outsideBases(owner.entity).flatMap((base) => reader.outside(base + step, { owner }));
    }
    const isLeftToHeirs = ({ declaration, parent }: Entity): boolean =>
      parent!.declaration.kind === "class" &&
      (declaration.abstract === true || (declaration.kind === "variable" && !declaration.values));
    if (owner.is === "instance" && !owner.made && own.every(isLeftToHeirs)) {
      const overrides = reader.flow.lookup
        .overrides(owner.entity, name)
        .filter(({ declaration }) => declaration.values);
      if (overrides.length > 0 && overrides.length <= MAX_TEXTS)
        return overrides.flatMap(({ parent }) => this.ofType({ is: "instance", entity: parent! }, name));
    }
    const frame = owner.is === "definition" ? owner.frame : this.constructorFrame(owner);
    return own.flatMap((member) => {
      const context = contextOf(member, frame);
      if (member.declaration.accessor === "get") return reader.held(member, context);
      return reader
        .entity(member, context)
        .map((term) => (term.is === "definition" && term.entity === member ? { ...term, owner } : term));
    });
  }

  /** What the last spread with such a member puts into an object. */
  private ofSpread({ entity, frame }: Term & { is: "definition" }, name: string): Term[] {
    const { reader } = this;
    const found = (entity.declaration.supertypes ?? []).map((type) =>
      type.is === "typeOf"
        ? reader.guarded(type.of, () =>
            reader
              .read(type.of, contextOf(entity, frame))
              .flatMap((term) => (term.is === "outside" ? [] : this.get(term, name))),
          )
        : [],
    );
    return found.findLast((terms) => terms.length > 0) ?? [];
  }

  private constructorFrame(instance: Term & { is: "instance" }): Frame | undefined {
    const { entity, made } = instance;
    const name = entity.unit.family.traits.constructorNames[0];
    const target = made && name !== undefined ? this.reader.flow.lookup.find(entity, name).declared[0] : undefined;
    return target && this.reader.enter(target, made!, instance, undefined);
  }

  /** An outside decorator gives a function its members: a task's `delay`, a command group's `command`. */
  private ofDecorated(owner: Term & { is: "definition" | "instance" }, name: string): Term[] {
    const { reader } = this;
    const { entity } = owner;
    return reader.guarded(entity, () =>
      (entity.declaration.annotations ?? [])
        .flatMap((annotation) => reader.read(this.calleeOf(annotation, entity), contextOf(entity)))
        .flatMap((term) => (term.is === "outside" ? reader.outside(`${term.path}().${name}`, { owner }) : [])),
    );
  }
}
