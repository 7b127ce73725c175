import { parentPort, workerData } from "node:worker_threads";
import { messageOf } from "../../model/errors";
import type { EmbedReply, EmbedRequest } from "./local-embedder";
import type { ModelFiles } from "./model-files";
import { type Encode, loadSentenceModel } from "./sentence-model";

let model: Promise<Encode> | undefined;
/** A session runs one input at a time. */
let queue = Promise.resolve();

async function answer({ id, texts, role }: EmbedRequest): Promise<EmbedReply> {
  try {
    const encode = await (model ??= loadSentenceModel(workerData as ModelFiles));
    return { id, vectors: await encode(texts, role) };
  } catch (error) {
    return { id, problem: messageOf(error) };
  }
}

parentPort!.on("message", (request: EmbedRequest) => {
  queue = queue.then(async () => parentPort!.postMessage(await answer(request)));
});
