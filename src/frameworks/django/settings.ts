import type { Value, Wire } from "../framework";
import { textsIn } from "../support/paths";
import { dottedValue, lookUpDotted, readDotted } from "../support/python";

const TELLING_SETTINGS = ["INSTALLED_APPS", "ROOT_URLCONF", "MIDDLEWARE", "DATABASES"];
const MIDDLEWARE_METHODS = /^(?:__a?call__|process_\w+)$/;
/** `LOGGING["handlers"]["mail"]["filters"][0]` is four deep. */
const MAX_NESTING = 5;

export function readSettings(module: Value, wire: Wire): void {
  const isSettings =
    /(?:^|\/)settings(?:\/[^/]+|_\w+)?\.py$/.test(module.file) ||
    TELLING_SETTINGS.some((name) => module.member(name).exists);
  if (!isSettings) return;
  for (const setting of module.members.filter(({ name }) => /^[A-Z][A-Z\d_]*$/.test(name))) {
    wire.provide("setting", setting.name, setting, setting.held.text);
    for (const value of leavesOf(setting.held, 0)) {
      readDotted(value, wire, setting);
      for (const named of dottedValue(value, wire).definitions)
        if (named.kind === "function") wire.entry("hook", named, setting.name);
    }
  }
  const root = lookUpDotted(module.get("ROOT_URLCONF").text ?? "", wire);
  const middleware = textsIn(module.get("MIDDLEWARE")).flatMap((dotted) =>
    partsOf(lookUpDotted(dotted, wire), dotted, wire),
  );
  for (const each of middleware) wire.entry("hook", each, "MIDDLEWARE");
  wire.guard(root, middleware);
}

function partsOf(middleware: Value, dotted: string, wire: Wire): Value[] {
  if (!middleware.exists) return [wire.module(dotted)];
  const methods = middleware.keys.filter((name) => MIDDLEWARE_METHODS.test(name)).map((name) => middleware.get(name));
  return methods.length > 0 ? methods : [middleware];
}

function leavesOf(value: Value, depth: number): Value[] {
  if (depth > MAX_NESTING) return [];
  return value.each.flatMap((each) => {
    if (each.text !== undefined) return each;
    const inner = each.isList ? each.items : each.kind === undefined ? each.keys.map((key) => each.get(key)) : [];
    return inner.flatMap((part) => leavesOf(part, depth + 1));
  });
}
