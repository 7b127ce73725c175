import { rmSync } from "node:fs";
import { join } from "node:path";
import { assetPath } from "../../src/platform/assets";
import { npmProgram } from "../support/packages";
import { scratchFolder } from "./corpora";
import type { Command } from "./measure";

/** A tool's commands on one root. */
export interface Contender {
  root: string;
  forget(): void;
  index: Command;
  update: Command;
  callers(symbol: string): Command;
}

export const PEER = { name: "CodeGraph", version: "1.6.1" };

export function callweaveOn(root: string): Contender & { store: string } {
  const store = scratchFolder();
  const command = (...args: string[]): Command => ({
    args: [assetPath("dist", "cli.js"), ...args, "--root", root, "--store", store],
    cwd: root,
  });
  return {
    root,
    store,
    forget: () => rmSync(store, { recursive: true, force: true }),
    index: command("index"),
    update: command("update"),
    callers: (symbol) => command("callers", symbol),
  };
}

export function peerOn(root: string): Contender {
  const launcher = join(npmProgram("@colbymchenry/codegraph", PEER.version), "npm-shim.js");
  const home = scratchFolder();
  const quiet = {
    DO_NOT_TRACK: "1",
    CODEGRAPH_NO_UPDATE_CHECK: "1",
    CODEGRAPH_NO_DOWNLOAD: "1",
    CODEGRAPH_NO_WATCH: "1",
  };
  const env = { ...quiet, HOME: home, USERPROFILE: home };
  const command = (...args: string[]): Command => ({ args: [launcher, ...args], cwd: root, env });
  return {
    root,
    forget: () => rmSync(join(root, ".codegraph"), { recursive: true, force: true }),
    index: command("init", "."),
    update: command("sync", "."),
    callers: (symbol) => command("callers", symbol),
  };
}
