/** Forms and fetchers, which run the action or the loader of a route. */
import { posix } from "node:path";
import type { Framework, Value, Wire } from "../framework";

const ROUTER = "{react-router,react-router-dom,@remix-run/react}";

export const FORM_RULES: Framework["calls"] = {
  [`${ROUTER}.{Form,useFetcher().Form}`]: (call, wire) => submit(call.arg(0), wire),
  [`${ROUTER}.{useFetcher().submit,useSubmit()}`]: (call, wire) => submit(call.arg(1), wire),
  [`${ROUTER}.useFetcher().load`](call, wire) {
    for (const url of call.arg(0).texts) wire.request("GET", url);
  },
};

/** With no `action` it goes to the route that shows it, which is known where that is this file. */
function submit(options: Value, wire: Wire): void {
  const [action, method] = [options.get("action"), options.get("method").text?.toUpperCase()];
  if (method === undefined || method === "GET") return;
  for (const url of action.texts) if (url.startsWith("/")) wire.request(method, url);
  if (!action.exists) wire.link("http", wire.module(`./${posix.basename(wire.file)}`).get("action"));
}
