import assert from "node:assert/strict";
import type { Engine } from "../../src/engine/engine-api";

/** A small project with a little of everything: an override, dynamic dispatch, a cycle and an import that goes up. */
export const SHOP = {
  "shop/__init__.py": "",
  "shop/money.py": `import decimal as dec

TAX = 0.25


def rounded(amount):
    """Rounds to whole cents."""
    return float(dec.Decimal(amount).quantize(dec.Decimal("0.01")))


def with_tax(amount):
    if amount < 0:
        raise ValueError("negative amount")
    return rounded(amount * (1 + TAX))


def announce(listeners, event):
    for listener in listeners:
        getattr(listener, event)()
`,
  "shop/cart.py": `from shop.money import announce, with_tax


class Cart:
    def __init__(self):
        self.prices = []
        self.listeners = []

    def add(self, price):
        self.prices.append(price)
        announce(self.listeners, "refresh")

    def total(self):
        """The price of everything in the cart, with tax."""
        return with_tax(sum(self.prices))

    def receipt(self):
        from shop.views import render

        return render(self)


class GiftCart(Cart):
    def total(self):
        return 0
`,
  "shop/views.py": `from shop.cart import Cart


class Badge:
    def refresh(self):
        self.is_fresh = True


def render(cart: Cart):
    return f"Total: {cart.total()}"


def checkout(prices):
    cart = Cart()
    cart.listeners.append(Badge())
    for price in prices:
        cart.add(price)
    return render(cart)
`,
  "tests/test_views.py": `from shop.views import checkout


def test_checkout():
    assert checkout([1, 3]) == "Total: 5.0"
`,
  "pytest.ini": "[pytest]\npythonpath = .\n",
  ".callweave.toml": `[project]
name = "shop"

[checks.layering]
layers = [
  { name = "views", patterns = ["shop/views.py"] },
  { name = "domain", patterns = ["shop/**"] },
]
`,
};

/** The envelope of a call that must succeed, as it is sent. */
export async function answer(engine: Engine, name: string, args: object = {}): Promise<{ data: any; meta: any }> {
  const envelope = JSON.parse(JSON.stringify(await engine.callTool(name, args)));
  assert.ok(envelope.ok, JSON.stringify(envelope.error));
  return envelope;
}

/** The error of a call that must fail. */
export async function failure(engine: Engine, name: string, args: unknown): Promise<any> {
  const envelope = await engine.callTool(name, args);
  assert.ok(!envelope.ok, `${name} succeeded`);
  return envelope.error;
}
