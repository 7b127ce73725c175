import type { At, Value, Wire } from "../framework";

/** What a dotted name such as `shop.auth.Gate`, or `shop.cli:main`, stands for. */
export function lookUpDotted(dotted: string, wire: Wire): Value {
  const parts = dotted.split(/[.:]/);
  for (let length = parts.length; length > 0; length--) {
    const module = wire.module(parts.slice(0, length).join("."));
    if (module.kind === "module") return parts.slice(length).reduce((owner, name) => owner.get(name), module);
  }
  return wire.module("");
}

/** For an argument that is the thing itself or its dotted name. */
export function dottedValue(argument: Value, wire: Wire): Value {
  return argument.text === undefined ? argument : lookUpDotted(argument.text, wire);
}

/** Notes a string that names something in one of the project's packages, whether or not that is there. */
export function readDotted(value: Value, wire: Wire, at?: At): void {
  for (const dotted of value.texts) {
    const top = /^([A-Za-z_]\w*)(?:\.\w+)+$/.exec(dotted)?.[1];
    if (top === undefined || wire.module(top).kind !== "module") continue;
    wire.name("dotted-name", dotted, lookUpDotted(dotted, wire), at);
  }
}

/** Each name that the file may be imported by, since any folder above it may be on the path. */
export function dottedNamesOf(file: string): string[] {
  const parts = file.replace(/(?:\/__init__)?\.py$/, "").split("/");
  return parts.map((_, start) => parts.slice(start).join("."));
}

/** `LOGGING["handlers"]["mail"]["filters"][0]` is four deep. */
const MAX_NESTING = 5;

/** The strings in a table. */
export function leavesOf(value: Value, depth = 0): Value[] {
  if (depth > MAX_NESTING) return [];
  return value.each.flatMap((each) => {
    if (each.text !== undefined) return each;
    const inner = each.isList ? each.items : each.kind === undefined ? each.keys.map((key) => each.get(key)) : [];
    return inner.flatMap((part) => leavesOf(part, depth + 1));
  });
}
