import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { assetPath } from "../../platform/assets";
import { normalise, type TextRole } from "./embedder";
import { type ModelFiles, SETTINGS_FILES } from "./model-files";

export type Encode = (texts: string[], role: TextRole) => Promise<Float32Array[]>;

/** What sentence-transformers gives the default model. */
const USUAL_MOST_TOKENS = 256;

/** Runs an ONNX model the way sentence-transformers does: tokenise, cut, run, pool, normalise. */
export async function loadSentenceModel({
  folder,
  weights,
  mostPassageTokens = Infinity,
}: ModelFiles): Promise<Encode> {
  const read = (name: string): Record<string, unknown> =>
    existsSync(join(folder, name))
      ? (JSON.parse(readFileSync(join(folder, name), "utf8")) as Record<string, unknown>)
      : {};
  const tokenizerSettings = read(SETTINGS_FILES.tokenizer);
  const tokenizer = new Tokenizer(read("tokenizer.json"), tokenizerSettings);
  const pooling = read(SETTINGS_FILES.pooling);
  const prompts = (read(SETTINGS_FILES.prompts).prompts ?? {}) as Record<string, string | undefined>;
  const prefixes = { query: prompts.query ?? "", document: prompts.document ?? prompts.passage ?? "" };
  const mostTokens =
    Number(read(SETTINGS_FILES.length).max_seq_length) ||
    Math.min(USUAL_MOST_TOKENS, Number(tokenizerSettings.model_max_length) || Infinity);

  env.wasm.wasmPaths = { mjs: pathToFileURL(assetPath("dist", "ort-wasm-simd-threaded.mjs")).href };
  // A sentence is too little work to share, so each core has a worker of its own.
  env.wasm.numThreads = 1;
  const session = await InferenceSession.create(readFileSync(weights), { logSeverityLevel: 3 });
  const outputName = session.outputNames.find((name) => name === "sentence_embedding") ?? session.outputNames[0]!;

  const tokensOf = (text: string, role: TextRole): number[] => {
    const most = Math.min(mostTokens, role === "document" ? mostPassageTokens : Infinity);
    const { ids } = tokenizer.encode(prefixes[role] + text);
    // The last token closes the sentence, so it survives the cut.
    return ids.length > most ? [...ids.slice(0, most - 1), ids.at(-1)!] : ids;
  };

  return async (texts, role) => {
    const rows = texts.map((text) => tokensOf(text, role));
    const length = Math.max(...rows.map((ids) => ids.length));
    const inputs: Record<string, (ids: number[], position: number) => number> = {
      input_ids: (ids, position) => ids[position] ?? 0,
      attention_mask: (ids, position) => Number(position < ids.length),
      token_type_ids: () => 0,
      position_ids: (_, position) => position,
    };
    const feeds = session.inputNames.map((name) => {
      const valueAt = inputs[name];
      if (!valueAt) throw new Error(`it takes an input "${name}", which sentence models do not`);
      const values = rows.flatMap((ids) => Array.from({ length }, (_, position) => valueAt(ids, position)));
      return [name, new Tensor("int64", BigInt64Array.from(values, BigInt), [rows.length, length])] as const;
    });
    const { data, dims, type } = (await session.run(Object.fromEntries(feeds), [outputName]))[outputName]!;
    if (!(data instanceof Float32Array)) throw new Error(`it gives ${type}, not float32`);
    const [width, size] = [dims.at(-1)!, data.length / rows.length];
    return rows.map((ids, row) => {
      const unpadded = data.subarray(row * size, row * size + Math.min(size, ids.length * width));
      return normalise(pool(unpadded, width, pooling));
    });
  };
}

/** One row for each token, or a single row where the model pools for itself. A sum points the same way as the mean. */
function pool(rows: Float32Array, width: number, settings: Record<string, unknown>): Float32Array {
  if (settings.pooling_mode_cls_token || settings.pooling_mode === "cls") return rows.slice(0, width);
  if (settings.pooling_mode_lasttoken || settings.pooling_mode === "lasttoken") return rows.slice(-width);
  const takesMaximum = settings.pooling_mode_max_tokens || settings.pooling_mode === "max";
  const pooled = rows.slice(0, width);
  for (let index = width; index < rows.length; index++) {
    const column = index % width;
    pooled[column] = takesMaximum ? Math.max(pooled[column]!, rows[index]!) : pooled[column]! + rows[index]!;
  }
  return pooled;
}
