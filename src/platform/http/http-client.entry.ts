/** A bundle of its own: undici is large, and every command would have to parse it at its start. */
import { Agent, type Dispatcher, EnvHttpProxyAgent, fetch, type RequestInit, type Response } from "undici";

const PROXY_VARIABLES = ["HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];

/** Like `fetch`, but through the proxy that the environment names unless `direct`. The response lasts until `read` ends. */
export async function request<Result>(
  url: URL,
  { direct, ...init }: RequestInit & { direct?: boolean },
  read: (response: Response) => Promise<Result>,
): Promise<Result> {
  const dispatcher = dispatcherFor(direct);
  try {
    return await read(await fetch(url, { ...init, dispatcher }));
  } finally {
    await dispatcher.destroy();
  }
}

/** The same for a library that makes its own requests. A redirect is refused, since it would take the text elsewhere. */
export function lastingFetch(direct: boolean): typeof globalThis.fetch {
  const dispatcher = dispatcherFor(direct);
  // Not "error": with it, undici loses the abort signal at the next garbage collection.
  const send = (url: URL, init: RequestInit): Promise<Response> =>
    fetch(url, { ...init, dispatcher, redirect: init.method === "GET" ? "follow" : "manual" });
  return send as unknown as typeof globalThis.fetch;
}

function dispatcherFor(direct: boolean | undefined): Dispatcher {
  return !direct && PROXY_VARIABLES.some((name) => process.env[name]) ? proxyAgent() : new Agent();
}

/** It announces that it is experimental, which a user can do nothing about. */
function proxyAgent(): Dispatcher {
  const { emitWarning } = process;
  process.emitWarning = () => undefined;
  try {
    return new EnvHttpProxyAgent();
  } finally {
    process.emitWarning = emitWarning;
  }
}
