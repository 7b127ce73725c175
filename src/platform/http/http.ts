import { createRequire } from "node:module";
import { CallweaveError, messageOf } from "../../model/errors";
import { assetPath } from "../assets";
import type * as HttpClient from "./http-client.entry";

/** @param setting Where the address came from, for the message. */
export function httpUrl(address: string, setting: string): URL {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new CallweaveError("ENVIRONMENT", `${setting} must be a URL that starts with http:// or https://.`);
  }
  if (url.username || url.password) {
    throw new CallweaveError("ENVIRONMENT", `${setting} must not hold a user name or password.`);
  }
  return url;
}

/** The URL with more path, keeping its query. */
export function beneath(base: URL, path: string): URL {
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/${path}`;
  return url;
}

export function httpClient(): typeof HttpClient {
  const bundle = assetPath("dist", "http-client.js");
  return createRequire(bundle)(bundle) as typeof HttpClient;
}

/** Goes through the proxy that the environment names, unless the server is on this machine. See `lastingFetch`. */
export function fetchFor({ hostname }: URL, silenceSeconds?: number): typeof fetch {
  return httpClient().lastingFetch(/^(?:localhost|127\.[\d.]+|\[::1\])$/.test(hostname), silenceSeconds);
}

/** `fetch` says only "fetch failed", and keeps the reason in its causes. */
export function networkReason(error: unknown): string {
  const cause = (error as Error | undefined)?.cause;
  return cause instanceof Error ? networkReason(cause) : messageOf(error) || String((error as { code?: string }).code);
}
