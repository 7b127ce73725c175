/** TanStack Router and TanStack Query. */
import type { Call, Framework, Value, Wire } from "../framework";
import { holding, type Outcome, typeArgument } from "../summary";
import { loadedBy } from "../support/javascript";
import { asSegments } from "../support/paths";

const ROUTER = "@tanstack/{react,solid}-router";
const QUERY = "{@tanstack/{react,vue,solid}-query,react-query}";

export const tanstackRouter: Framework = {
  name: "tanstack-router",
  title: "TanStack Router",
  family: "typescript",
  packages: ["@tanstack/react-router", "@tanstack/solid-router"],
  gives: {
    [`${ROUTER}.lazyRouteComponent()`](made) {
      const call = made.madeBy()[0]!;
      return loadedBy(call.arg(0), call.arg(1).text ?? "default");
    },
    [`${ROUTER}.createRoute().lazy()`]: ({ owner }) => owner,
  },
  calls: {
    [`${ROUTER}.{createFileRoute,createLazyFileRoute}`](call, wire) {
      const [id, options] = [call.arg(0).text, call.appliedTo?.arg(0)];
      if (id === undefined || !options) return;
      const handlers = options.get("server").get("handlers");
      for (const method of handlers.keys)
        wire.route({ methods: [method], path: pathOf(id), handler: handlers.get(method) });
      if (/\/_[^/]*$/.test(id)) return;
      addPage(options, pathOf(id), layoutsAround(id, call, wire), undefined, wire);
    },
    [`${ROUTER}.createRoute`](call, wire) {
      const options = call.arg(0);
      const lazy = call.chained.find(({ name }) => name === "lazy");
      const loaded = lazy && loadedBy(lazy.arg(0)).madeBy()[0]?.arg(0);
      const path = options.get("path").text;
      wire.mount({ child: call, parent: options.get("getParentRoute").held, prefix: pathOf(path ?? "") });
      if (path === undefined) wire.guard(call, partsOf(options));
      else addPage(loaded ?? options, "", loaded ? partsOf(options) : [], call, wire);
    },
    [`${ROUTER}.createRootRoute`]: (call, wire) => wire.entry("hook", call.arg(0).get("component"), "root route"),
  },
};

/** `_layout` and `(group)` are no part of the URL, and a last `_` only leaves a layout. */
function pathOf(id: string): string {
  const steps = id.split("/").filter((step) => !/^_|^\(.*\)$/.test(step));
  return asSegments(
    steps
      .map((step) =>
        step
          .replace(/_$/, "")
          .replace(/^\$$/, "{rest*}")
          .replace(/^\$(\w+)/, "{$1}"),
      )
      .join("/"),
  );
}

function partsOf(options: Value): Value[] {
  return ["beforeLoad", "loader", "component"].map((name) => options.get(name)).filter(({ exists }) => exists);
}

/** A route's id starts with those of its layouts. */
function layoutsAround(id: string, { caller }: Call, wire: Wire): Value[] {
  const application = caller.file.replace(/routes\/.*/, "");
  return wire
    .callsNamed("createFileRoute")
    .filter((each) => each.caller.file.startsWith(application) && id.startsWith(`${each.arg(0).baseText}/`))
    .flatMap(({ appliedTo }) => (appliedTo ? partsOf(appliedTo.arg(0)) : []));
}

function addPage(options: Value, path: string, above: Value[], scope: Call | undefined, wire: Wire): void {
  const parts = partsOf(options);
  const handler = parts.pop();
  if (handler) wire.route({ kind: "page", methods: ["GET"], path, handler, through: [...above, ...parts], scope });
}

export const tanstackQuery: Framework = {
  name: "tanstack-query",
  title: "TanStack Query",
  family: "typescript",
  packages: ["@tanstack/react-query", "@tanstack/vue-query", "@tanstack/solid-query", "react-query"],
  gives: { [`${QUERY}.{queryOptions,infiniteQueryOptions,mutationOptions}()`]: (made) => made.madeBy()[0]?.arg(0) },
  calls: {
    [`${QUERY}.useMutation().{mutate,mutateAsync}`]: (call, wire) => runAgain(call, "mutationFn", 0, wire),
    [`${QUERY}.{useQuery,useSuspenseQuery,useInfiniteQuery}().{refetch,fetchNextPage}`]: (call, wire) =>
      runAgain(call, "queryFn", 1, wire),
  },
  summary: {
    containers: { QueryResult: { itemField: "data" }, QueryPages: { itemField: "pages" } },
    results: {
      [`${QUERY}.{queryOptions,infiniteQueryOptions,mutationOptions}`]: (call) => call.arg(0),
      [`${QUERY}.{useQuery,useSuspenseQuery}`]: (call) => holding("QueryResult", dataOf(call)),
      [`${QUERY}.{useInfiniteQuery,useSuspenseInfiniteQuery}`]: (call) =>
        holding("QueryResult", holding("QueryPages", { tuple: [dataOf(call)] })),
    },
    parameters: {
      [`${QUERY}.useMutation().{mutate,mutateAsync}`]: ({ receiver }) => [
        receiver.madeBy(`${QUERY}.*`).map((hook) => hook.arg(0).get("mutationFn").parameters[0]),
      ],
    },
  },
};

function dataOf(hook: Call): Outcome {
  const options = hook.arg(0);
  const source = [options.get("select"), options.get("queryFn"), hook.arg(1)].find(({ kind }) => kind === "function");
  return hook.typeArguments.length === 1 && !options.get("select").exists
    ? typeArgument(hook)
    : { settled: { resultOf: source } };
}

/** @param position where versions before 5 also take the function */
function runAgain({ receiver }: Call, option: string, position: number, wire: Wire): void {
  for (const hook of receiver.madeBy(`${QUERY}.*`)) {
    const named = hook.arg(0).get(option);
    const run = named.exists ? named : hook.arg(position);
    wire.link("callback", run);
    // One that is written in place is no symbol, so the link goes to what it calls.
    for (const inner of run.id === undefined ? run.callsInside() : [])
      if (inner.callee.kind === "function") wire.link("callback", inner.callee);
  }
}
