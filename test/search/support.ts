import assert from "node:assert/strict";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import type { Engine } from "../../src/engine/engine-api";
import type { Files } from "../support/workspace";

export const SHOP: Files = {
  "shop/cart.py": `import json

from shop.tax import add_vat

FREE_SHIPPING_FROM = 50


class Cart:
    """What a customer means to buy."""

    def total(self):
        return add_vat(self.subtotal())

    def subtotal(self):
        amount = 0
        for item in self.items:
            if item.price > 0:
                amount += item.price
        return amount

    def to_json(self):
        return json.dumps(self.items)


def make_default_short_help(text):
    return text[:45]


def usage(command):
    return f"Try '{command} --help' for help."


def main():
    return Cart().total()
`,
  "shop/tax.py": `def add_vat(amount):
    """Adds value added tax."""
    return round_money(amount * 1.2)


def round_money(amount):
    return round(amount, 2)
`,
  "web/client.ts": `/** Asks again after a failure, waiting longer each time. */
export function retryHTTPRequest(send: () => void) {
  send();
}

export function parseURLs(text: string) {
  return text.split(",");
}
`,
  "tests/test_cart.py": `from shop.tax import add_vat


def test_vat():
    assert add_vat(10) == 12
`,
};

export async function answer(engine: Engine, tool: string, args: object = {}): Promise<{ data: any; meta: any }> {
  const envelope = await engine.callTool(tool, args);
  assert.ok(envelope.ok, JSON.stringify(envelope));
  return envelope;
}

export async function failure(engine: Engine, tool: string, args: object, signal?: AbortSignal) {
  const envelope = await engine.callTool(tool, args, { signal });
  assert.ok(!envelope.ok, JSON.stringify(envelope));
  return envelope.error;
}

export function namesOf(items: { id: string }[]) {
  return items.map(({ id }) => id.split("::").at(-1));
}

const servers: Server[] = [];

/** A server on loopback, until `closeServers`. */
export async function serve(listener?: RequestListener) {
  const server = createServer(listener);
  servers.push(server);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const { port } = server.address() as AddressInfo;
  return { server, port, url: `http://127.0.0.1:${port}` };
}

export function closeServers() {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
}
