/** A scripted model behind all three APIs. It refuses what the real services refuse, and keeps each such fault. */
import type { ServerResponse } from "node:http";
import { anthropic } from "./anthropic";
import { chatCompletions, type ChatProvider } from "./chat-completions";
import type { Said } from "./protocol";
import { responses } from "./responses";
import { sendJson, serve } from "./serve";

export type Turn =
  | Said
  | { status: number; message?: string; headers?: object }
  /** It sends its headers, and then nothing. */
  | "silence"
  | ((response: ServerResponse) => unknown);

export interface ModelServerOptions {
  provider?: ChatProvider;
  key?: string;
  hasResponses?: boolean;
  /** A longer prompt is refused in llama.cpp's words. A token is four characters. */
  contextTokens?: number;
}

const textIn = (value: unknown): string =>
  typeof value === "object" && value
    ? Object.entries(value)
        .map(([key, each]) => `${key} ${textIn(each)}`)
        .join()
    : String(value);

/** The last turn is repeated. */
export async function modelServer(turns: Turn[], options: ModelServerOptions = {}) {
  const { provider = "plain", key, hasResponses = true, contextTokens = Infinity } = options;
  const protocols = {
    "/chat/completions": chatCompletions(provider),
    "/v1/messages": anthropic,
    ...(hasResponses && { "/responses": responses }),
  };
  const faults: string[] = [];
  let next = 0;
  const server = await serve((request, response) => {
    const { url, headers, body } = request;
    const refuse = (status: number, message: string, more = {}, headers = {}) =>
      sendJson(
        response,
        status,
        { type: "error", error: { type: "invalid_request_error", message, ...more } },
        headers,
      );
    const [, protocol] = Object.entries(protocols).find(([path]) => url.pathname.endsWith(path)) ?? [];
    if (!protocol || request.method !== "POST") return refuse(404, "Not found");
    const given = protocol === anthropic ? headers["x-api-key"] : headers.authorization?.replace("Bearer ", "");
    if (key && given !== key) return refuse(401, `Incorrect API key provided: ${given}`);
    const found = protocol.faults(request);
    faults.push(...found);
    if (found.length > 0) return refuse(400, found[0]!);
    const tokens = Math.ceil(textIn(body).length / 4);
    if (tokens > contextTokens)
      return refuse(400, `request (${tokens} tokens) exceeds the available context size`, { n_ctx: contextTokens });

    const turn = turns[Math.min(next++, turns.length - 1)]!;
    if (typeof turn === "function") return void turn(response);
    if (turn !== "silence" && "status" in turn)
      return refuse(turn.status, turn.message ?? "No.", {}, { "retry-after": "0", ...turn.headers });
    response.writeHead(200, { "content-type": "text/event-stream" }).write(": processing\n\n");
    if (turn === "silence") return;
    for (const event of protocol.events(turn, next) as { type?: string }[])
      response.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end(url.pathname.endsWith("/completions") ? "data: [DONE]\n\n" : "");
  });
  return { ...server, faults };
}
