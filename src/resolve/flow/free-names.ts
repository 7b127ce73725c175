import type { Site } from "../../model/facts";
import { namedKey, Topic } from "../incremental/keys";
import { PairQuery } from "../incremental/tracker";
import type { Knowledge, Visible } from "../program/outward";
import { meantBy } from "../program/signatures";
import type { Entity } from "../program/unit";
import type { Flow } from "./flow";
import { Kind, Mode, type Value, valueFor } from "./values";

/** Evaluates a name that is looked for from its use outward, and so may be a member of the receiver. */
export class FreeNames {
  private readonly visible: PairQuery<Entity, string, Visible>;

  constructor(private readonly flow: Flow) {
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
    const visible = this.find(name, user);
    const receiver = this.receiverOf(visible, user);
    const found = receiver && lookup.find(receiver.entity!, name);
    if (found && found.declared.length + found.fields.length > 0) members.get(receiver, name, out, site);
    else evaluator.referents(meantBy(site, visible.referents), out);
  }
}
