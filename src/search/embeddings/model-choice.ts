import { existsSync, realpathSync } from "node:fs";
import { isAbsolute } from "node:path";
import { CallweaveError } from "../../model/errors";

export const MODEL_SOURCES = ["hub", "folder", "endpoint"] as const;

export interface ModelChoice {
  source: (typeof MODEL_SOURCES)[number];
  /** `owner/name` with an optional path of an ONNX file, a real path, or the name that the endpoint knows. */
  id: string;
}

/** With all of its precision, and whole passages. */
export const FULL_MODEL: ModelChoice = { source: "hub", id: "Xenova/all-MiniLM-L6-v2" };
export const DEFAULT_MODEL: ModelChoice = { source: "hub", id: `${FULL_MODEL.id}/onnx/model_quantized.onnx` };
const FULL_MODEL_NAMES = [FULL_MODEL.id, "all-MiniLM-L6-v2", "sentence-transformers/all-MiniLM-L6-v2"];
/** No part starts with a dot, so an id cannot climb out of the folder of models. */
const HUB_ID = /^\w[\w.-]*\/\w[\w.-]*(?:(?:\/\w[\w.-]*)+\.onnx)?$/;

/** Reads what the user gave as `--model`. */
export function chooseModel(name: string, hasEndpoint: boolean): ModelChoice {
  if (hasEndpoint) return { source: "endpoint", id: name };
  if (FULL_MODEL_NAMES.includes(name)) return FULL_MODEL;
  if (existsSync(name)) return { source: "folder", id: realpathSync.native(name) };
  if (HUB_ID.test(name)) return { source: "hub", id: name };
  throw new CallweaveError(
    "ENVIRONMENT",
    isAbsolute(name) || name.startsWith(".")
      ? `The model folder ${name} does not exist. Give a folder that holds tokenizer.json and model.onnx.`
      : `"${name}" is no model. Give a Hugging Face id such as ${FULL_MODEL.id}, a folder, or a name with --endpoint.`,
  );
}

export function isWellFormed({ source, id }: ModelChoice): boolean {
  return MODEL_SOURCES.includes(source) && typeof id === "string" && (source !== "hub" || HUB_ID.test(id));
}

export function isSameModel(a: ModelChoice, b: ModelChoice): boolean {
  return a.source === b.source && a.id === b.id;
}
