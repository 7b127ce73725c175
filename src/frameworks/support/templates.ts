/** How a template comes by its context: from the calls that name it, and from the templates that take it in. */
import { isTemplate } from "../../languages/registry";
import type { Call, Finder, Value } from "../framework";
import type { Outcome } from "../summary";

export interface ContextRules {
  namesOf(path: string): string[];
  /** What a call that names the template passes it under the name. */
  passedBy(call: Call, template: string): Outcome;
  /** What it has without any such call. */
  otherwise?(template: string): Outcome;
}

export function contextOf(name: string, module: Value, find: Finder, rules: ContextRules): Outcome[] {
  const outcomes: Outcome[] = [];
  const paths = new Set([module.file]);
  for (const path of paths) {
    for (const template of rules.namesOf(path)) {
      outcomes.push(rules.otherwise?.(template));
      for (const call of find.callsNaming(template)) {
        const { file } = call.caller;
        if (!isTemplate(file)) outcomes.push(rules.passedBy(call, template));
        else if (call.arg(name, `$${name}`).exists) outcomes.push(call.arg(name, `$${name}`));
        else paths.add(file);
      }
    }
  }
  return outcomes;
}

/** The positional arguments after the template's name. */
export function argumentsAfter(template: string, call: Call): Value[] {
  const given = [0, 1, 2, 3].map((position) => call.arg(position));
  return given.slice(given.findIndex(({ ownTexts }) => ownTexts.includes(template)) + 1).filter(({ exists }) => exists);
}
