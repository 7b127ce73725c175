import { existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web";
import { assetPath } from "../../platform/assets";
import { normalise, type TextRole } from "./embedder";
import { type ModelFiles, SETTINGS_FILES } from "./model-files";

export type Encode = (text: string, role: TextRole) => Promise<Float32Array>;

/** What sentence-transformers gives the default model. */
const USUAL_MOST_TOKENS = 256;
/** A sentence is too little work to share among more. */
const MOST_THREADS = 4;

/** Runs an ONNX model the way sentence-transformers does: tokenise, cut, run, pool, normalise. */
export async function loadSentenceModel({ folder, weights }: ModelFiles): Promise<Encode> {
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
  env.wasm.numThreads = Math.max(1, Math.min(MOST_THREADS, availableParallelism() - 1));
  const session = await InferenceSession.create(readFileSync(weights), { logSeverityLevel: 3 });
  const outputName = session.outputNames.find((name) => name === "sentence_embedding") ?? session.outputNames[0]!;

  return async (text, role) => {
    const tokens = tokenizer.encode(prefixes[role] + text).ids;
    // The last token closes the sentence, so it survives the cut.
    const ids = tokens.length > mostTokens ? [...tokens.slice(0, mostTokens - 1), tokens.at(-1)!] : tokens;
    const inputs: Record<string, number[]> = {
      input_ids: ids,
      attention_mask: ids.map(() => 1),
      token_type_ids: ids.map(() => 0),
      position_ids: ids.map((_, position) => position),
    };
    const feeds = session.inputNames.map((name) => {
      if (!inputs[name]) throw new Error(`it takes an input "${name}", which sentence models do not`);
      return [name, new Tensor("int64", BigInt64Array.from(inputs[name], BigInt), [1, ids.length])] as const;
    });
    const output = (await session.run(Object.fromEntries(feeds), [outputName]))[outputName]!;
    if (!(output.data instanceof Float32Array)) throw new Error(`it gives ${output.type}, not float32`);
    return normalise(pool(output.data, output.dims.at(-1)!, pooling));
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
