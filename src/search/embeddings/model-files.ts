import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, open, rename, rm } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { CallweaveError, throwIfCancelled } from "../../model/errors";
import type { TaskOptions } from "../../model/progress";
import { TEMPORARY_SUFFIX } from "../../platform/atomic-write";
import { userFolders } from "../../platform/store-folders";
import { beneath, httpClient, httpUrl, networkReason } from "../../platform/http/http";
import { DEFAULT_MODEL, isSameModel, type ModelChoice } from "./model-choice";

export interface ModelFiles {
  /** Holds `tokenizer.json`, and whichever of the settings files the model has. */
  folder: string;
  weights: string;
  /** Where a passage is cut, if sooner than the model asks. */
  mostPassageTokens?: number;
}

export const SETTINGS_FILES = {
  tokenizer: "tokenizer_config.json",
  pooling: "1_Pooling/config.json",
  length: "sentence_bert_config.json",
  prompts: "config_sentence_transformers.json",
} as const;
/** A name and the start of its doc or code rank about as well as a whole passage, which is four times the work. */
const QUICK_TOKENS = 28;
const USUAL_WEIGHTS = ["onnx/model.onnx", "model.onnx"];

/** Finds a model on this machine. It never downloads. */
export function locateModel(model: ModelChoice): ModelFiles {
  const { folder, weights } = model.source === "hub" ? hubLayout(model.id) : folderLayout(model.id);
  const found = weights.map((path) => join(folder, path)).find(existsSync);
  if (found && existsSync(join(folder, "tokenizer.json")))
    return { folder, weights: found, mostPassageTokens: isSameModel(model, DEFAULT_MODEL) ? QUICK_TOKENS : undefined };
  throw new CallweaveError(
    "ENVIRONMENT",
    model.source === "hub"
      ? `The model ${model.id} is not on this machine. Run \`callweave embed\` to download it.`
      : `${folder} is no ONNX sentence model: it must hold tokenizer.json and ${weights.join(" or ")}.`,
  );
}

/** Downloads a Hugging Face model unless it is here. The weights come last, so they mark a complete download. */
export async function downloadModel(id: string, task: TaskOptions = {}): Promise<void> {
  const { repository, folder, weights } = hubLayout(id);
  if (weights.some((path) => existsSync(join(folder, path))) && existsSync(join(folder, "tokenizer.json"))) return;
  const hub = httpUrl(process.env.HF_ENDPOINT || "https://huggingface.co", "HF_ENDPOINT");
  const download = (path: string): Promise<boolean> =>
    downloadFile(beneath(hub, `${repository}/resolve/main/${path}`), join(folder, path), task);

  if (await download("tokenizer.json")) {
    for (const path of Object.values(SETTINGS_FILES)) await download(path);
    for (const path of weights) if (await download(path)) return;
  }
  throw new CallweaveError(
    "ENVIRONMENT",
    `${hub.host} has no ONNX sentence model ${repository}: it needs tokenizer.json and ${weights.join(" or ")}. Check the id.`,
  );
}

function hubLayout(id: string): { repository: string; folder: string; weights: string[] } {
  const [owner, name, ...path] = id.split("/");
  const models = resolve(process.env.CALLWEAVE_MODELS || join(userFolders().cache, "models"));
  return {
    repository: `${owner}/${name}`,
    folder: join(models, owner!, name!),
    weights: path.length > 0 ? [path.join("/")] : USUAL_WEIGHTS,
  };
}

function folderLayout(path: string): { folder: string; weights: string[] } {
  if (!path.endsWith(".onnx")) return { folder: path, weights: [...USUAL_WEIGHTS, "onnx/model_quantized.onnx"] };
  const holder = dirname(path);
  return existsSync(join(holder, "tokenizer.json"))
    ? { folder: holder, weights: [basename(path)] }
    : { folder: dirname(holder), weights: [join(basename(holder), basename(path))] };
}

/** False when the server has no such file. */
async function downloadFile(url: URL, target: string, { signal, onProgress }: TaskOptions): Promise<boolean> {
  const temporary = `${target}.${randomBytes(6).toString("hex")}${TEMPORARY_SUFFIX}`;
  const headers: Record<string, string> = process.env.HF_TOKEN
    ? { authorization: `Bearer ${process.env.HF_TOKEN}` }
    : {};
  try {
    return await httpClient().request(url, { signal, headers }, async (response) => {
      if (response.status === 404) return false;
      if ([401, 403].includes(response.status)) throw new Error("access was refused: check the id, or set HF_TOKEN");
      if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
      if (response.headers.get("content-type")?.includes("text/html")) throw new Error("the server sent a web page");
      const total = Number(response.headers.get("content-length")) || undefined;
      await mkdir(dirname(target), { recursive: true });
      const file = await open(temporary, "wx");
      try {
        let done = 0;
        for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
          await file.writeFile(chunk);
          done += chunk.length;
          if (target.endsWith(".onnx")) onProgress?.({ phase: "Downloading the model", done, total });
        }
        await file.sync();
      } finally {
        await file.close();
      }
      await rename(temporary, target);
      return true;
    });
  } catch (error) {
    if (existsSync(temporary)) await rm(temporary);
    throwIfCancelled(signal);
    throw new CallweaveError(
      "ENVIRONMENT",
      `Could not download ${url.origin}${url.pathname}: ${networkReason(error)}. ` +
        "Check the connection, HTTPS_PROXY and HF_ENDPOINT, or give a folder with --model.",
    );
  }
}
