/** Redux Toolkit. An action's creator leads to its reducers, and a hook of RTK Query to its endpoint's URL. */
import { HOLE } from "../../model/wiring";
import type { Call, Framework, Value, Wire } from "../framework";

const TOOLKIT = "@reduxjs/toolkit{,/query,/query/react}";
const API = `${TOOLKIT}.createApi(){,.injectEndpoints(),.enhanceEndpoints()}{,.injectEndpoints()}`;
const SLICE = `${TOOLKIT}.{createSlice,buildCreateSlice()}`;
const HOOK = /^use(?:Lazy)?(\w+?)(?:Infinite)?(?:Query|Mutation)$/;

export const redux: Framework = {
  name: "redux",
  title: "Redux Toolkit",
  family: "typescript",
  packages: ["@reduxjs/toolkit"],
  calls: {
    // Creators and hooks are taken out of their slice, and exported under any name.
    "<any>()": use,
    [`${SLICE}().actions.*`]: use,
    [`${API}.endpoints.*.{initiate,useQuery,useLazyQuery,useMutation}`]: ({ receiver }, wire) =>
      request(receiver.owner.owner, receiver.name, wire),
    "<any>.addCase"(call, wire) {
      const action = call.arg(0);
      const creator = /^(?:pending|fulfilled|rejected)$/.test(action.name) ? action.owner : action;
      const reducer = call.arg(1).unwrapped[0];
      if (reducer) for (const key of keysOf(creator)) wire.provide("event", key, reducer.id ? reducer : call.caller);
    },
  },
};

function use({ callee }: Call, wire: Wire): void {
  if (!callee.is(`${TOOLKIT}.**`)) return;
  const name = callee.paths[0]!.split(".").at(-1)!;
  for (const key of keysOf(callee)) wire.consume("event", key);
  for (const slice of callee.owner.owner.madeBy(SLICE)) {
    const reducers = slice.arg(0).get("reducers");
    const entry = (reducers.kind === "function" ? reducers.held : reducers).get(name);
    const reducer = entry.own("reducer").exists ? entry.get("reducer") : entry;
    // One that is handed to `create.reducer` is no symbol, and is part of its slice.
    wire.link("event", reducer.unwrapped.some(({ id }) => id) ? reducer : slice.caller);
  }
  const endpoint = HOOK.exec(name)?.[1];
  if (endpoint !== undefined) request(callee.owner, endpoint[0]!.toLowerCase() + endpoint.slice(1), wire);
}

function keysOf(creator: Value): string[] {
  return creator.each
    .filter((each) => each.is(`{${TOOLKIT}.{createAction,createAsyncThunk}(),${SLICE}().actions.*}`))
    .flatMap(({ identities }) => identities.map((each) => `redux ${each}`));
}

function request(api: Value, endpoint: string, wire: Wire): void {
  const makers: Call[] = [];
  for (
    let [made] = api.madeBy(`${TOOLKIT}.**`);
    made && makers.length < 4;
    [made] = made.receiver.madeBy(`${TOOLKIT}.**`)
  )
    makers.push(made);
  const options = makers.at(-1)?.arg(0).get("baseQuery").madeBy(`${TOOLKIT}.fetchBaseQuery`)[0]?.arg(0);
  const base = options && !options.get("baseUrl").exists ? "" : (options?.get("baseUrl").baseText ?? HOLE);
  for (const definition of makers.flatMap((made) => made.arg(0).get("endpoints").held.get(endpoint).madeBy())) {
    const query = definition.arg(0).get("query");
    wire.link("callback", query.exists ? query : definition.arg(0).get("queryFn"));
    const described = query.held;
    for (const url of [described.baseText, described.get("url").baseText].filter((each) => each !== undefined))
      wire.request(described.get("method").baseText ?? "GET", `${base.replace(/\/$/, "")}/${url.replace(/^\//, "")}`);
  }
}
