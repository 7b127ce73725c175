import type { Value, Wire } from "../framework";
import { textsIn } from "../support/paths";
import { dottedValue, leavesOf, lookUpDotted, readDotted } from "../support/python";

const TELLING_SETTINGS = ["INSTALLED_APPS", "ROOT_URLCONF", "MIDDLEWARE", "DATABASES"];
const MIDDLEWARE_METHODS = /^(?:__a?call__|process_\w+)$/;

export function readSettings(module: Value, wire: Wire): void {
  const isSettings =
    /(?:^|\/)settings(?:\/[^/]+|_\w+)?\.py$/.test(module.file) ||
    TELLING_SETTINGS.some((name) => module.member(name).exists);
  if (!isSettings) return;
  for (const setting of module.members.filter(({ name }) => /^[A-Z][A-Z\d_]*$/.test(name))) {
    wire.provide("setting", setting.name, setting, setting.held.text);
    // Such a setting holds a model's label, which only looks like a dotted name.
    if (setting.name.endsWith("_MODEL")) continue;
    for (const value of leavesOf(setting.held)) {
      readDotted(value, wire, setting);
      if (setting.name === "INSTALLED_APPS" || value.text?.includes(".") !== true) continue;
      for (const hook of dottedValue(value, wire).definitions.flatMap(hooksOf)) wire.entry("hook", hook, setting.name);
    }
  }
  const root = lookUpDotted(module.get("ROOT_URLCONF").text ?? "", wire);
  const middleware = textsIn(module.get("MIDDLEWARE")).flatMap((dotted) =>
    partsOf(lookUpDotted(dotted, wire), dotted, wire),
  );
  wire.guard(root, middleware);
}

/** Django makes a class that a setting names, and calls what it likes of it. A model is only named. */
function hooksOf(named: Value): Value[] {
  if (named.kind !== "class") return named.kind === "function" ? [named] : [];
  const isHook = ({ kind, name }: Value): boolean => kind === "function" && /^(?:[a-z]|__(?:init|a?call)__)/.test(name);
  return named.is("django.**.models.**") ? [] : named.keys.flatMap((name) => named.member(name).each).filter(isHook);
}

function partsOf(middleware: Value, dotted: string, wire: Wire): Value[] {
  if (!middleware.exists) return [wire.module(dotted)];
  const methods = middleware.keys.filter((name) => MIDDLEWARE_METHODS.test(name)).map((name) => middleware.get(name));
  return methods.length > 0 ? methods : [middleware];
}
