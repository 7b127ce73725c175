/** Joins a component to its template, and a template to the components, directives and pipes that it uses. */
import { posix } from "node:path";
import { isTemplate } from "../../languages/registry";
import { COMPONENT } from "../../languages/templates/angular";
import { elementKey, pipeKey } from "../../languages/templates/names";
import type { Call, Value, Wire } from "../framework";
import { instanceOf, type Summary } from "../summary";

export function addTemplateKeys(annotation: Call, type: Value, wire: Wire): void {
  const options = annotation.arg(0);
  const [template, name] = [templateOf(annotation, type), options.get("name").text];
  if (template !== undefined && isTemplate(template)) wire.consume("template", template, "calls", type);
  if (annotation.name === "Pipe" && name) wire.provide("template", pipeKey(name), type.member("transform"));
  for (const selector of options.get("selector").text?.split(",") ?? []) {
    const part = /\[[\w-]+\]/.exec(selector)?.[0] ?? /^\s*([\w-]+)\s*$/.exec(selector)?.[1];
    if (part) wire.provide("template", elementKey(part), type);
  }
}

function templateOf(annotation: Call, type: Value): string | undefined {
  const url = annotation.arg(0).get("templateUrl").text;
  return url && posix.join(posix.dirname(type.file), url);
}

/** Its component is in the script of the same name. */
export const component: Summary["supplied"] = {
  applies: (name, path) => name === COMPONENT && isTemplate(path),
  give(_, { file }, find) {
    const { members } = find.module(`./${posix.basename(file, ".html")}`);
    return instanceOf(
      members.filter((type) =>
        type.annotations("@angular/core.Component").some((each) => templateOf(each, type) === file),
      ),
    );
  },
};
