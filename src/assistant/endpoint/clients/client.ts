/** Each API's library is a bundle of its own, so that a request pays for parsing only the one that it needs. */
import { createRequire } from "node:module";
import type { LanguageModelV3 } from "@ai-sdk/provider";
import { assetPath } from "../../../platform/assets";
import type { ModelApi } from "../address";

/** The URL and the key are always given, or a library would take its maker's, or those in the environment. */
export interface Connection {
  baseURL: string;
  apiKey: string;
  headers: Record<string, string>;
  fetch: typeof fetch;
}

export type MakeClient = (name: string, connection: Connection) => LanguageModelV3;

export function clientMakerFor(api: ModelApi): MakeClient {
  const bundle = assetPath("dist", `${api}-client.js`);
  return (createRequire(bundle)(bundle) as { makeClient: MakeClient }).makeClient;
}
