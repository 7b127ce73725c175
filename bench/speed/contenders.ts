import { rmSync } from "node:fs";
import { join } from "node:path";
import { extract } from "tar";
import { npm, run } from "../../scripts/commands.mjs";
import { assetPath } from "../../src/platform/assets";
import { fetchOnce, npmProgram } from "../support/packages";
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

export const RELEASE = { name: "0.1.0", commit: "94becf9" };

/** The command line of the last release, built from this repository's history. */
export function releasedCli(): string {
  const built = fetchOnce(`callweave-${RELEASE.commit}`, (folder, scratch) => {
    const file = join(scratch, "release.tar");
    run("git", ["archive", "--output", file, RELEASE.commit]);
    extract({ file, cwd: folder, sync: true });
    npm(["ci", "--silent", "--no-audit"], { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  });
  return join(built, "dist", "cli.js");
}

export function callweaveOn(
  root: string,
  cli = assetPath("dist", "cli.js"),
): Contender & { store: string; command(...args: string[]): Command } {
  const store = scratchFolder();
  const command = (...args: string[]): Command => ({
    args: [cli, ...args, "--root", root, "--store", store],
    cwd: root,
  });
  return {
    root,
    store,
    command,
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
