import type { Site } from "../../model/facts";
import { namedKey, Topic } from "../incremental/keys";
import { PairQuery } from "../incremental/tracker";
import type { Knowledge, Visible } from "../program/outward";
import { meantBy, withArity } from "../program/signatures";
import type { Entity } from "../program/unit";
import type { Flow } from "./flow";
import { ImplicitReceivers } from "./implicit-receivers";
import { add, Kind, Mode, type Value, valueFor } from "./values";

/** Evaluates a name that is looked for from its use outward, and so may be a member of the receiver. */
export class FreeNames {
  readonly implicit: ImplicitReceivers;
  private readonly visible: PairQuery<Entity, string, Visible>;

  constructor(private readonly flow: Flow) {
    this.implicit = new ImplicitReceivers(flow);
    const knowledge: Knowledge = {
      membersOfType: (type, name) => {
        const { declared, fields } = flow.lookup.find(flow.hierarchy.wholeOf(type), name);
        return declared.length + fields.length > 0 ? [...declared, ...fields] : flow.program.membersNamed(type, name);
      },
      opened: (name, scope) => flow.names.opened(name, scope),
    };
    this.visible = new PairQuery(
      flow.program.tracker,
      (scope, name) => namedKey(Topic.Visible, scope.key, name),
      (scope, name) => flow.names.outward.find(name, scope, knowledge),
    );
  }

  find(name: string, user: Entity): Visible {
    return this.visible.get(this.flow.names.outward.scopeAround(user), name);
  }

  /** What the name is a member of, if anything. */
  receiverOf({ holder, isOpened }: Visible, user: Entity): Value | undefined {
    if (!holder) return undefined;
    const type = this.flow.hierarchy.wholeOf(holder);
    if (isOpened) return valueFor(type, Kind.Instance, Mode.Open);
    let member = user;
    while (member !== holder && member.parent !== holder) member = member.parent!;
    return valueFor(type, member.declaration.receiver ? Kind.Class : Kind.Instance, Mode.Self);
  }

  /** @param site the call, where the name is called */
  evaluate(name: string, user: Entity, site: Site | undefined, out: Value[]): void {
    const { members, evaluator, lookup } = this.flow;
    // A property that is named after its type does not hide that from `new`.
    if (site?.kind === "construct" && user.unit.family.traits.overloading)
      return evaluator.referents(
        withArity(this.flow.names.referents(site.callee, user.unit), site.typeArgs?.length),
        out,
      );
    const implied: Value[] = [];
    const mayBeOutside = this.implicit.having(name, user, site, implied);
    for (const each of implied)
      if (name === user.unit.family.traits.implicitReceiver) add(out, each);
      else if (!this.flow.addedMembers.get(each, name, user.unit, site, out)) members.get(each, name, out, site);
    if (!mayBeOutside) return;
    const visible = this.find(name, user);
    const receiver = this.receiverOf(visible, user);
    const found = receiver && lookup.find(receiver.entity!, name);
    if (found && found.declared.length + found.fields.length > 0) members.get(receiver, name, out, site);
    else evaluator.referents(meantBy(site, visible.referents), out);
  }
}
