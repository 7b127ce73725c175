/** Which views a controller or a mailer renders, and what they see of it. */
import { posix } from "node:path";
import { isTemplate } from "../../languages/registry";
import { partialName, railsName } from "../../languages/templates/names";
import type { Call, Finder, Value, Wire } from "../framework";
import type { Outcome, Summary } from "../summary";
import { camelized } from "../support/inflections";
import { contextOf } from "../support/templates";

const RENDERER = /(?:^|\/)app\/(?:controllers\/(.+)_controller|mailers\/(.+))\.rb$/;

function folderOfViews(file: string): string | undefined {
  return RENDERER.exec(file)?.slice(1).find(Boolean);
}

/** An action renders the view of its own name, unless it does something else. */
export function addImplicitViews(module: Value, wire: Wire): void {
  const folder = folderOfViews(module.file);
  if (folder === undefined) return;
  for (const type of wire.classesNamed(camelized(module.name)).filter(({ file }) => file === module.file)) {
    wire.seemsToConsume("template", `layouts/${folder}`, type);
    for (const action of type.members)
      if (action.kind === "function") wire.seemsToConsume("template", `${folder}/${action.name}`, action);
  }
}

export function addRender(call: Call, wire: Wire): void {
  const folder = folderOfViews(call.caller.file);
  if (folder === undefined) return;
  const whole = (name: string): string => (name.includes("/") ? name.replace(/^\//, "") : `${folder}/${name}`);
  if (call.spelledName === "layout")
    for (const name of call.arg(0).texts) wire.seemsToConsume("template", `layouts/${name}`);
  else
    for (const name of call.arg(0, "action", "template").texts)
      wire.consume("template", whole(name).replace(/\.[^/]*$/, ""));
  for (const name of call.arg("partial").texts) wire.consume("template", partialName(name, folder));
}

export const viewContext: Summary["supplied"] = {
  applies: (_, path) => isTemplate(path),
  give(name, module, find) {
    if (!name.startsWith("@")) {
      const helpers = find.methodsNamed(name).filter(({ file }) => /(?:^|\/)app\/(?:helpers|controllers)\//.test(file));
      const inHelpers = helpers.filter(({ file }) => file.includes("helpers/"));
      return inHelpers.length > 0 ? inHelpers : helpers.filter(({ parent }) => isOffered(name, parent));
    }
    return contextOf(name, module, find, {
      namesOf: (path) => [railsName(path)],
      passedBy: () => undefined,
      otherwise: (view) => fieldOfRenderer(name, posix.dirname(view), find),
    });
  },
};

function isOffered(name: string, controller: Value): boolean {
  return controller.callsInside("helper_method").some(({ args }) => args.some(({ text }) => text === name));
}

function fieldOfRenderer(name: string, folder: string, find: Finder): Outcome {
  const stem = camelized(folder === "layouts" ? "application" : posix.basename(folder));
  return [...find.classesNamed(`${stem}Controller`), ...find.classesNamed(stem)]
    .filter(({ file }) => folderOfViews(file) === (folder === "layouts" ? "application" : folder))
    .map((type) => type.member(name));
}
