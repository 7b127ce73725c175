/** React. Its wrappers and hooks hand back what they were given, and a context whatever its providers hold. */
import type { Call, Finder, Framework, Value } from "../framework";
import { holding, type Outcome, typeArgument } from "../summary";
import { itsArgument, loadedBy, picked } from "../support/javascript";

const REACT = "{react,React,preact/compat,preact/hooks,preact}";
const SAME = `{${REACT}.{memo,forwardRef,useCallback,useEffectEvent,cache},mobx-react{,-lite}.observer}`;
const LAZY = `{${REACT}.lazy,next/dynamic,@loadable/component}`;

export const react: Framework = {
  name: "react",
  title: "React",
  family: "typescript",
  packages: ["react", "preact", "next"],
  gives: {
    [`${SAME}()`]: itsArgument,
    [`${REACT}.useMemo()`]: (made) => itsArgument(made)?.held,
    [`${LAZY}()`]: (made) => loadedComponent(made.madeBy()[0]!),
  },
  summary: {
    types: { [`${REACT}.{PropsWithChildren,PropsWithoutRef}`]: "" },
    containers: { ProviderProps: { itemField: "value" } },
    parameters: {
      [`${REACT}.createContext(){,.Provider}`]: ({ name, receiver, callee }) => [
        (name === "Provider" ? receiver : callee)
          .madeBy(`${REACT}.createContext`)
          .map((made) => holding("ProviderProps", typeArgument(made))),
      ],
      [`${REACT}.forwardRef`]: (call) => [{ takes: [typeArgument(call, 1)] }],
      [`${REACT}.memo`]: (call) => [{ takes: [typeArgument(call)] }],
      [`${REACT}.useCallback`]: (call) => [typeArgument(call)],
      [`${REACT}.useMemo`]: (call) => [{ takes: [], gives: typeArgument(call) }],
      [`${REACT}.{useState,useRef,createContext}`]: (call) => [orItsMaker(typeArgument(call))],
    },
    results: {
      [`${REACT}.useState`]: statePair,
      [SAME]: (call) => call.arg(0),
      [`${REACT}.useMemo`]: (call) => ({ resultOf: call.arg(0) }),
      [LAZY]: loadedComponent,
      [`${REACT}.{useContext,use}`]: (call, find) => provided(call.arg(0), find),
    },
  },
};

function orItsMaker(value: Outcome): Outcome {
  return [value, { takes: [value], gives: value }];
}

/** Without a type argument the state is what the setter is given, which is not followed. */
function statePair(call: Call): Outcome {
  const state = typeArgument(call);
  return call.typeArguments.length === 0
    ? undefined
    : { tuple: [state, [{ takes: [orItsMaker(state)] }, call.callee]] };
}

function loadedComponent(call: Call): Value {
  const loader = call.arg(0);
  const component = loadedBy(loader, "default");
  // Next.js takes the component itself too.
  return component.exists ? component : (picked(loadedBy(loader), loader) ?? loadedBy(loader));
}

/** A context's declared type says least, so beside a provider's value it only tells whose members are meant. */
function provided(context: Value, find: Finder): Outcome {
  const [made] = context.madeBy(`${REACT}.createContext`);
  if (!made) return undefined;
  const { identities } = context;
  // Since React 19 a context is its own provider.
  const names = made.caller.kind === "variable" ? ["Provider", made.caller.name] : ["Provider"];
  const values = names
    .flatMap((name) => find.callsNamed(name))
    .filter((call) =>
      (call.name === "Provider" ? call.receiver : call.callee).identities.some((each) => identities.includes(each)),
    )
    .map((call) => call.arg(0).get("value"))
    .filter(({ definitions }) => definitions.length > 0);
  if (values.length > 0) return [values, { alsoMembersOf: typeArgument(made) }];
  return [made.arg(0).definitions.length > 0 ? made.arg(0) : undefined, typeArgument(made)];
}
