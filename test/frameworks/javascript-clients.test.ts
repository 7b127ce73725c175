import { expectWiring } from "../support/expect-wiring";

const SERVER = {
  "server.js": `
    const app = require("express")();
    function handle() {}
    app.get("/api/boats", handle).post("/api/boats", handle);
    app.get("/api/boats/:id", handle).put("/api/boats/:id", handle).delete("/api/docks/:id", handle);`,
};

describe("JavaScript's clients", () => {
  it("fetch, with URLs and requests that are built first", () =>
    expectWiring({
      ...SERVER,
      "client.ts": `
        export function run(id: string) {
          fetch("/api/boats"); // => http:GET /api/boats
          window.fetch(\`\${import.meta.env.API}/boats/\${id}\`, { method: "PUT" }); // => ?http:PUT /api/boats/{id}
          fetch(new Request("/api/boats", { method: "POST" })); // => http:POST /api/boats
          fetch(new URL("/api/boats/" + id, location.origin).toString()); // => http:GET /api/boats/{id}
          fetch("https://example.com/api/boats"); // => nothing
        }`,
    }));

  it("a wrapper that spreads its options over a default", () =>
    expectWiring({
      ...SERVER,
      "client.ts": `
        const send = (path: string, options?: RequestInit) => fetch("/api" + path, { method: "GET", ...options });
        export function run() {
          send("/boats"); // => http:GET /api/boats
          send("/boats", { method: "POST" }); // => http:POST /api/boats
        }`,
    }));

  it("keeps each builder's URL with its own method, and a base with its class", () =>
    expectWiring({
      ...SERVER,
      "client.ts": `
        abstract class Builder {
          private url: string;
          constructor(path: string) { this.url = "/api/" + path; }
          withBody(): this { return this; }
          protected go(method: string) { return fetch(this.url, { method }); }
        }
        class Get extends Builder { send() { return this.go("GET"); } }
        class Put extends Builder { send() { return this.go("PUT"); } }
        class Api {
          constructor(private base: string) {}
          list() {
            return fetch(\`\${this.base}/boats\`); // => http:GET /api/boats
          }
        }
        export function run() {
          new Get("boats/1").send(); // => http:GET /api/boats/{id}
          new Put("boats/2").withBody().send(); // => http:PUT /api/boats/{id}
          new Api("/api").list(); // => nothing
        }`,
    }));

  it("axios with a base URL", () =>
    expectWiring({
      ...SERVER,
      "client.ts": `
        import axios from "axios";
        const api = axios.create({ baseURL: "/api/" });
        const far = axios.create({ baseURL: "https://example.com/api" });
        api.post("/boats"); // => http:POST /api/boats
        api({ url: "docks/1", method: "delete" }); // => http:DELETE /api/docks/{id}
        axios.get("/api/boats"); // => http:GET /api/boats
        far.get("/boats"); // => nothing`,
    }));

  it("a client that no rule knows, by its looks", () =>
    expectWiring({
      ...SERVER,
      "client.ts": `
        import agent from "some-agent";
        import { http } from "msw";
        const far = { get: (path: string) => fetch("https://example.com" + path) };
        export function run(id: string) {
          agent.del(\`/docks/\${id}\`); // => ?http:DELETE /api/docks/{id}
          agent.get("/nowhere"); // => nothing
          far.get("/boats"); // => nothing
          http.get("/api/boats", () => 1); // => nothing
        }`,
    }));

  it("a URL whose first segment a proxy takes off", () =>
    expectWiring({
      ...SERVER,
      "client.ts": `
        fetch("/harbour/api/boats"); // => ?http:GET /api/boats
        fetch("/api/api/boats"); // => nothing`,
      "client.test.ts": `fetch("/harbour/api/boats"); // => nothing`,
    }));

  it("the operations of generated clients", () =>
    expectWiring({
      ...SERVER,
      "core.ts":
        "export const client = { put(options) {}, request(options) {} };\nexport function request(config, options) {}",
      "sdk.ts": `
        import createClient from "openapi-fetch";
        import { client, request as __request } from "./core";
        export function run(options, id) {
          client.put({ url: "/api/boats/{id}", ...options }); // => ?http:PUT /api/boats/{id}
          __request(options, { method: "POST", url: "/boats" }); // => ?http:POST /api/boats
          client.request({ path: \`/docks/{id}\`.replace(\`{\${"id"}}\`, id), method: "DELETE" }); // => ?http:DELETE /api/docks/{id}
          createClient().GET("/api/boats/{id}"); // => ?http:GET /api/boats/{id}
        }
        export async function listBoats(options) {
          const url = new URL("/boats", "https://example.com"); // => ?http:GET /api/boats
          const sent = { method: "GET", ...options };
          setSearchParams(url, {});
          return { url, options: sent };
        }`,
    }));
});

describe("A client of the project's own", () => {
  const server = {
    "server.js": `
      import express from "express";
      const app = express();
      app.get("/api/boats/:id", () => {});
      app.get("/api/rafts/:id", () => {});
      app.delete("/api/boats/:id", () => {});`,
  };

  it("requests the paths that the subclasses of its base give", () =>
    expectWiring({
      ...server,
      "client.ts": `
        abstract class Resource {
          abstract base: string;
          abstract item(id: string): string;
          constructor(protected requests: Requests) {}
          async one(id: string) {
            return await this.requests.get<Item>(\`\${this.base}/\${id}\`); // => ?http:GET /api/boats/{id}, ?http:GET /api/rafts/{id}
          }
          remove(id: string) {
            return this.requests.delete(this.item(id)); // => ?http:DELETE /api/boats/{id}
          }
        }
        class Boats extends Resource {
          base = "/api/boats";
          item = (id: string) => \`/api/boats/\${id}\`;
        }
        class Rafts extends Resource {
          base = "/api/rafts";
          item(id: string) { return \`/api/rafts/\${id}\`; }
        }`,
    }));

  it("requests the path that a hook is given, where it is given", () =>
    expectWiring({
      ...server,
      "hooks.ts": `
        import { useApi } from "transport";
        export function useRemoval(path: string) {
          const { del } = useApi();
          return { run: () => del(path) }; // => nothing
        }
        const seen = new Map();
        export function wasSeen(path: string) { return seen.get(path); }`,
      "button.ts": `
        import { useRemoval, wasSeen } from "./hooks";
        export function Button(id: string) {
          useRemoval(\`/boats/\${id}\`); // => ?http:DELETE /api/boats/{id}
          wasSeen("/api/boats/7"); // => nothing
        }`,
    }));
});
