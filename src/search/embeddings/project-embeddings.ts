import { CallweaveError } from "../../model/errors";
import type { GraphSymbol } from "../../model/graph";
import type { TaskOptions } from "../../model/progress";
import type { Embedder } from "./embedder";
import type { ModelChoice } from "./model-choice";
import { passagesOf } from "./passages";
import { contentKey, VectorStore } from "./vector-store";
import type { Project } from "../../graph/project";
import { SourceFollower } from "../source-follower";

export interface Passage {
  symbol: GraphSymbol;
  inTestFile: boolean;
  text: string;
  key: string;
}

/** A project's stored vectors, and the passages of its symbols as they are today. */
export class ProjectEmbeddings {
  readonly store: VectorStore;
  /** From a flag or a user setting. It is never stored, and never read from the project. */
  endpoint: string | undefined;
  /** The `embed` in progress, which the next one waits for. */
  writing: Promise<unknown> = Promise.resolve();
  private readonly byFile = new Map<string, Passage[]>();
  private all: Passage[] | undefined;
  private readonly follower: SourceFollower;

  constructor(project: Project) {
    this.store = new VectorStore(project.dataFolder);
    this.follower = new SourceFollower(project, {
      remove: (paths) => {
        for (const path of paths) this.byFile.delete(path);
        this.all = undefined;
      },
      add: (file) => {
        const passages = passagesOf(file).map((it) => ({ ...it, inTestFile: file.isTest, key: contentKey(it.text) }));
        this.byFile.set(file.path, passages);
      },
    });
  }

  async passages(task?: TaskOptions): Promise<readonly Passage[]> {
    await this.follower.catchUp(task);
    return (this.all ??= [...this.byFile.values()].flat());
  }

  chosenEndpoint(): string | undefined {
    return this.endpoint || process.env.CALLWEAVE_EMBED_ENDPOINT || undefined;
  }

  /** It never downloads. */
  async embedderFor(model: ModelChoice): Promise<Embedder> {
    if (model.source !== "endpoint") {
      const { locateModel } = await import("./model-files");
      const { localEmbedder } = await import("./local-embedder");
      return localEmbedder(locateModel(model));
    }
    const endpoint = this.chosenEndpoint();
    if (!endpoint) {
      throw new CallweaveError(
        "ENVIRONMENT",
        `The embeddings come from ${model.id} at an endpoint, whose address is never stored. Set CALLWEAVE_EMBED_ENDPOINT.`,
      );
    }
    const { endpointEmbedder } = await import("./endpoint-embedder");
    return endpointEmbedder(endpoint, model.id);
  }
}

const states = new WeakMap<Project, ProjectEmbeddings>();

export function embeddingsOf(project: Project): ProjectEmbeddings {
  let state = states.get(project);
  if (!state) states.set(project, (state = new ProjectEmbeddings(project)));
  return state;
}

export interface EmbeddingsStatus {
  model: string;
  dimensions: number;
  /** Functions, methods and classes. */
  symbols: number;
  /** Those that have a vector for their code as it is today. */
  embedded: number;
  /** In ISO 8601. */
  updated_at: string | undefined;
}

/** Undefined until `embed` has run, and then it costs only a look for one file. */
export async function embeddingsStatus(project: Project, task?: TaskOptions): Promise<EmbeddingsStatus | undefined> {
  const embeddings = embeddingsOf(project);
  const { store } = embeddings;
  store.catchUp();
  if (!store.manifest) return undefined;
  const { id, dimensions } = store.manifest;
  const passages = await embeddings.passages(task);
  const embedded = passages.filter(({ key }) => store.vectors.has(key)).length;
  return { model: id, dimensions, symbols: passages.length, embedded, updated_at: store.writtenAt() };
}
