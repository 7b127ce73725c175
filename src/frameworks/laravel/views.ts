/** What renders a Blade view, and what it passes. */
import { isTemplate } from "../../languages/registry";
import { bladeName } from "../../languages/templates/names";
import type { Value, Wire } from "../framework";
import type { Summary } from "../summary";
import { argumentsAfter, contextOf } from "../support/templates";

/** A name with `::` is a package's. */
export function addView(name: Value, wire: Wire): void {
  for (const text of name.texts.filter((each) => /^[\w\0][\w./\0-]*$/.test(each)))
    wire.consume("template", text.replaceAll("/", "."));
}

export const viewContext: Summary["supplied"] = {
  applies: (_, path) => isTemplate(path),
  give: (name, module, find) =>
    contextOf(name, module, find, {
      namesOf: (path) => [...new Set([bladeName(path), bladeName(path).replaceAll(".", "/")])],
      passedBy(call, view) {
        const added = call.chained.filter(({ spelledName }) => spelledName === "with");
        return [
          { entryOf: [...argumentsAfter(view, call), ...added.map((each) => each.arg(0))], key: name },
          added.flatMap((each) => (each.arg(0).baseText === name ? each.arg(1) : [])),
        ];
      },
    }),
};
