import { createRequire } from "node:module";
import { assetPath } from "../platform/assets";
import { httpClient } from "../platform/http/http";
import type * as Clients from "./clients.entry";

export function clients(): typeof Clients {
  const bundle = assetPath("dist", "clients.js");
  return createRequire(bundle)(bundle) as typeof Clients;
}

/** Goes through the proxy that the environment names, unless the server is on this machine. */
export function fetchFor({ hostname }: URL): typeof fetch {
  return httpClient().lastingFetch(/^(?:localhost|127\.[\d.]+|\[::1\])$/.test(hostname));
}

/** A server may echo a key in its error, and a model may repeat what it read. */
export function withoutSecret(text: string, secret: string | undefined): string {
  return secret ? text.replaceAll(secret, "[key]") : text;
}
