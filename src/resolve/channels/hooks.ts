import { groupBy } from "../../model/collections";
import type { Site } from "../../model/facts";
import { isCompoundName } from "../../model/spellings";
import type { Flow } from "../flow/flow";
import { Kind } from "../flow/values";
import { keyOf, namedKey, Topic } from "../incremental/keys";
import { Query } from "../incremental/tracker";
import { isCalled, replaces } from "../program/signatures";
import { Entity } from "../program/unit";

const CALL_TOPICS = [Topic.Called, Topic.CalledBare] as const;

export interface OutsideView {
  /** It has a supertype that is not the project's, whose code therefore holds each instance. */
  hasOutsideBase: boolean;
  hooks: Entity[];
}

/**
 * Which methods of a class may override those of an outside type. Outside types are never read, so that is any method
 * which says so or calls its namesake through `super`, and else any that the project does not call itself.
 */
export class Hooks {
  private readonly views: Query<Entity, OutsideView>;

  constructor(private readonly flow: Flow) {
    this.views = new Query(
      flow.program.tracker,
      ({ key }) => keyOf(Topic.Hooks, key),
      (type) => this.find(type),
    );
  }

  of(type: Entity): OutsideView {
    return this.views.get(type);
  }

  private find(type: Entity): OutsideView {
    const { hierarchy, program } = this.flow;
    const { constructorNames, implementsSilently, rootClass } = type.unit.family.traits;
    const bodies = hierarchy
      .lineage(type)
      .bodies.flat()
      .filter(({ unit }) => !unit.isLibrary);
    const leadsOutside = (body: Entity): boolean =>
      hierarchy
        .supertypesNamedBy(body)
        .some((base) => !(base instanceof Entity) || (base.unit.isLibrary && base.declaration.name !== rootClass));
    // An outranked extension holds the methods of its supertypes, and nothing else does.
    const hasOutsideBase = bodies.some((body) => !body.declaration.outranked && leadsOutside(body));
    const methods = bodies
      .flatMap((body) => program.memberNames(body).flatMap((name) => body.members!.get(name)!))
      .filter((each) => isCalled(each) && !constructorNames.includes(each.declaration.name));
    const hooks: Entity[] = [];
    const replaced = new Set<Entity>();
    const byName = groupBy(methods, ({ declaration }) => declaration.name);
    for (const method of methods) {
      const { name, symbol, abstract, prototype, receiver } = method.declaration;
      if (replaced.has(method) || !symbol || symbol.isTest || abstract || prototype) continue;
      const namesakes = byName.get(name)!;
      const position = namesakes.indexOf(method);
      const versions = namesakes.filter(
        (each, at) => (at >= position || each.declaration.prototype) && replaces(method, each),
      );
      for (const version of versions) replaced.add(version);
      const { declaration: first, parent: home } = versions.at(-1)!;
      const isHook = home!.declaration.outranked
        ? leadsOutside(home!)
        : (first.overriding ??
          ((hasOutsideBase || implementsSilently === true) &&
            !(receiver && method.declaration.final) &&
            (this.callsSuper(versions.at(-1)!) || !this.isCalledByProject(versions))));
      if (isHook) hooks.push(method);
    }
    return { hasOutsideBase, hooks };
  }

  private callsSuper(method: Entity): boolean {
    const { unit, index, key, declaration } = method;
    this.flow.program.tracker.read(namedKey(Topic.Sites, key, declaration.name));
    return CALL_TOPICS.flatMap((topic) => unit.mentioning(topic, declaration.name))
      .map((each) => unit.site(each))
      .some((site) => site.owner === index && isThroughSuper(site));
  }

  /** A name that is called too often to ask is a common one, such as `get` or `run`, as those of hooks are. */
  private isCalledByProject(versions: readonly Entity[]): boolean {
    const { program, evaluator } = this.flow;
    const { unit: home, declaration } = versions[0]!;
    const { name } = declaration;
    const isTelling = isCompoundName(name);
    for (const topic of CALL_TOPICS) {
      for (const unit of program.unitsMentioning(topic, name, home) ?? []) {
        for (const site of unit.mentioning(topic, name).map((each) => unit.site(each))) {
          if (isThroughSuper(site)) continue;
          for (const { kind, entity } of evaluator.valuesOf(site.callee, unit, site)) {
            const isUnknown = kind === Kind.Unknown || kind === Kind.Argument;
            if (isUnknown ? isTelling : versions.includes(entity!)) return true;
          }
        }
      }
    }
    return false;
  }
}

function isThroughSuper({ callee }: Site): boolean {
  return callee.op === "member" && callee.of.op === "super";
}
