import { parentPort } from "node:worker_threads";
import { messageOf } from "../model/errors";
import type { ParseJob, WorkerReply } from "./parse-job";
import { prepareJob } from "./run-job";

function reply(message: WorkerReply): void {
  parentPort!.postMessage(message);
}

async function answer(job: ParseJob): Promise<void> {
  let work;
  try {
    work = await prepareJob(job);
  } catch (error) {
    return reply({ broken: messageOf(error) });
  }
  try {
    reply({ parsed: work() });
  } catch (error) {
    reply({ failed: messageOf(error) });
  }
}

let queue = Promise.resolve();
parentPort!.on("message", (job: ParseJob) => {
  queue = queue.then(() => answer(job));
});
reply({ ready: true });
