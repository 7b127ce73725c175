/**
 * A model behind a URL. The AI SDK's providers speak the three protocols. What is left here is policy: where a request
 * may go, how long a server may be silent, when to try again, and what the user is told.
 */
import { setTimeout as sleep } from "node:timers/promises";
import type { LanguageModelV3 } from "@ai-sdk/provider";
import { CallweaveError, throwIfCancelled } from "../../model/errors";
import { fetchFor } from "../../platform/http/http";
import { type ChatModel, type ChatReply, type ChatRequest, ModelFailure, type Waiting } from "../chat";
import { withoutSecret } from "../secret";
import { addressOf } from "./address";
import { clientMakerFor } from "./clients/client";
import { OLLAMA_PORT, ollamaContext } from "./ollama";
import { callOptions, type Dialect } from "./prompt";
import { readReply } from "./read-reply";
import { failureOf, pauseAfter, type Refusal, refusalOf } from "./refusal";

const DEFAULT_TIMEOUT_SECONDS = 120;
const SILENCE_TOLD_SECONDS = 15;
const RETRIES = 3;

export interface EndpointSettings {
  endpoint: string;
  name: string;
  /** `auto`, or one of `MODEL_APIS`. */
  api?: string;
  key?: string;
  /** How long the server may stay silent. */
  timeoutSeconds?: number;
  contextTokens?: number;
  /** It must follow no redirect, and have no time limit of its own. */
  fetch?: typeof fetch;
}

export function endpointModel(settings: EndpointSettings): ChatModel {
  const { name, key, timeoutSeconds = DEFAULT_TIMEOUT_SECONDS } = settings;
  const { base, api, isGuessed } = addressOf(settings.endpoint, settings.api);
  if (key && /[^\x21-\x7e]/.test(key))
    throw new CallweaveError("ENVIRONMENT", "The model's key holds a space or a line break. Set it again.");
  const send = settings.fetch ?? fetchFor(base);
  let dialect: Dialect = { api };

  function client(): LanguageModelV3 {
    // Azure's dated API takes a key in a header of its own, and only a token as a bearer.
    const isAzureKey = key && base.searchParams.has("api-version") && !key.startsWith("eyJ");
    return clientMakerFor(dialect.api)(name, {
      baseURL: base.origin + base.pathname,
      apiKey: key || "none",
      headers: isAzureKey ? { "api-key": key } : {},
      fetch: (url, init) => send(`${String(url)}${base.search}`, init),
    });
  }

  /** Runs one request, and ends it when the server has given no sign for too long. */
  async function watched<Result>(
    { signal, onWait }: Waiting,
    run: (signal: AbortSignal, onSign: () => void) => Promise<Result>,
  ): Promise<Result> {
    const request = new AbortController();
    const end = (): void => request.abort();
    let silentSeconds = 0;
    const clock = setInterval(() => {
      if (++silentSeconds >= timeoutSeconds) end();
      else if (silentSeconds % SILENCE_TOLD_SECONDS === 0)
        onWait?.(`${base.host} has been silent for ${silentSeconds} s, of ${timeoutSeconds} s allowed.`);
    }, 1000);
    signal?.addEventListener("abort", end);
    try {
      throwIfCancelled(signal);
      return await run(request.signal, () => ((silentSeconds = 0), clock.refresh()));
    } catch (error) {
      throwIfCancelled(signal);
      if (!request.signal.aborted) throw error;
      const message = `${base.host} was silent for ${timeoutSeconds} s. Try again, or allow it more time.`;
      throw new ModelFailure("silence", message);
    } finally {
      clearInterval(clock);
      signal?.removeEventListener("abort", end);
      end();
    }
  }

  function attempt(request: ChatRequest): Promise<ChatReply> {
    const [model, options] = [client(), callOptions(dialect, request)];
    return watched(request, async (abortSignal, onSign) => {
      const { stream } = await model.doStream({ ...options, abortSignal });
      const onText = (text: string): void => request.onText?.(withoutSecret(text, key));
      const reply = await readReply(stream, dialect.api, { onSign, onText });
      return { ...reply, text: withoutSecret(reply.text, key) };
    });
  }

  /** Newer OpenAI models call tools only over Responses, or with no reasoning, which other models refuse to be told. */
  function corrected({ status, reason }: Refusal): Dialect | undefined {
    if (dialect.reasoning === "on" && (status === 404 || status === 405)) return { api: "chat", reasoning: "off" };
    if (dialect.api !== "chat" || dialect.reasoning || !/tools with reasoning_effort/i.test(reason)) return undefined;
    return isGuessed ? { api: "responses", reasoning: "on" } : { api: "chat", reasoning: "off" };
  }

  async function reply(request: ChatRequest, failures = 0): Promise<ChatReply> {
    let hasSpoken = false;
    try {
      return await attempt({ ...request, onText: (text) => ((hasSpoken = true), request.onText?.(text)) });
    } catch (error) {
      if (error instanceof CallweaveError) throw error;
      const refusal = refusalOf(error);
      const better = corrected(refusal);
      if (better) return ((dialect = better), reply(request, failures));
      const seconds = failures < RETRIES && !hasSpoken ? pauseAfter(refusal, failures + 1) : undefined;
      if (seconds === undefined) throw failureOf(refusal, base.host, key);
      request.onWait?.(
        `${base.host} ${refusal.status ? `answered ${refusal.status}` : "hung up"}. Trying again in ${seconds} s.`,
      );
      await sleep(1000 * seconds, undefined, { signal: request.signal }).catch(() => undefined);
      return reply(request, failures + 1);
    }
  }

  async function contextTokens(waiting: Waiting): Promise<number | undefined> {
    if (settings.contextTokens || base.port !== OLLAMA_PORT) return settings.contextTokens || undefined;
    const headers = { "content-type": "application/json", authorization: `Bearer ${key || "none"}` };
    return watched(waiting, (signal) => ollamaContext(base, name, send, { headers, signal })).catch((error: unknown) =>
      // Any other fault comes again, and is explained, with the first real request.
      error instanceof CallweaveError ? Promise.reject(error) : undefined,
    );
  }

  return { name, destination: `at ${base.origin}`, contextTokens, reply: (request) => reply(request) };
}
