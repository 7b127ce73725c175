// The process that holds one folder's engine, so that the extension host never parses or queries.
import { watchFile } from "node:fs";
import { join } from "node:path";
import { createBirpc } from "birpc";
import { openEngine } from "../engine/engine";
import type { Engine } from "../engine/engine-api";
import { tuneForIndexing } from "../platform/v8-flags";
import { asCallweaveError } from "../tools/envelope";
import { closeOtherRepositories } from "./agents";
import { stopHistory } from "./history";
import type { HostEvents, HostFunctions, HostOptions, Outcome, QueryContext } from "./protocol";
import { QUERIES } from "./queries";

const PROGRESS_INTERVAL_MS = 100;
const TRACE_POLL_MS = 500;

tuneForIndexing();

const tasks = new Map<number, AbortController>();
let opening: Promise<Engine> | undefined;

function announceChange(): void {
  void editor.changed();
}

async function open(): Promise<Engine> {
  const options = JSON.parse(process.argv[2]!) as HostOptions;
  const engine = await openEngine({ ...options, onNotice: (message) => void editor.notice(message) });
  engine.onDidChange(announceChange);
  // Polled, because the folder lies outside the workspace and may not exist yet.
  watchFile(join(engine.project.dataFolder, "traces"), { interval: TRACE_POLL_MS }, () => void editor.tracesWritten());
  return engine;
}

function failure(error: unknown): Outcome {
  const { code, message, details } = asCallweaveError(error);
  if (code === "INTERNAL") console.error(error);
  return { ok: false, code, message, details };
}

const editor = createBirpc<HostEvents, HostFunctions>(
  {
    async ask(task, name, args) {
      const controller = new AbortController();
      tasks.set(task, controller);
      let reportedAt = 0;
      const onProgress: QueryContext["onProgress"] = (progress) => {
        if (Date.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
        reportedAt = Date.now();
        void editor.progress(task, progress);
      };
      try {
        const engine = await (opening ??= open().catch((error: unknown) => {
          opening = undefined;
          throw error;
        }));
        const query = QUERIES[name] as (context: QueryContext, ...args: unknown[]) => unknown;
        const context = { engine, project: engine.project, signal: controller.signal, onProgress, announceChange };
        return { ok: true, value: await query(context, ...args) };
      } catch (error) {
        return failure(error);
      } finally {
        tasks.delete(task);
      }
    },
    cancel: (task) => tasks.get(task)?.abort(),
  },
  {
    post: (message) => process.connected && process.send!(message),
    on: (listener) => process.on("message", listener),
    eventNames: ["progress", "changed", "tracesWritten", "notice"],
  },
);

// The channel closes however the editor ends, a crash included, so this process is never left behind.
process.on("disconnect", () => {
  for (const controller of tasks.values()) controller.abort();
  Promise.all([opening, stopHistory(), closeOtherRepositories()])
    .then(([engine]) => engine?.close())
    .then(
      () => process.exit(0),
      () => process.exit(1),
    );
});
