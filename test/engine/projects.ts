import { setTimeout as sleep } from "node:timers/promises";
import type { Files } from "../support/workspace";

export const SHOP = {
  "shop/__init__.py": "",
  "shop/prices.py": "def price(item):\n    return 1\n",
  "shop/cart.py": "from shop.prices import price\n\nclass Cart:\n    def total(self):\n        return price(self)\n",
  "web/view.ts": "export function draw() {}\n",
  "web/app.ts": 'import { draw } from "./view";\nexport function main() { draw(); }\n',
};

/** Modules of about 3,000 characters that each call the one before. Seventy are enough to need the workers. */
export function manyFiles(count: number): Files {
  const body = (index: number) => `def step(value):\n    return before.step(${index})\n\n# ${"filler ".repeat(430)}\n`;
  const module = (index: number) => `from many import m${Math.max(0, index - 1)} as before\n\n${body(index)}`;
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`many/m${index}.py`, module(index)]));
}

export async function until(condition: () => unknown): Promise<void> {
  const deadline = Date.now() + 40_000;
  while (!(await condition())) {
    if (Date.now() > deadline) throw new Error(`Never true: ${condition}`);
    await sleep(10);
  }
}
