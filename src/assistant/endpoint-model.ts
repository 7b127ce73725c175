import type { ChatCompletionMessageParam } from "openai/resources/chat/completions";
import { CallweaveError, throwIfCancelled } from "../model/errors";
import { shortened } from "../model/wording";
import { httpUrl, networkReason } from "../platform/http/http";
import type { ChatModel, ChatReply, ChatRequest, Message, ToolCall } from "./chat";
import { clients, fetchFor, withoutSecret } from "./clients";

const DEFAULT_TIMEOUT_SECONDS = 120;
const RETRIES = 3;
/** A model that repeats itself without end is stopped here. */
const MAX_REPLY_LENGTH = 60_000;

export interface EndpointSettings {
  endpoint: string;
  name: string;
  key?: string;
  /** How long the server may stay silent. */
  timeoutSeconds?: number;
}

/** A model behind an OpenAI-compatible endpoint. */
export function endpointModel(settings: EndpointSettings): ChatModel {
  const { name, key } = settings;
  const url = httpUrl(settings.endpoint, "The model's endpoint");
  const timeout = 1000 * (settings.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS);
  if (key && /[^\x21-\x7e]/.test(key))
    throw new CallweaveError("ENVIRONMENT", "The model's key holds a space or a line break. Set it again.");
  const { OpenAI, APIError, APIConnectionTimeoutError } = clients();
  // Each is given, or the client would take what OPENAI_* says and send it to this server.
  const unset = { organization: null, project: null, logLevel: "off" } as const;
  const client = new OpenAI({
    ...unset,
    baseURL: url.href,
    apiKey: key || "none",
    timeout,
    maxRetries: RETRIES,
    fetch: fetchFor(url),
  });

  function explain(error: unknown, wasSilent: boolean): CallweaveError {
    if (wasSilent || error instanceof APIConnectionTimeoutError)
      return new CallweaveError(
        "TIMEOUT",
        `${url.host} was silent for ${timeout / 1000} s. Try again, or allow it more time.`,
      );
    const status = error instanceof APIError ? (error.status as number | undefined) : undefined;
    const fix =
      status === 401 || status === 403
        ? "Check the key."
        : status === 429
          ? "Try again later."
          : "Check the endpoint and the model's name.";
    return new CallweaveError(
      "ENVIRONMENT",
      `${url.host} failed: ${shortened(withoutSecret(networkReason(error), key), 400).replace(/\.$/, "")}. ${fix}`,
    );
  }

  async function reply({ messages, tools, signal, onText }: ChatRequest): Promise<ChatReply> {
    const declared = tools.map(({ name, description, inputSchema }) => ({
      type: "function" as const,
      function: { name, description, parameters: { ...inputSchema } },
    }));
    const calls = new Map<number, ToolCall>();
    let [text, length, finish, wasSilent] = ["", 0, "", false];
    let timer: NodeJS.Timeout | undefined;
    try {
      const body = {
        model: name,
        messages: messages.map(wireMessage),
        ...(declared.length > 0 && { tools: declared }),
      };
      const stream = await client.chat.completions.create({ ...body, stream: true }, { signal });
      // The client's own timeout ends when the headers arrive.
      timer = setTimeout(() => ((wasSilent = true), stream.controller.abort()), timeout);
      for await (const { choices } of stream) {
        timer.refresh();
        const { delta, finish_reason: reason } = choices?.[0] ?? {};
        finish = reason ?? finish;
        text += delta?.content ?? "";
        if (delta?.content) onText?.(withoutSecret(delta.content, key));
        for (const { index, id, function: part } of delta?.tool_calls ?? []) {
          // Some servers give every call the same index, and some give none an id.
          const isAnother = id !== undefined && id !== "" && calls.has(index) && calls.get(index)!.id !== id;
          if (isAnother) calls.set(-calls.size, calls.get(index)!);
          if (isAnother || !calls.has(index))
            calls.set(index, { id: id || `call_${messages.length}_${calls.size}`, name: "", arguments: "" });
          calls.get(index)!.name ||= part?.name ?? "";
          calls.get(index)!.arguments += part?.arguments ?? "";
          length += part?.arguments?.length ?? 0;
        }
        if (text.length + length > MAX_REPLY_LENGTH) break;
      }
      if (wasSilent) throw new Error("silent");
    } catch (error) {
      throwIfCancelled(signal);
      throw explain(error, wasSilent);
    } finally {
      clearTimeout(timer);
    }
    throwIfCancelled(signal);
    return {
      text: withoutSecret(text, key),
      calls: [...calls.values()],
      isCutOff: finish === "length" || finish === "",
    };
  }

  return { name, destination: `at ${url.origin}`, reply };
}

function wireMessage(message: Message): ChatCompletionMessageParam {
  if (message.role === "tool") return { role: "tool", content: message.text, tool_call_id: message.callId };
  if (message.role !== "assistant" || message.calls.length === 0) return { role: message.role, content: message.text };
  const calls = message.calls.map(({ id, ...called }) => ({ id, type: "function" as const, function: called }));
  return { role: "assistant", content: message.text || null, tool_calls: calls };
}
