import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { CallweaveError, throwIfCancelled } from "../../model/errors";
import { type Embedder, normalise } from "./embedder";
import { beneath, httpClient, httpUrl, networkReason } from "../../platform/http/http";

const LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"];
const BATCH_SIZE = 32;
const ATTEMPTS = 4;
const LONGEST_PAUSE_SECONDS = 30;
/** Someone is waiting for a query, and full text can answer it instead. */
const TIMEOUTS_MS = { query: 10_000, document: 120_000 };

const replySchema = z.object({
  data: z.array(z.object({ index: z.number().optional(), embedding: z.array(z.number()).min(1) })),
});

/** Speaks OpenAI's `POST /embeddings`, as Ollama, llama.cpp and most hosted services do. */
export function endpointEmbedder(address: string, model: string): Embedder {
  const base = httpUrl(address, "The embeddings endpoint");
  const url = base.pathname.endsWith("/embeddings") ? base : beneath(base, "embeddings");
  const key = process.env.CALLWEAVE_EMBED_API_KEY;
  const headers = { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) };
  const failure = (reason: string): CallweaveError =>
    new CallweaveError(
      "ENVIRONMENT",
      `The embeddings endpoint ${url.origin}${url.pathname} failed: ${key ? reason.replaceAll(key, "…") : reason}. ` +
        "Check the URL, the model's name and CALLWEAVE_EMBED_API_KEY.",
    );

  return {
    fingerprint: "",
    batchSize: BATCH_SIZE,
    async embed(texts, role, signal) {
      const body = JSON.stringify({ model, input: texts, encoding_format: "float" });
      try {
        for (let attempt = 1; ; attempt++) {
          const limit = AbortSignal.any([AbortSignal.timeout(TIMEOUTS_MS[role]), ...(signal ? [signal] : [])]);
          // Source code goes only to the address that the user chose, and to one on this machine through no proxy.
          const direct = LOOPBACK_HOSTS.includes(url.hostname);
          const init = { method: "POST", headers, body, signal: limit, redirect: "manual", direct } as const;
          const { status, text, retryAfter } = await httpClient().request(url, init, async (response) => ({
            status: response.status,
            text: await response.text(),
            retryAfter: response.headers.get("retry-after"),
          }));
          if (status === 200) return vectorsIn(text, texts.length);
          const mayRecover = (status === 429 || status >= 500) && role === "document" && attempt < ATTEMPTS;
          if (!mayRecover) throw new Error(`it answered ${status} ${text.replace(/\s+/g, " ").slice(0, 200)}`.trim());
          const seconds = /^\d+$/.test(retryAfter ?? "") ? Number(retryAfter) : 2 ** (attempt - 1);
          await sleep(Math.min(seconds, LONGEST_PAUSE_SECONDS) * 1000, undefined, { signal });
        }
      } catch (error) {
        throwIfCancelled(signal);
        throw failure(networkReason(error));
      }
    },
  };
}

function vectorsIn(reply: string, expected: number): Float32Array[] {
  const data = replySchema.safeParse(reply.trimStart().startsWith("{") && JSON.parse(reply)).data?.data;
  if (data?.length !== expected || data.some(({ embedding }) => embedding.length !== data[0]!.embedding.length)) {
    throw new Error("its reply does not hold one embedding for each text");
  }
  return data
    .sort((a, b) => (a.index ?? 0) - (b.index ?? 0))
    .map(({ embedding }) => normalise(Float32Array.from(embedding)));
}
