import { CallweaveError } from "../../model/errors";
import { httpUrl } from "../../platform/http/http";

/** Chat completions, OpenAI's Responses API, and Anthropic's Messages API. */
export const MODEL_APIS = ["chat", "responses", "anthropic"] as const;
export type ModelApi = (typeof MODEL_APIS)[number];

export interface Address {
  /** What an operation's path is added to. Its query goes with every request. */
  base: URL;
  api: ModelApi;
  /** The user did not say which API, so the server may still correct us. */
  isGuessed: boolean;
}

const OPERATIONS: Record<ModelApi, string> = {
  chat: "/chat/completions",
  responses: "/responses",
  anthropic: "/messages",
};

/** Takes a base URL, or the whole URL of an operation, as providers' consoles show it. */
export function addressOf(endpoint: string, stated = "auto"): Address {
  const base = httpUrl(endpoint, "The model's endpoint");
  const chosen = MODEL_APIS.find((api) => api === stated);
  if (!chosen && stated !== "auto" && stated !== "")
    throw new CallweaveError("INVALID_ARGUMENT", `The model's API must be auto, ${MODEL_APIS.join(", ")}.`);
  let path = base.pathname.replace(/\/+$/, "");
  const spelled = MODEL_APIS.find((api) => path.endsWith(OPERATIONS[api]));
  const api = chosen ?? spelled ?? usualApi(base.hostname, path);
  if (spelled) path = path.slice(0, -OPERATIONS[spelled].length);
  // Anthropic's own clients add the version, so its base URLs are published without one.
  else if (api === "anthropic" ? !/\/v\d+$/.test(path) : base.hostname === "api.openai.com" && !path) path += "/v1";
  base.pathname = path;
  return { base, api, isGuessed: !chosen && !spelled };
}

function usualApi(host: string, path: string): ModelApi {
  if (host === "api.anthropic.com" || /\/anthropic(?:\/v1)?$/.test(path)) return "anthropic";
  return /^(?:\w+\.)?api\.openai\.com$/.test(host) ? "responses" : "chat";
}
