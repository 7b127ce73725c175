/** Tells the process of `keeper.entry.ts` what must not outlive this one. It runs only while there is such a thing. */
import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { tmpdir } from "node:os";
import { assetPath } from "../../platform/assets";
import type { RunnerProcess } from "./signal-runner";

export interface Belongings {
  folders: string[];
  runners: RunnerProcess[];
}

const kept = new Set<Partial<Belongings>>();
let keeper: ChildProcess | undefined;

/** Returns the function that ends the watch. */
export function clearUpIfKilled(belongings: Partial<Belongings>): () => void {
  kept.add(belongings);
  tellKeeper();
  return () => {
    if (kept.delete(belongings)) tellKeeper();
  };
}

function tellKeeper(): void {
  const input = (keeper ??= startKeeper()).stdin!;
  const folders = [...kept].flatMap((each) => each.folders ?? []);
  input.write(`${JSON.stringify({ folders, runners: [...kept].flatMap((each) => each.runners ?? []) })}\n`);
  if (kept.size > 0) return;
  input.end();
  keeper = undefined;
}

function startKeeper(): ChildProcess {
  const child = spawn(process.execPath, [assetPath("dist", "keeper.js")], {
    cwd: tmpdir(),
    env: { ...process.env, NODE_OPTIONS: "", ELECTRON_RUN_AS_NODE: "1" },
    detached: true,
    windowsHide: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // The tests run just as well without it.
  child.on("error", () => undefined).unref();
  (child.stdin as Socket).on("error", () => undefined).unref();
  return child;
}
