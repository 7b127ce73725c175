/** What a failed request means: whether to try again, and what to tell the user. */
import { isTable } from "../../config/settings";
import { shortened } from "../../model/wording";
import { networkReason } from "../../platform/http/http";
import { ModelFailure } from "../chat";
import { withoutSecret } from "../secret";
import { isUnfinished } from "./read-reply";

const LONGEST_PAUSE_SECONDS = 30;
const DROPPED = /ECONNRESET|other side closed|socket hang up/;
const TOO_LONG =
  /context[ _](?:length|size|window|limit)|prompt is too long|input is too long|maximum number of tokens allowed/i;
/** As llama.cpp, OpenAI and vLLM, Anthropic and Gemini word it. */
const STATED_CONTEXT = /"n_ctx":\s*(\d+)|context length is (?:only )?(\d+)|(\d+) maximum|tokens allowed \(?(\d+)/;

export interface Refusal {
  /** Left out where no HTTP error came. */
  status?: number;
  reason: string;
  body: string;
  headers: Record<string, string>;
}

/** The library throws its own errors, the network's, and whatever object a stream reported. */
export function refusalOf(error: unknown): Refusal {
  const fields = error as { statusCode?: number; responseBody?: string; responseHeaders?: Record<string, string> };
  const { statusCode = 0, responseBody: body = "", responseHeaders: headers = {} } = fields;
  if (statusCode >= 300) return { status: statusCode, reason: reasonInBody(body), body, headers };
  const reason = isUnfinished(error)
    ? "what it sent is no stream of a model's reply"
    : error instanceof Error
      ? networkReason(error)
      : reasonIn(error);
  return { reason, body, headers };
}

function reasonInBody(body: string): string {
  try {
    return reasonIn(JSON.parse(body));
  } catch {
    return /<title>(.*?)<\/title>/i.exec(body)?.[1] ?? body;
  }
}

/** Each provider nests its message differently. */
function reasonIn(value: unknown): string {
  const inner = Array.isArray(value) ? value[0] : isTable(value) && (value.error ?? value.message ?? value.detail);
  return inner ? reasonIn(inner) : typeof value === "string" ? value : JSON.stringify(value);
}

/** The seconds to wait before another try. Undefined where waiting would not help, or would take long. */
export function pauseAfter({ status = 0, reason, body, headers }: Refusal, failures: number): number | undefined {
  const isPassing = status === 408 || status === 429 || (status >= 500 && status !== 501) || DROPPED.test(reason);
  if (!isPassing || /insufficient_quota/.test(body) || TOO_LONG.test(body)) return undefined;
  const asked = headers["retry-after"] ?? "";
  const seconds = /^[\d.]+$/.test(asked) ? Number(asked) : (Date.parse(asked) - Date.now()) / 1000;
  if (Number.isNaN(seconds)) return 2 ** (failures - 1);
  return seconds > LONGEST_PAUSE_SECONDS ? undefined : Math.max(0, Math.ceil(seconds));
}

export function failureOf({ status, reason, body, headers }: Refusal, host: string, key?: string): ModelFailure {
  const said = shortened(withoutSecret(reason, key).replace(/\s+/g, " ").trim(), 400).replace(/\.$/, "");
  const what = `${host} ${status ? `answered ${status}` : "failed"}${said && `: ${said}`}.`;
  if (status === 401 || status === 403 || /\bAPI[ _-]?key\b/i.test(reason))
    return new ModelFailure("key", `${what} ${key ? "Check the key." : "No key is set."}`);
  if (status !== 429 && TOO_LONG.test(reason)) {
    const stated = STATED_CONTEXT.exec(`${reason} ${body}`)?.slice(1).find(Boolean);
    const fix = "State the size of its context with --context, or callweave.model.contextTokens.";
    return new ModelFailure("context", `${what} ${fix}`, stated ? Number(stated) : undefined);
  }
  if (status === 402 || /insufficient_quota/.test(body))
    return new ModelFailure("server", `${what} Check the account's credit.`);
  if (status === 429 || (status ?? 0) >= 500 || /overloaded/i.test(reason))
    return new ModelFailure("server", `${what} Try again later.`);
  if (!status && /certificate/i.test(reason))
    return new ModelFailure("settings", `${what} Check the endpoint, or trust its issuer with NODE_EXTRA_CA_CERTS.`);
  if (headers.location) {
    const target = shortened(withoutSecret(headers.location, key), 200);
    return new ModelFailure(
      "settings",
      `${host} redirects to ${target}. If the code may go there, name that endpoint.`,
    );
  }
  return new ModelFailure("settings", `${what} Check the endpoint and the model's name.`);
}
