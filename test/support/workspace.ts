import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Engine, EngineOptions } from "../../src/engine/engine-api";
import { assetPath } from "../../src/platform/assets";

export type Files = Record<string, string | Uint8Array>;

export interface CliResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

export const CLI = assetPath("dist", "cli.js");

const base = realpathSync.native(mkdtempSync(join(tmpdir(), "callweave-test-")));
process.on("exit", () => rmSync(base, { recursive: true, force: true, maxRetries: 3 }));

/** An empty folder that is removed when the tests end. */
export function tempFolder(): string {
  return mkdtempSync(join(base, "t"));
}

/** A project in a temporary folder, with a store of its own. Its engines never keep the tests from ending. */
export class Workspace {
  readonly root: string;
  readonly store: string;
  /** What its engines told the user. */
  readonly notices: string[] = [];
  private readonly home: string;
  private readonly engines: Engine[] = [];

  constructor(files: Files = {}) {
    const folder = tempFolder();
    [this.root, this.store, this.home] = [join(folder, "project"), join(folder, "store"), join(folder, "home")];
    mkdirSync(this.root);
    mkdirSync(this.home);
    this.write(files);
  }

  /** For child processes: the temporary store, and a temporary home for whatever else they write. */
  get env(): Record<string, string> {
    return {
      ...(process.env as Record<string, string>),
      CALLWEAVE_STORE: this.store,
      XDG_CACHE_HOME: join(this.home, "cache"),
      XDG_DATA_HOME: join(this.home, "data"),
      LOCALAPPDATA: this.home,
      ...(process.platform === "darwin" && { HOME: this.home }),
    };
  }

  path(file: string): string {
    return join(this.root, file);
  }

  write(files: Files): void {
    for (const [file, content] of Object.entries(files)) {
      mkdirSync(dirname(this.path(file)), { recursive: true });
      writeFileSync(this.path(file), content);
    }
  }

  read(file: string): string {
    return readFileSync(this.path(file), "utf8");
  }

  remove(fileOrFolder: string): void {
    rmSync(this.path(fileOrFolder), { recursive: true, force: true });
  }

  rename(from: string, to: string): void {
    mkdirSync(dirname(this.path(to)), { recursive: true });
    renameSync(this.path(from), this.path(to));
  }

  /** An engine on the workspace, already refreshed unless `refresh` is false. */
  async open({ refresh = true, ...options }: Partial<EngineOptions> & { refresh?: boolean } = {}): Promise<Engine> {
    const { openEngine } = await import("../../src/engine/engine");
    const onNotice = (message: string) => void this.notices.push(message);
    const engine = await openEngine({ root: this.root, store: this.store, onNotice, ...options });
    this.engines.push(engine);
    if (refresh) await engine.refresh();
    return engine;
  }

  /** Runs the built command line in the workspace. */
  cli(
    args: string[],
    options: { env?: Record<string, string>; cwd?: string; input?: string } = {},
  ): Promise<CliResult> {
    const child = spawn(process.execPath, [CLI, ...args], {
      cwd: options.cwd ?? this.root,
      env: { ...this.env, ...options.env },
    });
    child.stdin.end(options.input);
    const output = { stdout: "", stderr: "" };
    child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
    child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
    return new Promise((resolve, reject) => {
      child.on("error", reject).on("close", (status) => resolve({ status, ...output }));
    });
  }

  /** Closes its engines, which frees their memory. */
  async close(): Promise<void> {
    for (const engine of this.engines.splice(0)) await engine.close();
  }
}
