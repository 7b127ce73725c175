import { spawn, spawnSync } from "node:child_process";
import { CallweaveError, messageOf, throwIfCancelled } from "../../model/errors";
import { findGit } from "./program";

/** There is no git, or no repository that it will read. Callers that can do without git catch this. */
export class GitUnavailableError extends CallweaveError {
  constructor(message: string) {
    super("ENVIRONMENT", message);
  }
}

/** Git ran and refused. */
export class GitFailedError extends CallweaveError {
  constructor(
    readonly exitCode: number | null,
    readonly stderr: string,
  ) {
    super("ENVIRONMENT", `git failed: ${stderr.trim() || `exit code ${exitCode}`}`);
  }
}

export interface Invocation {
  folder: string;
  args: string[];
  /** The transports that git may use, joined by `:`. By default none, whatever any configuration says. */
  protocols?: string;
  input?: string;
  signal?: AbortSignal;
}

const STDERR_LIMIT = 2000;
const BLOCKING_LIMIT_MS = 20_000;

/** Other GIT_ variables pick another repository or change the output. A hook that runs Callweave sets several. */
const KEPT_GIT_VARIABLE =
  /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM|COUNT|KEY_\d+|VALUE_\d+)|CEILING_DIRECTORIES|DISCOVERY_ACROSS_FILESYSTEM|EXEC_PATH|ASKPASS|SSH.*|SSL.*|PROXY.*)$/i;

/** Git's output as it comes. Git is stopped when the signal aborts or the caller stops reading. */
export async function* streamGit({ folder, args, protocols, input, signal }: Invocation): AsyncGenerator<Buffer> {
  throwIfCancelled(signal);
  const child = spawn(gitProgram(), ["-C", folder, ...args], { env: environment(protocols), windowsHide: true });
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-STDERR_LIMIT)));
  const ended = new Promise<number | null | Error>((resolve) => child.on("error", resolve).on("close", resolve));
  // Git may exit before it reads its input, and its exit code then says why.
  child.stdin.on("error", () => undefined).end(input);
  const stop = (): void => {
    child.kill();
    child.stdout.destroy();
  };
  signal?.addEventListener("abort", stop);
  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    const outcome = await ended;
    if (outcome instanceof Error) throw new GitUnavailableError(`git could not be started: ${messageOf(outcome)}`);
    if (outcome !== 0) throw new GitFailedError(outcome, stderr);
  } catch (error) {
    throwIfCancelled(signal);
    throw error;
  } finally {
    signal?.removeEventListener("abort", stop);
    stop();
  }
}

/** For a scan, which cannot wait its turn. Undefined when git is missing, refuses or hangs. */
export function gitOutputNow(folder: string, args: string[]): string | undefined {
  try {
    const options = { env: environment(), windowsHide: true, timeout: BLOCKING_LIMIT_MS, maxBuffer: Infinity };
    const { status, stdout } = spawnSync(gitProgram(), ["-C", folder, ...args], options);
    return status === 0 ? stdout.toString("utf8") : undefined;
  } catch (error) {
    if (error instanceof GitUnavailableError) return undefined;
    throw error;
  }
}

export async function textOf(chunks: AsyncIterable<Buffer>): Promise<string> {
  const all: Buffer[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all).toString("utf8");
}

function environment(protocols = "none"): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^GIT_/i.test(name) || KEPT_GIT_VARIABLE.test(name));
  return {
    ...Object.fromEntries(kept),
    GIT_ALLOW_PROTOCOL: protocols,
    GIT_NO_LAZY_FETCH: "1",
    GIT_TERMINAL_PROMPT: "0",
    GIT_OPTIONAL_LOCKS: "0",
    GIT_LITERAL_PATHSPECS: "1",
    GIT_LFS_SKIP_SMUDGE: "1",
    // Otherwise `git log` writes to a pipe one commit at a time.
    GIT_FLUSH: "0",
    LC_ALL: "C",
  };
}

function gitProgram(): string {
  const program = findGit();
  if (program) return program;
  const fix = process.platform === "darwin" ? "Run `xcode-select --install`" : "Install git";
  throw new GitUnavailableError(`git was not found. ${fix}, or add it to PATH.`);
}
