import type { FileWiring } from "../../model/wiring";
import type { Unit } from "../program/unit";

/** Adds the keys that a file spells in its own syntax, which need no rule. */
export function addOwnKeys({ facts, entities, path }: Unit, { provisions, uses }: FileWiring): void {
  for (const { role, channel, key, owner, line, column } of facts.keys ?? []) {
    const at = { file: path, line, column, from: entities[owner]!.symbolId };
    if (role === "provides") provisions.push({ channel, key, target: at.from, at });
    else if (role !== "tries") uses.push({ channel, key, kind: role, at });
    else uses.push({ channel, key, kind: channel === "template" ? "calls" : "references", seeming: true, at });
  }
}
