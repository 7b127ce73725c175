import { CallweaveError, throwIfCancelled } from "../../model/errors";
import type { TaskOptions } from "../../model/progress";
import { errorCodeOf, explainFileError } from "../../platform/file-errors";
import { claimStore } from "../../platform/store-folders";
import { chooseModel, DEFAULT_MODEL, isSameModel, type ModelChoice } from "./model-choice";
import type { Manifest } from "./vector-store";
import type { Project } from "../../graph/project";
import { embeddingsOf, type ProjectEmbeddings } from "./project-embeddings";

export interface EmbedOptions extends TaskOptions {
  /** The default is `CALLWEAVE_EMBED_MODEL`, then the model of the stored vectors, then all-MiniLM-L6-v2. */
  model?: string;
  /** The default is `CALLWEAVE_EMBED_ENDPOINT`. Later queries in this process use it too. */
  endpoint?: string;
  rebuild?: boolean;
}

export interface EmbedSummary {
  model: string;
  symbols: number;
  /** Those that had no vector before. */
  embedded: number;
}

/** The most work that a kill can lose. */
const SAVE_EVERY_MS = 3000;

/** Embeds the symbols that have no vector yet, downloading the model if need be. Overlapping calls run in turn. */
export function embedProject(project: Project, options: EmbedOptions = {}): Promise<EmbedSummary> {
  const embeddings = embeddingsOf(project);
  const run = embeddings.writing.then(() => embedMissing(project, embeddings, options));
  embeddings.writing = run.catch(() => undefined);
  return run.catch((error: unknown) => {
    if (error instanceof CallweaveError || !errorCodeOf(error)) throw error;
    const message = `Could not store embeddings in ${project.dataFolder}: ${explainFileError(error)}. Choose another folder with --store.`;
    throw new CallweaveError("ENVIRONMENT", message);
  });
}

async function embedMissing(
  project: Project,
  embeddings: ProjectEmbeddings,
  options: EmbedOptions,
): Promise<EmbedSummary> {
  const { store } = embeddings;
  const { signal, onProgress } = options;
  throwIfCancelled(signal);
  if (options.endpoint) embeddings.endpoint = options.endpoint;
  store.catchUp();
  const kept = options.rebuild ? undefined : store.manifest;
  const model = modelFor(options.model, embeddings);
  if (kept && !isSameModel(kept, model)) throw needsRebuild(`by ${kept.id}, not ${model.id}`);
  if (model.source === "hub") await (await import("./model-files")).downloadModel(model.id, options);
  const embedder = await embeddings.embedderFor(model);
  if (kept && kept.fingerprint !== embedder.fingerprint)
    throw needsRebuild(`by other weights than ${model.id} has now`);

  const passages = await embeddings.passages(options);
  const missing = passages.filter(({ key }) => !kept || !store.vectors.has(key));
  // Product code comes first, so that an interrupted run is as useful as it can be. Like lengths share a batch.
  const ordered = missing.toSorted((a, b) => +a.inTestFile - +b.inTestFile || b.text.length - a.text.length);
  const queue = [...new Map(ordered.map(({ key, text }) => [key, text]))];
  let manifest: Manifest | undefined = kept;
  let unsaved: [string, Float32Array][] = [];
  let savedAt = Date.now();
  const save = (): void => {
    if (JSON.stringify(store.manifest) !== JSON.stringify(manifest)) {
      throw new CallweaveError(
        "ENVIRONMENT",
        "Another process rebuilt the embeddings meanwhile. Run `callweave embed` again.",
      );
    }
    store.append(unsaved);
    [unsaved, savedAt] = [[], Date.now()];
  };

  try {
    for (let done = 0; done < queue.length; done += embedder.batchSize) {
      onProgress?.({ phase: "Embedding", done, total: queue.length });
      const batch = queue.slice(done, done + embedder.batchSize);
      const vectors = await embedder.embed(
        batch.map(([, text]) => text),
        "document",
        signal,
      );
      const dimensions = vectors[0]!.length;
      // The old vectors go only once the new model is seen to work.
      if (!manifest) {
        claimStore(project.dataFolder, project.root);
        store.restart(
          (manifest = { source: model.source, id: model.id, fingerprint: embedder.fingerprint, dimensions }),
        );
      }
      if (dimensions !== manifest.dimensions)
        throw needsRebuild(`with ${manifest.dimensions} dimensions, not ${dimensions}`);
      batch.forEach(([key], index) => unsaved.push([key, vectors[index]!]));
      if (Date.now() - savedAt > SAVE_EVERY_MS) save();
    }
  } finally {
    if (unsaved.length > 0) save();
  }
  store.compact(new Set(passages.map(({ key }) => key)));
  return { model: model.id, symbols: passages.length, embedded: missing.length };
}

function modelFor(given: string | undefined, embeddings: ProjectEmbeddings): ModelChoice {
  const name = given || process.env.CALLWEAVE_EMBED_MODEL;
  const hasEndpoint = embeddings.chosenEndpoint() !== undefined;
  if (name) return chooseModel(name, hasEndpoint);
  const stored = embeddings.store.manifest;
  if (!hasEndpoint || stored?.source === "endpoint") return stored ?? DEFAULT_MODEL;
  throw new CallweaveError(
    "ENVIRONMENT",
    "An embeddings endpoint needs a model's name. Give --model or set CALLWEAVE_EMBED_MODEL.",
  );
}

function needsRebuild(how: string): CallweaveError {
  const message = `The stored embeddings were made ${how}. Run \`callweave embed --rebuild\` to replace them.`;
  return new CallweaveError("ENVIRONMENT", message);
}
