import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { type Browser, chromium, type Page } from "playwright-core";
import { getOrCreate } from "../../../src/model/collections";
import { Profile } from "./profile";

const SERVER_FLAGS = [
  ...["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check"],
  ...["--disable-getting-started-override", "--disable-proxy"],
];
const BROWSER_FLAGS = [
  ...["--disable-gpu", "--disable-background-networking", "--disable-component-update", "--disable-sync"],
  ...["--no-first-run", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
];

/** Its own `bin/code-server` would take `node` from PATH and split arguments at spaces. */
function command(profile: Profile, args: string[]): [string, string[]] {
  const folder = process.env.CALLWEAVE_TEST_CODE_SERVER!;
  const script = join(folder, "share", "code-server", "out", "node", "entry.js");
  return [join(folder, "bin", "node"), [script, ...profile.arguments, ...args]];
}

const installed = new Map<string, Profile>();

/** Installing takes seconds, so later windows get a copy of what was installed for the first. */
export function installInCodeServer(profile: Profile, packages: string[]): void {
  const { extensions } = getOrCreate(installed, packages.join("\n"), () => {
    const first = new Profile();
    const flags = packages.flatMap((vsix) => ["--install-extension", vsix]);
    execFileSync(...command(first, flags), { env: first.env });
    return first;
  });
  cpSync(extensions, profile.extensions, { recursive: true });
}

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: process.env.CALLWEAVE_TEST_CHROMIUM, args: BROWSER_FLAGS });
}

/** Starts the server, and a browser with a blank page. */
export async function startCodeServer(
  profile: Profile,
  trusted: boolean,
): Promise<{ url: URL; page: Page; close(): Promise<void> }> {
  const flags = [...SERVER_FLAGS, ...(trusted ? ["--disable-workspace-trust"] : [])];
  const server = spawn(...command(profile, flags), { env: profile.env, detached: true });
  const exited = once(server, "exit");
  const stop = () => {
    if (server.exitCode === null && server.signalCode === null) process.kill(-server.pid!, "SIGKILL");
  };
  process.prependOnceListener("exit", stop);
  const listening = new Promise<URL>((resolve, reject) => {
    let output = "";
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (text) => {
        const address = /HTTP server listening on (http\S+)\s/.exec((output += text))?.[1];
        if (address) resolve(new URL(address));
      });
    }
    exited.then(() => reject(new Error(`code-server ended early:\n${output}`)), reject);
  });
  const [url, browser] = await Promise.all([listening, launchBrowser()]);
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ viewport: { width: 1500, height: 900 }, permissions });
  const close = async () => {
    await browser.close();
    stop();
    process.off("exit", stop);
    await exited;
  };
  return { url, page, close };
}
