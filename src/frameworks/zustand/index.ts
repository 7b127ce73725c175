/** zustand. A store's state is what its creator returns, however much middleware is around that. */
import type { Call, Framework, Value } from "../framework";
import { type Outcome, typeArgument } from "../summary";
import { picked } from "../support/javascript";

const CREATE = "zustand{,/vanilla,/traditional}{,.{create,createStore,createWithEqualityFn}}";
const STORE = `${CREATE}(){,()}`;
const MAX_MIDDLEWARE = 6;

export const zustand: Framework = {
  name: "zustand",
  title: "zustand",
  family: "typescript",
  packages: ["zustand"],
  summary: {
    parameters: {
      [`${CREATE}{,()}`]: (call) => [creatorFor(call)],
      "zustand/middleware{,/immer}.{persist,devtools,immer,subscribeWithSelector}": (call) => [creatorFor(call)],
      [STORE]: (call) =>
        call.callee.madeBy("zustand**").some(({ args }) => args.length > 0)
          ? [{ takes: [wholeState(call.callee)] }]
          : [],
      [`${STORE}.setState`]: ({ receiver }) => [update(wholeState(receiver))],
      [`${STORE}.subscribe`]: ({ receiver }) => [{ takes: [wholeState(receiver), wholeState(receiver)] }],
    },
    results: {
      [STORE]: (call) => selected(call.callee, call.arg(0)),
      [`${STORE}.{getState,getInitialState}`]: ({ receiver }) => withItsType(receiver),
      "zustand.useStore": (call) => selected(call.arg(0), call.arg(1)),
    },
  },
};

/** The type of `create<State>(…)` or `create<State>()(…)`, also from within its middleware. */
function declaredState(call: Call | undefined, depth = 0): Outcome {
  if (!call || depth > MAX_MIDDLEWARE) return undefined;
  const typed = [call, ...call.callee.madeBy("zustand**")].find(({ typeArguments }) => typeArguments.length > 0);
  return typed ? typeArgument(typed) : declaredState(call.receivedBy, depth + 1);
}

function wholeState(store: Value): Outcome {
  return declaredState(store.madeBy("zustand**")[0]) ?? stateOf(store);
}

function withItsType(store: Value): Outcome {
  const states = stateOf(store);
  return states.length > 0 ? [states, { alsoMembersOf: wholeState(store) }] : undefined;
}

function update(state: Outcome): Outcome {
  return [state, { takes: [state], gives: state }];
}

function creatorFor(call: Call): Outcome {
  const isStoreItself = call.callee.madeBy("zustand**").some(({ args }) => args.length > 0);
  const state = isStoreItself ? undefined : declaredState(call);
  return state && { takes: [{ takes: [update(state)] }, { takes: [], gives: state }], gives: state };
}

function stateOf(store: Value): Value[] {
  return store.madeBy("zustand**").flatMap((call) => returnedBy(call, 0));
}

function returnedBy(call: Call, depth: number): Value[] {
  const creator = call.arg(0);
  const middleware = depth < MAX_MIDDLEWARE ? creator.madeBy("zustand**") : [];
  return middleware.length > 0 ? middleware.flatMap((inner) => returnedBy(inner, depth + 1)) : [creator.held];
}

function selected(store: Value, selector: Value): Outcome {
  const states = stateOf(store);
  // A selector that builds an object of its own nearly always keeps the names.
  const chosen = (selector.madeBy("zustand**.useShallow")[0]?.arg(0) ?? selector).held;
  if (!selector.exists || chosen.keys.length > 0) return withItsType(store);
  const parts = states.map((state) => picked(chosen, state));
  // What the state starts with says little of data, which the selector's own result says more of.
  return parts.length === 0 || parts.some((part) => part?.kind === "function")
    ? parts
    : [parts, { resultOf: selector }];
}
