/** tRPC. A procedure is a route below `/trpc`, named by the keys that lead to it, and a client spells that name. */
import { placeholder } from "../../model/wiring";
import type { Call, Framework, Scope, Value, Wire } from "../framework";
import { colonPath } from "../support/javascript";

const BUILDER = "@trpc/server.initTRPC.**";
const CLIENT = "@trpc/{client,next,react-query,tanstack-react-query}.**";
const OPERATIONS =
  "query,mutate,subscribe,useQuery,useSuspenseQuery,useInfiniteQuery,useSuspenseInfiniteQuery,useMutation," +
  "useSubscription,queryOptions,infiniteQueryOptions,mutationOptions,fetch,prefetch,ensureData";
const MAX_NESTING = 8;

export const trpc: Framework = {
  name: "trpc",
  title: "tRPC",
  family: "typescript",
  packages: ["@trpc"],
  calls: {
    [`${BUILDER}.{query,mutation,subscription}`](call, wire) {
      const methods = [call.name === "mutation" ? "POST" : "GET"];
      wire.route({ methods, path: "", name: "", handler: call.arg(0), through: middlewareOf(call), scope: call });
    },
    // Projects export `t.router` under a name of their own.
    "<any>.{router,createTRPCRouter,createRouter,mergeRouters}"(call, wire) {
      if (!call.callee.is(`${BUILDER}.*`)) return;
      if (call.callee.name === "mergeRouters") for (const child of call.args) wire.mount({ child, parent: call });
      else mountKeys(call.arg(0), call, "", wire);
      wire.mount({ child: call, prefix: "/trpc/", fallback: true });
    },
    "@trpc/server/adapters/{fetch.fetchRequestHandler,next.createNextApiHandler}"(call, wire) {
      const options = call.arg(0);
      const endpoint = options.get("endpoint").text ?? /(?:^|\/)pages(\/api\/.*)\[/.exec(call.caller.file)?.[1];
      if (endpoint !== undefined) wire.mount({ child: options.get("router"), prefix: `${colonPath(endpoint)}/` });
    },
    [`${CLIENT}.{${OPERATIONS}}`](call, wire) {
      for (const path of call.receiver.paths) {
        const name = /\(\)\.([\w$.]+)$/.exec(path)?.[1]?.replace(/^client\./, "");
        if (name !== undefined)
          wire.request(/mutat/i.test(call.name) ? "POST" : "GET", placeholder("route-name", name));
      }
    },
  },
};

function mountKeys(record: Value, parent: Scope, above: string, wire: Wire, depth = 0): void {
  for (const key of depth < MAX_NESTING ? record.keys : []) {
    const value = record.get(key);
    const calls = value.madeBy(`${BUILDER}.*`);
    for (const child of calls) {
      const prefix = above + key + (/router/i.test(child.callee.name) ? "." : "");
      wire.mount({ child, parent, prefix, namespace: prefix });
    }
    if (calls.length === 0) mountKeys(value, parent, `${above}${key}.`, wire, depth + 1);
  }
}

function middlewareOf(procedure: Call): Value[] {
  const through: Value[] = [];
  const before = ({ receiver }: Call): Call | undefined => receiver.madeBy(`${BUILDER}.*`)[0];
  for (let step = before(procedure), left = MAX_NESTING * 2; step && left > 0; step = before(step), left--) {
    if (step.name !== "use") continue;
    // Middleware that is written in place is known by the procedure that it makes.
    const named = step.arg(0).unwrapped.filter(({ id }) => id !== undefined);
    through.unshift(...(named.length > 0 ? named : [step.arg(0), step.caller].filter(({ kind }) => kind !== "module")));
  }
  return through;
}
