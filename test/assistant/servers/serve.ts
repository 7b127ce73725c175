import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface Received {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  body: any;
}

/** A server on loopback that keeps what it was sent. */
export async function serve(answer: (request: Received, response: ServerResponse) => void) {
  const requests: Received[] = [];
  const server = createServer(async (request, response) => {
    const [body, url] = [await text(request), new URL(request.url!, `http://${request.headers.host}`)];
    requests.push({
      method: request.method!,
      url,
      headers: request.headers,
      body: body ? JSON.parse(body) : undefined,
    });
    answer(requests.at(-1)!, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => (server.closeAllConnections(), void server.close());
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, close };
}

export function sendJson(response: ServerResponse, status: number, body: unknown, headers = {}) {
  response.writeHead(status, { "content-type": "application/json", ...headers }).end(JSON.stringify(body));
}
