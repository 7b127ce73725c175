import * as http from "node:http";
import * as https from "node:https";
import { Readable } from "node:stream";

const WITHOUT_BODY = [204, 205, 304];

/**
 * `fetch` over Node's `http` and `https`, which the editor has given its proxy and the system's certificates. It has
 * patched the global `fetch` too, but there it also puts back a limit of 300 s on silence that cannot be lifted.
 */
export const editorFetch: typeof fetch = (address, { method, headers, body, signal } = {}) =>
  new Promise((resolve, reject) => {
    const url = new URL(String(address));
    const options = { method, headers: Object.fromEntries(new Headers(headers)), signal: signal ?? undefined };
    const request = (url.protocol === "https:" ? https : http).request(url, options, (response) => {
      const status = response.statusCode!;
      const pairs = Object.entries(response.headers).map(([name, value]): [string, string] => [name, String(value)]);
      const stream = WITHOUT_BODY.includes(status) ? void response.resume() : Readable.toWeb(response);
      resolve(Promise.resolve().then(() => new Response(stream as ReadableStream, { status, headers: pairs })));
    });
    request.on("error", reject).end(body);
  });
