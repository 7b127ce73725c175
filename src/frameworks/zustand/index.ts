/** zustand. A store's state is what its creator returns, however much middleware is around that. */
import type { Call, Framework, Value } from "../framework";
import { picked } from "../support/javascript";

const STORE = "zustand{,/vanilla,/traditional}{,.{create,createStore,createWithEqualityFn}}(){,()}";
const MAX_MIDDLEWARE = 6;

export const zustand: Framework = {
  name: "zustand",
  family: "typescript",
  packages: ["zustand"],
  summary: {
    results: {
      [STORE]: (call) => selected(call.callee, call.arg(0)),
      [`${STORE}.{getState,getInitialState}`]: ({ receiver }) => stateOf(receiver),
      "zustand.useStore": (call) => selected(call.arg(0), call.arg(1)),
    },
  },
};

function stateOf(store: Value): Value[] {
  return store.madeBy("zustand**").flatMap((call) => returnedBy(call, 0));
}

function returnedBy(call: Call, depth: number): Value[] {
  const creator = call.arg(0);
  const middleware = depth < MAX_MIDDLEWARE ? creator.madeBy("zustand**") : [];
  return middleware.length > 0 ? middleware.flatMap((inner) => returnedBy(inner, depth + 1)) : [creator.held];
}

function selected(store: Value, selector: Value): (Value | undefined)[] {
  const states = stateOf(store);
  // A selector that builds an object of its own nearly always keeps the names.
  const chosen = (selector.madeBy("zustand**.useShallow")[0]?.arg(0) ?? selector).held;
  return states.map((state) => (!selector.exists || chosen.keys.length > 0 ? state : picked(chosen, state)));
}
