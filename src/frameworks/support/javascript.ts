/** What the frameworks of JavaScript have in common. */
import type { Value } from "../framework";
import { asSegments, fromColons } from "./paths";

/** `:id` as a parameter, with the slashes that these routers put in or ignore. Braces mark an optional part. */
export function colonPath(path = ""): string {
  return asSegments(fromColons(path.replace(/\{([/.][^{}]*|\*\w+)\}/g, "$1").replace(/\*\*/g, "*")));
}

/** For `gives`: a method that returns its receiver. */
export function itsReceiver({ owner }: Value): Value {
  return owner;
}

/** For `gives`: a wrapper that stands for what it is given. */
export function itsArgument(made: Value): Value | undefined {
  return made.madeBy()[0]?.arg(0);
}

/** What a selector such as `(state) => state.cart.add` picks from a value. Undefined where it does more than pick. */
export function picked(selected: Value, from: Value): Value | undefined {
  const steps = selected.paths
    .map((path) => /^<parameter>((?:\.[\w$]+)*)$/.exec(path)?.[1])
    .find((each) => each !== undefined);
  return steps
    ?.split(".")
    .slice(1)
    .reduce((owner, name) => owner.get(name), from);
}

/** The member of what a function such as `() => import("./a").then((m) => m.A)` loads, or without a name all of it. */
export function loadedBy(loader: Value, name?: string): Value {
  const memberOf = (whole: Value): Value => (name === undefined ? whole : whole.get(name));
  const result = loader.held.awaited;
  const then = result.madeBy().find((call) => call.name === "then");
  if (!then) return memberOf(result);
  const module = then.receiver.awaited;
  const mapped = then.arg(0).held.awaited;
  const whole = picked(mapped, module);
  if (whole) return memberOf(whole);
  const part = memberOf(mapped);
  return picked(part, module) ?? (part.unwrapped.length > 0 ? part : memberOf(module));
}

/** The module, or the default export that stands for it. */
export function defaultOf(loaded: Value): Value {
  return loaded.kind === "module" ? loaded.get("default") : loaded;
}
