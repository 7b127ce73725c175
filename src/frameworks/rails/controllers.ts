import type { Call, Finder, Value } from "../framework";
import { camelized } from "../support/inflections";
import { textsIn } from "../support/paths";

export const ACTION_CALLBACKS = [
  "before_action",
  "prepend_before_action",
  "append_before_action",
  "around_action",
  "after_action",
];
const SKIPS = ["skip_before_action", "skip_around_action", "skip_after_action"];

/** @param path as routes name it: `admin/users` */
export function controllerAt(path: string, routesFile: string, find: Finder): Value | undefined {
  const application = routesFile.replace(/config\/routes.*/, "");
  const found = find
    .classesNamed(`${camelized(path.split("/").at(-1)!)}Controller`)
    .filter(({ file }) => `/${file}`.endsWith(`/controllers/${path}_controller.rb`));
  return found.find(({ file }) => file.startsWith(`${application}app/`)) ?? found[0];
}

/** The callbacks of the controller, its bases and its concerns. One from a gem is given by its name. */
export function callbacksOf(controller: Value, action: string): Value[] {
  const chain = new Map<string, Value>();
  for (const call of controller.lineage
    .toReversed()
    .flatMap((each) => each.callsInside(...ACTION_CALLBACKS, ...SKIPS))) {
    for (const named of call.args) {
      const name = named.text;
      if (name === undefined || !appliesTo(call, action)) continue;
      if (SKIPS.includes(call.name)) chain.delete(name);
      else chain.set(name, controller.member(name).definitions[0] ?? named);
    }
  }
  return [...chain.values()];
}

/** Whether the call's `only` and `except` leave the action in. */
export function appliesTo(call: Call, action: string): boolean {
  const only = call.arg("only");
  return (!only.exists || textsIn(only).includes(action)) && !textsIn(call.arg("except")).includes(action);
}
