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

/**
 * The same for a library that makes its own requests. It follows no redirect, which would take the text elsewhere.
 * @param silenceSeconds How long the server may send nothing. Left out, the caller keeps the time.
 */
export function lastingFetch(direct: boolean, silenceSeconds = 0): typeof globalThis.fetch {
  // undici's own limits are 300 s, whatever the user has allowed.
  const dispatcher = dispatcherFor(direct, {
    headersTimeout: 1000 * silenceSeconds,
    bodyTimeout: 1000 * silenceSeconds,
  });
  // Not "error": with it, undici loses the abort signal at the next garbage collection.
  const send = (url: URL, init: RequestInit): Promise<Response> =>
    fetch(url, { ...init, dispatcher, redirect: "manual" });
  return send as unknown as typeof globalThis.fetch;
}

function dispatcherFor(direct: boolean | undefined, limits: Agent.Options = {}): Dispatcher {
  return !direct && PROXY_VARIABLES.some((name) => process.env[name]) ? proxyAgent(limits) : new Agent(limits);
}

/** It announces that it is experimental, which a user can do nothing about. */
function proxyAgent(limits: Agent.Options): Dispatcher {
  const { emitWarning } = process;
  process.emitWarning = () => undefined;
  try {
    return new EnvHttpProxyAgent(limits);
  } finally {
    process.emitWarning = emitWarning;
  }
}
