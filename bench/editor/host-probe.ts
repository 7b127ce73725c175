// An extension of its own, which notes each time that the extension host does not come back to its timers.
import { appendFileSync } from "node:fs";
import * as vscode from "vscode";

const TICK_MS = 1;
const SHORTEST_NOTED_MS = 3;
const OWN_HOLD_MS = 80;

export function activate(): void {
  let last = performance.now();
  setInterval(() => {
    const held = performance.now() - last;
    if (held >= SHORTEST_NOTED_MS) appendFileSync(process.env.CALLWEAVE_BENCH_HOLDS!, `${held}\n`);
    last = performance.now();
  }, TICK_MS);
  vscode.commands.registerCommand("hostProbe.hold", () => {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, OWN_HOLD_MS);
  });
}
