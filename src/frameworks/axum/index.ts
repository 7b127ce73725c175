/** Axum. A router's methods give the same router, but for `layer`, which wraps only what was added before it. */
import type { Call, Framework, Value, Wire } from "../framework";
import { asSegments, fromBraces, fromColons, HTTP_METHODS, textOr } from "../support/paths";

/** A crate's name may also come from any module that the file opens. */
const ROUTER = "**axum.**.Router{.new(),.default(),()}.**";
const MAX_METHODS = 16;

export const axum: Framework = {
  name: "axum",
  title: "Axum",
  family: "rust",
  packages: ["axum"],
  gives: {
    [`${ROUTER}.{route,route_service,nest,nest_service,merge,with_state,fallback,fallback_service,clone}()`]: ({
      owner,
    }) => owner,
  },
  calls: {
    [`${ROUTER}.route`]: addRoutes,
    [`${ROUTER}.nest`]: (call, wire) =>
      wire.mount({ child: call.arg(1), parent: call.receiver, prefix: pathOf(textOr(call.arg(0), "")) }),
    [`${ROUTER}.merge`]: (call, wire) => wire.mount({ child: call.arg(0), parent: call.receiver }),
    [`${ROUTER}.{layer,route_layer}`]: (call, wire) =>
      wire.mount({ child: call.receiver, parent: call, through: call.args.flatMap((each) => layersIn(each, 0)) }),
    [`${ROUTER}.fallback`]: (call, wire) => wire.entry("hook", call.arg(0)),
  },
};

/** A `ServiceBuilder` stands for the layers that it is given. */
function layersIn(given: Value, depth: number): Value[] {
  const [step] = depth < MAX_METHODS ? given.madeBy("**ServiceBuilder.**") : [];
  if (!step) return [given];
  return step.name === "new"
    ? []
    : [...layersIn(step.receiver, depth + 1), ...(step.name === "layer" ? step.args : [])];
}

/** Version 0.8 writes `{id}`, and those before it `:id`. */
function pathOf(written: string): string {
  return asSegments(written.includes("{") ? fromBraces(written) : fromColons(written));
}

/** `get(list).post(add).layer(check)` is read from its end. */
function addRoutes(call: Call, wire: Wire): void {
  const through = [];
  for (
    let [step] = call.arg(1).madeBy("axum**"), left = MAX_METHODS;
    step && left > 0;
    [step] = step.receiver.madeBy("axum**"), left--
  ) {
    const { name } = step;
    if (name.endsWith("layer")) through.unshift(step.arg(0));
    else if (name === "any" || HTTP_METHODS.includes(name))
      for (const path of call.arg(0).texts)
        wire.route({
          methods: name === "any" ? [] : [name],
          path: pathOf(path),
          handler: step.arg(0),
          through,
          scope: call.receiver,
        });
  }
}
