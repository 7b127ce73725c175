import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { installServers } from "../../scripts/runner-tools.mjs";
import { INSTALL_TIMEOUT_MS } from "../runtime/support";
import { ScriptWorkspace } from "./script-projects";

const SERVERS = `import express from "express";
import Fastify from "fastify";
import { Hono } from "hono";

export const shop = express();
shop.get("/orders/:id", (request, response) => response.end());
shop.post("/orders", (request, response) => response.end());

export const till = Fastify();
till.get("/sums/:id", async () => "1");
till.post("/sums", async () => "2");

export const stock = new Hono();
const list = (context) => context.text("");
stock.use("/bins/*", async (context) => context.text("", 401));
stock.get("/items/:id", list);
stock.get("/items", list);
stock.delete("/bins/:id", (context) => context.text(""));
`;

const TESTS = `import assert from "node:assert";
import request from "supertest";
import { shop, stock, till } from "./servers.js";

const seven = String(3 + 4);
CONCURRENT("reads an order", async () => { await request(shop).get("/orders/" + seven + "?full=1").expect(200); });
CONCURRENT("orders", async () => { await request(shop).post("/orders").expect(200); });
it("injects", async () => { assert.equal((await till.inject("/sums/" + seven + "?a=b")).body, "1"); });
it("requests", async () => { assert.equal((await stock.request("/items/" + seven + "?a=b")).status, 200); });
it("is refused", async () => {
  assert.equal((await stock.fetch(new Request("https://shop.test/bins/1", { method: "DELETE" }))).status, 401);
});
it("only makes a request", () => { assert.ok(new Request("https://elsewhere.test/items").url); });
`;

const SETUPS = [
  { script: "vitest", header: 'import { it } from "vitest";', concurrent: "it.concurrent" },
  { script: "node --experimental-vm-modules node_modules/jest/bin/jest.js", concurrent: "it.concurrent" },
  { script: "node --test", header: 'import { it } from "node:test";', concurrent: "it" },
];

describe("the routes that a test of JavaScript hit", function () {
  this.timeout(INSTALL_TIMEOUT_MS);

  for (const { script, header = "", concurrent } of SETUPS) {
    it(`are known through supertest, inject and app.request, under ${/vitest|jest|--test/.exec(script)![0]}`, async () => {
      const workspace = await ScriptWorkspace.with({
        "package.json": JSON.stringify({ type: "module", scripts: { test: script } }),
        "api/servers.js": SERVERS,
        "api/servers.test.js": `${header}\n${TESTS.replaceAll("CONCURRENT", concurrent)}`,
      });
      try {
        symlinkSync(installServers(), workspace.path("api/node_modules"), "junction");
        assert.equal((await workspace.trace()).tests, 6);
        const expected = {
          "GET /orders/1": ["reads an order"],
          "POST /orders": ["orders"],
          "GET /sums/1": ["injects"],
          "POST /sums": [],
          "GET /items/1": ["requests"],
          "GET /items": [],
          "DELETE /bins/1": ["is refused"],
        };
        const found: Record<string, string[]> = {};
        for (const symbol of Object.keys(expected)) {
          const { data } = await workspace.tool("tests_for", { symbol });
          found[symbol] = data.map(({ id }: { id: string }) => id.split("::")[1]);
        }
        assert.deepEqual(found, expected);
      } finally {
        await workspace.close();
      }
    });
  }
});
