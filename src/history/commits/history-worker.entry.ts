/** Parses old versions of files, off the thread that answers questions. It gets one request at a time. */
import { parentPort } from "node:worker_threads";
import { sourceTextOf } from "../../languages/source-text";
import { CommitComparison } from "./commit-comparison";
import { type Outline, outlineOf } from "./outline";
import type { WorkerRequest } from "./symbol-reader";

/** The most text that is kept, in characters, to parse other versions of the same files quickly. */
const MAX_REMEMBERED_TEXT = 16_000_000;
/** In minified code, lines say nothing about symbols. */
const MAX_MEAN_LINE_LENGTH = 500;

const lastOutlines = new Map<string, Outline>();
let rememberedText = 0;
let comparison = new CommitComparison();

function forget(path: string): void {
  rememberedText -= lastOutlines.get(path)?.text.length ?? 0;
  lastOutlines.delete(path);
}

async function outline(path: string, bytes: Uint8Array | undefined): Promise<Outline | undefined> {
  if (!bytes) return undefined;
  const { text } = sourceTextOf(path, bytes);
  const lines = text.split("\n");
  if (text.includes("\0") || text.length > lines.length * MAX_MEAN_LINE_LENGTH)
    return { text, lines, spans: [], hasErrors: true };
  const result = await outlineOf(path, text, lastOutlines.get(path));
  forget(path);
  lastOutlines.set(path, result);
  rememberedText += text.length;
  while (rememberedText > MAX_REMEMBERED_TEXT) forget(lastOutlines.keys().next().value!);
  return result;
}

async function answer(request: WorkerRequest): Promise<unknown> {
  if (request === "finish") {
    const changes = comparison.finish();
    comparison = new CommitComparison();
    return changes;
  }
  // Commits come newest first, so the version after this one is often the version before the last.
  const after = await outline(request.path, request.after);
  const before = await outline(request.formerPath ?? request.path, request.before);
  return comparison.addFile(request.file, before, after);
}

// A failure is left unhandled on purpose: it ends the worker, whose parser may be damaged, and a new one is started.
parentPort!.on(
  "message",
  (request: WorkerRequest) => void answer(request).then((reply) => parentPort!.postMessage(reply)),
);
