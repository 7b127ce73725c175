import type { Value, Wire } from "../framework";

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
