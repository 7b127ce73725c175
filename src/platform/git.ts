/**
 * The one way Callweave runs git. A repository's configuration cannot start a program or reach the network, no revision
 * or path is read as an option, and nobody's settings change the format of the output.
 */
import { dirname, resolve } from "node:path";
import { CallweaveError } from "../model/errors";
import { GitFailedError, gitOutputNow, GitUnavailableError, streamGit, textOf } from "./git/process";
import { COMMAND_OPTIONS, type GitCommand, globalArguments } from "./git/settings";

export { GitFailedError, GitUnavailableError };

export interface GitRequest {
  /** Written in Callweave's source. Text from anywhere else goes in `revisions` or `paths`. */
  options?: readonly string[];
  revisions?: readonly string[];
  /** Relative to the opened folder, and never read as patterns. */
  paths?: readonly string[];
  input?: string;
  signal?: AbortSignal;
}

/** A repository, as seen from one folder of its working tree. Open it anew for each piece of work. */
export class Git {
  private constructor(
    readonly folder: string,
    /** The folder's path from the top of the working tree: empty, or ending in `/`. */
    readonly prefix: string,
  ) {}

  /** Throws GitUnavailableError, with a plain message, where there is no git or no repository. */
  static async open(folder: string, signal?: AbortSignal): Promise<Git> {
    const args = [...globalArguments(), "rev-parse", "--is-inside-work-tree", "--show-prefix"];
    const notARepository = `${folder} is not in a git repository.`;
    const answer = await textOf(streamGit({ folder, args, signal })).catch((error: unknown) => {
      if (!(error instanceof GitFailedError)) throw error;
      throw new GitUnavailableError(/not a git repository/i.test(error.stderr) ? notARepository : error.message);
    });
    if (!answer.startsWith("true\n")) throw new GitUnavailableError(notARepository);
    return new Git(folder, answer.slice("true\n".length, -1));
  }

  /** Like `open`, for callers that can do without git. */
  static async find(folder: string, signal?: AbortSignal): Promise<Git | undefined> {
    try {
      return await Git.open(folder, signal);
    } catch (error) {
      if (error instanceof GitUnavailableError) return undefined;
      throw error;
    }
  }

  async *stream(command: GitCommand, request: GitRequest = {}): AsyncGenerator<Buffer> {
    const { options = [], revisions = [], paths, input, signal } = request;
    for (const revision of revisions) {
      if (!/^[^-\0\n][^\0\n]*$/.test(revision)) throw notARevision(revision);
    }
    if (paths?.some((path) => path.includes("\0"))) {
      throw new CallweaveError("INVALID_ARGUMENT", "A path cannot hold a NUL character.");
    }
    // Only these read files of the working tree, which filters apply to, or write the index, which hooks watch.
    const keys = command === "diff" || command === "ls-files" ? await this.configuredKeys(signal) : [];
    // Without the separator these would take an unknown revision for a path.
    const separated = paths !== undefined || ["diff", "diff-tree", "log", "rev-list"].includes(command);
    const args = [...globalArguments(keys), command, ...COMMAND_OPTIONS[command], ...options, ...revisions];
    if (separated) args.push("--", ...(paths ?? []));
    yield* streamGit({ folder: this.folder, args, input, signal });
  }

  text(command: GitCommand, request?: GitRequest): Promise<string> {
    return textOf(this.stream(command, request));
  }

  /** The full id of the commit that a revision names, if it names one. `HEAD` names none in an empty repository. */
  async findCommit(revision: string, signal?: AbortSignal): Promise<string | undefined> {
    const verify = (name: string): Promise<string> =>
      this.text("rev-parse", { options: ["--verify", "--quiet"], revisions: [name], signal });
    try {
      // A suffix would become part of the pattern in `:/text`, so all but plain names are looked up first.
      const name = /^[\w./~-]+$/.test(revision) ? revision : (await verify(revision)).trim();
      const id = (await verify(`${name}^{commit}`)).trim();
      return /^[0-9a-f]+$/.test(id) ? id : undefined;
    } catch (error) {
      if (error instanceof GitFailedError) return undefined;
      throw error;
    }
  }

  async resolveCommit(revision: string, signal?: AbortSignal): Promise<string> {
    const id = await this.findCommit(revision, signal);
    if (id === undefined) throw notARevision(revision);
    return id;
  }

  /**
   * The content of each named blob, in order, or `undefined` where there is none. A name is an object id or
   * `COMMIT:./PATH`. The bytes are as stored: no filter or line-ending conversion is applied.
   */
  async *readBlobs(names: readonly string[], signal?: AbortSignal): AsyncGenerator<Buffer | undefined> {
    if (names.length === 0) return;
    // A name with a line break would read as two, so it is asked for as the empty name, which is always missing.
    const input = names.map((name) => (/[\0\r\n]/.test(name) ? "\n" : `${name}\n`)).join("");
    let pending: Buffer[] = [];
    let available = 0;
    let needed = 1;
    for await (const chunk of this.stream("cat-file", { options: ["--batch", "--buffer"], input, signal })) {
      pending.push(chunk);
      available += chunk.length;
      if (available < needed) continue;
      let rest = Buffer.concat(pending);
      for (;;) {
        const start = rest.indexOf("\n") + 1;
        const header = /^[0-9a-f]+ (\w+) (\d+)\n$/.exec(rest.toString("latin1", 0, start));
        needed = start === 0 ? rest.length + 1 : header ? start + Number(header[2]) + 1 : start;
        if (rest.length < needed) break;
        yield header?.[1] === "blob" ? rest.subarray(start, needed - 1) : undefined;
        rest = rest.subarray(needed);
      }
      pending = [rest];
      available = rest.length;
    }
  }

  private async configuredKeys(signal?: AbortSignal): Promise<string[]> {
    const args = [...globalArguments(), "config", "--list", "--name-only", "--null"];
    return (await textOf(streamGit({ folder: this.folder, args, signal }))).split("\0");
  }
}

/** What git tracks below a folder, from that folder. It reads the index alone, so no filter or hook applies. */
export function trackedPaths(folder: string): string[] {
  const listing = gitOutputNow(folder, [...globalArguments(), "ls-files", "--cached", "-z"]) ?? "";
  return listing.split("\0").slice(0, -1);
}

/** Clones the newest commit of a URL that the user named, without its submodules. The parent folder must exist. */
export async function cloneShallow(url: string, destination: string, signal?: AbortSignal): Promise<void> {
  const target = resolve(destination);
  const options = ["--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--template="];
  const args = [...globalArguments(), "clone", ...options, "--", url, target];
  await textOf(streamGit({ folder: dirname(target), args, protocols: "https:http:ssh:git:file", signal }));
}

function notARevision(revision: string): CallweaveError {
  return new CallweaveError(
    "INVALID_ARGUMENT",
    `${JSON.stringify(revision)} names no commit in this repository. Give a branch, a tag or a commit id.`,
  );
}
