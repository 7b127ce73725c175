/** Notes the HTTP requests that the project serves, over a socket or handed straight to the application. */
import { subscribe } from "node:diagnostics_channel";
import type * as http from "node:http";
import { createRequire } from "node:module";
import { recorder } from "./recorder";
import { settings } from "./run";
import { scriptsCalling } from "./stack";

/** A client or a mock also reads a `Request`, but only for one that leaves the project. */
const FETCH_SERVER = /[\\/]node_modules[\\/]hono[\\/]/;

function note({ method, url }: { method?: string; url?: string }): void {
  if (typeof url === "string") recorder.noteRequest(`${method} ${url.replace(/^https?:\/\/[^/]*|[?#].*/g, "")}`);
}

export function noteRequests(): void {
  subscribe("http.server.request.start", (message) => note((message as { request: http.IncomingMessage }).request));
  // Both load a part of Node that other projects' tests may never need.
  if (settings.routeFrameworks.length > 0) noteInjectedRequests();
  if (settings.routeFrameworks.includes("hono")) noteFetchRequests();
}

/** Fastify's `inject` and its like make a real response, and give it a socket that leads nowhere. */
function noteInjectedRequests(): void {
  const { prototype } = (createRequire(__filename)("node:http") as typeof http).ServerResponse;
  prototype.assignSocket = new Proxy(Reflect.get(prototype, "assignSocket"), {
    apply(assign, response: http.ServerResponse, args) {
      // A real server has told of its request already.
      if (response.req && !(args[0] as { server?: unknown } | undefined)?.server) note(response.req);
      return Reflect.apply(assign, response, args) as unknown;
    },
  });
}

/** `app.request` and `app.fetch` route a `Request` by its URL. */
function noteFetchRequests(): void {
  const prototype = (globalThis.Request as typeof Request | undefined)?.prototype;
  const urlOf = prototype && Reflect.getOwnPropertyDescriptor(prototype, "url")?.get;
  if (!urlOf) return;
  const served = new WeakSet<Request>();
  function get(this: Request): string {
    const url = Reflect.apply(urlOf!, this, []);
    if (!served.has(this) && FETCH_SERVER.test(scriptsCalling(get, 1)[0] ?? "")) {
      served.add(this);
      note({ method: this.method, url });
    }
    return url;
  }
  Reflect.defineProperty(prototype, "url", { get });
}
