import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";

export interface Received {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: any;
}

async function serve(answer: (request: Received, response: ServerResponse) => void) {
  const requests: Received[] = [];
  const server = createServer(async (request, response) => {
    let text = "";
    for await (const chunk of request) text += chunk;
    const url = new URL(request.url!, `http://${request.headers.host}`);
    requests.push({
      method: request.method!,
      url,
      headers: request.headers,
      body: text ? JSON.parse(text) : undefined,
    });
    answer(requests.at(-1)!, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => (server.closeAllConnections(), void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close };
}

function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}

export type Turn =
  | { text: string; finish?: string }
  | { calls: [name: string, args: string][] }
  | { status: number; message?: string }
  | "silence";

/** Chat completions, streamed in small pieces. The last turn is repeated. */
export function modelServer(turns: Turn[]) {
  let next = 0;
  return serve((_, response) => {
    const turn = turns[Math.min(next++, turns.length - 1)]!;
    if (turn !== "silence" && "status" in turn)
      return sendJson(response, turn.status, { error: { message: turn.message ?? "No." } }, { "retry-after": "0" });
    response.writeHead(200, { "content-type": "text/event-stream" }).write(": processing\n\n");
    if (turn === "silence") return;
    const send = (delta: object, finish_reason: string | null = null) =>
      response.write(`data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    const pieces = (text: string) => text.match(/[^]{1,7}/g) ?? [];
    if ("text" in turn) pieces(turn.text).forEach((content) => send({ content }));
    else
      turn.calls.forEach(([name, args], index) => {
        send({
          tool_calls: [{ index, id: `call${next}${index}`, type: "function", function: { name, arguments: "" } }],
        });
        pieces(args).forEach((piece) => send({ tool_calls: [{ index, function: { arguments: piece } }] }));
      });
    send({}, "text" in turn ? (turn.finish ?? "stop") : "tool_calls");
    response.end('data: {"choices":[],"usage":{}}\n\ndata: [DONE]\n\n');
  });
}

/** Pull request 7 of shop/shop, as a workflow's token sees it. */
export async function githubServer(pull: {
  base: string;
  head: string;
  files: { filename: string; patch?: string }[];
}) {
  const state = { reviews: [] as any[], comments: [] as any[], refusesComments: false, isLimited: true };
  const user = { login: "github-actions[bot]", type: "Bot" };
  const server = await serve(({ method, url, body }, response) => {
    const route = `${method} ${url.pathname.replace("/repos/shop/shop/pulls/7", "")}`;
    const list = { "GET /files": pull.files, "GET /reviews": state.reviews, "GET /comments": state.comments }[route];
    if (route === "GET /files" && state.isLimited) {
      state.isLimited = false;
      return sendJson(response, 429, { message: "You have exceeded a secondary rate limit." }, { "retry-after": "1" });
    }
    if (list) {
      const [page, size] = [Number(url.searchParams.get("page") ?? 1), Number(url.searchParams.get("per_page") ?? 30)];
      url.searchParams.set("page", String(page + 1));
      return sendJson(
        response,
        200,
        list.slice((page - 1) * size, page * size),
        page * size < list.length ? { link: `<${url}>; rel="next"` } : {},
      );
    }
    if (route === "GET ") return sendJson(response, 200, { base: { sha: pull.base }, head: { sha: pull.head } });
    if (method === "GET")
      return sendJson(response, route === "GET /user" ? 403 : 404, {
        message: "Resource not accessible by integration",
      });
    const added = route === "POST /comments" ? [body] : (body.comments ?? []);
    if (added.length > 0 && state.refusesComments)
      return sendJson(response, 422, { message: "Unprocessable Entity", errors: ["Line could not be resolved"] });
    state.comments.push(...added.map((comment: object) => ({ ...comment, user })));
    if (route === "POST /reviews") state.reviews.push({ ...body, id: state.reviews.length + 1, user });
    if (method === "PUT") state.reviews[Number(route.split("/").at(-1)) - 1].body = body.body;
    sendJson(response, 200, {});
  });
  return { ...server, state };
}
