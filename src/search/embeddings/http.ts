import type { Dispatcher, RequestInit, Response } from "undici";
import { CallweaveError, messageOf } from "../../model/errors";

const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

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

/** Like `fetch`, but through the proxy that the environment names unless `direct`. The response lasts until `read` ends. */
export async function request<Result>(
  url: URL,
  { direct, ...init }: RequestInit & { direct?: boolean },
  read: (response: Response) => Promise<Result>,
): Promise<Result> {
  const { Agent, EnvHttpProxyAgent, fetch } = await import("undici");
  const isProxied = PROXY_VARIABLES.some((name) => process.env[name]) && !direct;
  const dispatcher: Dispatcher = isProxied ? new EnvHttpProxyAgent() : new Agent();
  try {
    return await read(await fetch(url, { ...init, dispatcher }));
  } finally {
    await dispatcher.destroy();
  }
}

/** `fetch` says only "fetch failed", and keeps the reason in its causes. */
export function networkReason(error: unknown): string {
  const cause = (error as Error | undefined)?.cause;
  return cause instanceof Error ? networkReason(cause) : messageOf(error) || String((error as { code?: string }).code);
}
