import { createHash } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Worker } from "node:worker_threads";
import { getOrCreate } from "../../model/collections";
import { CallweaveError, messageOf, throwIfCancelled } from "../../model/errors";
import { assetPath } from "../../platform/assets";
import { startWorker } from "../../platform/start-worker";
import type { Embedder, TextRole } from "./embedder";
import type { ModelFiles } from "./model-files";

export interface EmbedRequest {
  id: number;
  texts: string[];
  role: TextRole;
}
export type EmbedReply = { id: number; vectors: Float32Array[] } | { id: number; problem: string };

/** A loaded model takes some hundreds of megabytes, and about a second to load again. */
const IDLE_MS = 5 * 60_000;
/** A query waits for one batch at most, and larger ones gain nothing. */
const TEXTS_PER_WORKER = 8;
const MOST_WORKERS = 8;
/** Each worker holds the weights several times over. */
const MOST_WEIGHT_BYTES = 200_000_000;
const FINGERPRINT_SAMPLES = 8;
const SAMPLE_BYTES = 4096;

const embedders = new Map<string, Embedder>();

/** Projects that use the same model share its workers. */
export function localEmbedder(files: ModelFiles): Embedder {
  const fingerprint = fingerprintOf(files.weights);
  return getOrCreate(embedders, `${fingerprint}:${files.weights}:${files.mostPassageTokens}`, () =>
    onEveryCore(files, fingerprint),
  );
}

function onEveryCore(files: ModelFiles, fingerprint: string): Embedder {
  const affordable = Math.floor(MOST_WEIGHT_BYTES / statSync(files.weights).size);
  const count = Math.max(1, Math.min(availableParallelism(), MOST_WORKERS, affordable));
  const workers = Array.from({ length: count }, () => new ModelWorker(files));
  return {
    fingerprint,
    batchSize: count * TEXTS_PER_WORKER,
    async embed(texts, role, signal) {
      const shares = Array.from({ length: Math.ceil(texts.length / TEXTS_PER_WORKER) }, (_, index) =>
        workers[index % count]!.embed(
          texts.slice(index * TEXTS_PER_WORKER, (index + 1) * TEXTS_PER_WORKER),
          role,
          signal,
        ),
      );
      return (await Promise.all(shares)).flat();
    },
  };
}

/** Starts at its first text, and stops when it has long had none. */
class ModelWorker {
  private worker: Worker | undefined;
  private idleTimer: NodeJS.Timeout | undefined;
  private readonly waiting = new Map<number, (reply: Float32Array[] | CallweaveError) => void>();
  private nextId = 0;

  constructor(private readonly files: ModelFiles) {}

  async embed(texts: string[], role: TextRole, signal?: AbortSignal): Promise<Float32Array[]> {
    const request: EmbedRequest = { id: this.nextId++, texts, role };
    throwIfCancelled(signal);
    clearTimeout(this.idleTimer);
    const worker = (this.worker ??= this.start());
    const cancel = (): void => this.waiting.get(request.id)?.(new CallweaveError("CANCELLED", "Cancelled."));
    signal?.addEventListener("abort", cancel);
    worker.ref();
    const reply = await new Promise<Float32Array[] | CallweaveError>((resolve) => {
      this.waiting.set(request.id, resolve);
      worker.postMessage(request);
    });
    signal?.removeEventListener("abort", cancel);
    this.waiting.delete(request.id);
    if (this.waiting.size === 0) {
      this.worker?.unref();
      this.idleTimer = setTimeout(() => this.stop(), IDLE_MS).unref();
    }
    if (reply instanceof CallweaveError) throw reply;
    return reply;
  }

  private start(): Worker {
    const worker = startWorker(assetPath("dist", "embedding-worker.js"), { workerData: this.files });
    const fail = (problem: string): void => {
      if (this.worker !== worker) return;
      this.stop();
      const message =
        `Could not run the model in ${this.files.folder}: ${problem.replace(/\.$/, "")}. ` +
        "If it is damaged, delete that folder and get it again; otherwise choose an ONNX sentence model with --model.";
      for (const settle of this.waiting.values()) settle(new CallweaveError("ENVIRONMENT", message));
    };
    return worker
      .on("message", (reply: EmbedReply) =>
        "vectors" in reply ? this.waiting.get(reply.id)?.(reply.vectors) : fail(reply.problem),
      )
      .on("error", (error) => fail(messageOf(error)))
      .on("exit", () => fail("its worker stopped"));
  }

  private stop(): void {
    void this.worker?.terminate();
    this.worker = undefined;
  }
}

/** Samples spread through the weights tell two models apart without reading hundreds of megabytes. */
function fingerprintOf(path: string): string {
  const descriptor = openSync(path, "r");
  try {
    const { size } = fstatSync(descriptor);
    const hash = createHash("sha256").update(String(size));
    for (let index = 0; index < FINGERPRINT_SAMPLES; index++) {
      const sample = Buffer.alloc(SAMPLE_BYTES);
      readSync(descriptor, sample, 0, SAMPLE_BYTES, Math.floor((size * index) / FINGERPRINT_SAMPLES));
      hash.update(sample);
    }
    return hash.digest("hex").slice(0, 16);
  } finally {
    closeSync(descriptor);
  }
}
