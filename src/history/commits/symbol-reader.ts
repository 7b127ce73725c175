import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { CallweaveError, messageOf, throwIfCancelled } from "../../model/errors";
import { assetPath } from "../../platform/assets";
import { startWorker } from "../../platform/start-worker";
import { type Git, GitFailedError } from "../../platform/git";
import type { CommitRecord, FileChange, SymbolChange } from "./records";

export type WorkerRequest =
  | { file: number; path: string; formerPath?: string; before?: Uint8Array; after?: Uint8Array }
  /** Ends a commit, and is answered with its symbol changes. */
  | "finish";

/** Larger versions are nearly always generated. Their commits still count for the file. */
const MAX_SOURCE_BYTES = 2_000_000;
const PARSE_TIMEOUT_MS = 30_000;

/** Fills in the `symbols` of each record in turn, and calls `onRead` after each. */
export async function readSymbolChanges(
  git: Git,
  records: readonly CommitRecord[],
  signal: AbortSignal,
  onRead: () => void,
): Promise<void> {
  const sizes = await blobSizes(
    git,
    records.flatMap(({ files }) => files.flatMap(blobsOf)),
    signal,
  );
  const isReadable = (change: FileChange): boolean =>
    blobsOf(change).every((blob) => sizes.get(blob)! <= MAX_SOURCE_BYTES);
  const blobs = git.readBlobs(
    records.flatMap(({ files }) => files.filter(isReadable).flatMap(blobsOf)),
    signal,
  );
  const nextBlob = async (): Promise<Uint8Array | undefined> => (await blobs.next()).value as Buffer | undefined;
  const parser = new ParserThread(signal);
  try {
    for (const record of records) {
      const failuresBefore = parser.failures;
      for (const [file, change] of record.files.entries()) {
        if (blobsOf(change).length === 0 || !isReadable(change)) continue;
        const before = change.before === undefined ? undefined : await nextBlob();
        const after = change.after === undefined ? undefined : await nextBlob();
        await parser.ask({ file, path: change.path, formerPath: change.formerPath, before, after });
      }
      record.symbols = (await parser.ask("finish")) ?? [];
      if (parser.failures > failuresBefore) record.incomplete = true;
      onRead();
    }
  } finally {
    await Promise.all([blobs.return(undefined), parser.close()]);
  }
}

/** A file that was only renamed, or whose mode changed, has nothing to compare. */
function blobsOf({ before, after }: FileChange): string[] {
  return before === after ? [] : [before, after].filter((blob) => blob !== undefined);
}

async function blobSizes(git: Git, blobs: string[], signal: AbortSignal): Promise<Map<string, number>> {
  const unique = [...new Set(blobs)];
  const input = unique.map((blob) => `${blob}\n`).join("");
  const answer = await git
    .text("cat-file", { options: ["--batch-check=%(objectsize)", "--buffer"], input, signal })
    .catch((error) => {
      if (error instanceof GitFailedError) return "";
      throw error;
    });
  const sizes = answer.split("\n").filter((line) => /^\d+$/.test(line));
  if (sizes.length < unique.length) {
    throw new CallweaveError(
      "ENVIRONMENT",
      "This clone lacks old versions of files, as a partial clone does, so history is known for files but not for symbols. Clone without --filter.",
    );
  }
  return new Map(unique.map((blob, index) => [blob, Number(sizes[index])]));
}

/** A worker that is replaced when it crashes or hangs. */
class ParserThread {
  failures = 0;
  private worker: Worker | undefined;

  constructor(private readonly signal: AbortSignal) {}

  async ask(request: WorkerRequest): Promise<SymbolChange[] | undefined> {
    throwIfCancelled(this.signal);
    const worker = (this.worker ??= startWorker(assetPath("dist", "history-worker.js")).on("error", () => undefined));
    const giveUp = new AbortController();
    const abort = (): void => giveUp.abort();
    const timer = setTimeout(abort, PARSE_TIMEOUT_MS);
    this.signal.addEventListener("abort", abort);
    try {
      worker.postMessage(request);
      const [reply] = (await once(worker, "message", { signal: giveUp.signal })) as [SymbolChange[] | undefined];
      return reply;
    } catch (error) {
      throwIfCancelled(this.signal);
      await this.close();
      this.failures++;
      // One file may defeat the parser. Finishing parses nothing, so a failure there is the worker's own.
      if (request !== "finish") return undefined;
      throw new CallweaveError("INTERNAL", `Old versions of files could not be parsed: ${messageOf(error)}`);
    } finally {
      clearTimeout(timer);
      this.signal.removeEventListener("abort", abort);
    }
  }

  async close(): Promise<void> {
    const { worker } = this;
    this.worker = undefined;
    await worker?.terminate();
  }
}
