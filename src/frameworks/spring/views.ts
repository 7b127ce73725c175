/** Which Thymeleaf template a controller shows, and what its model holds. */
import { isTemplate } from "../../languages/registry";
import type { Value, Wire } from "../framework";
import { instanceOf, type Summary } from "../summary";

const VIEW_NAME = /^\/?([\w/-]+)(?:\.html)?(?:\s*::.*)?$/;

export function addViews(names: Value, wire: Wire, at?: Value): void {
  for (const name of names.texts.flatMap((text) => VIEW_NAME.exec(text)?.[1] ?? []))
    wire.consume("template", name, "calls", at);
}

export function addReturnedViews(controller: Value, wire: Wire): void {
  const handlers = controller.members.filter((each) => each.annotations("org.springframework.**.*Mapping").length > 0);
  for (const handler of handlers)
    if (handler.annotations("org.springframework.**.ResponseBody").length === 0) addViews(handler.held, wire, handler);
}

/** An attribute that is given no name is named after its class. `@name` is a bean. */
export const modelAttributes: Summary["supplied"] = {
  applies: (_, path) => isTemplate(path),
  give(name, _, find) {
    const added = find
      .callsNaming(name)
      .filter(({ args }) => args.length === 2)
      .map((call) => call.arg(1));
    return added.length > 0 ? added : instanceOf(find.classesNamed(name.replace("@", "")));
  },
};
