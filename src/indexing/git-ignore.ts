import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import ignore, { type Ignore } from "ignore";
import { getOrCreate } from "../model/collections";
import { decodeSource } from "../platform/decode-source";
import { pathWithin } from "../platform/project-root";

/** The patterns of one ignore file. */
interface Layer {
  patterns: Ignore;
  /** Turns a path from the root into one from the ignore file's folder. */
  localPath(path: string): string;
}

/** The ignore files that bear on one folder, the nearest first. */
export type IgnoreRules = readonly Layer[];

/** Git's default follows the file system. */
const OPTIONS = { ignorecase: process.platform !== "linux", allowRelativePaths: true };
/** Far more than any real ignore file or `.git` pointer, which are read on every scan. */
const MAX_RULE_FILE_BYTES = 4 * 1024 * 1024;

/** True when a rule ignores the path, false when a `!` rule takes it back in. A folder's path ends in `/`. */
export function verdictOf(rules: IgnoreRules, path: string): boolean | undefined {
  for (const { patterns, localPath } of rules) {
    const { ignored, unignored } = patterns.test(localPath(path));
    if (ignored || unignored) return ignored;
  }
  return undefined;
}

/** The rules for the inside of a folder that a nearer file took back in, though one further out ignores it. */
export function withFolderTakenBack(rules: IgnoreRules, folder: string): IgnoreRules {
  return rules.map((layer) => {
    const local = layer.localPath(folder);
    if (!layer.patterns.ignores(local)) return layer;
    const exception = `!/${local.replace(/[\\*?[\]]/g, "\\$&")}`;
    return { ...layer, patterns: ignore(OPTIONS).add(layer.patterns).add(exception) };
  });
}

/** Reads a root's ignore files, and compiles each text once. */
export class IgnoreFiles {
  private readonly compiled = new Map<string, Ignore>();

  constructor(private readonly root: string) {}

  /** What the checkout around the root says of it. A root that the checkout ignores was asked for all the same. */
  aboveRoot(): IgnoreRules {
    const rules: Layer[] = [];
    for (let folder = this.root; !existsSync(join(folder, ".git"));) {
      if (dirname(folder) === folder) return [];
      folder = dirname(folder);
      const prefix = `${pathWithin(folder, this.root)}/`;
      const files = [join(folder, ".gitignore"), excludeFileOf(folder)];
      rules.push(...files.flatMap((file) => this.layer(file, (path) => prefix + path)));
    }
    return verdictOf(rules, "") ? [] : rules;
  }

  /** @param prefix The folder's path with its `/`, or empty for the root. */
  inFolder(prefix: string, outer: IgnoreRules, has: (name: string) => boolean): IgnoreRules {
    const localPath = (path: string): string => path.slice(prefix.length);
    // A submodule answers to its own rules alone.
    const inherited = has(".git") ? this.layer(excludeFileOf(join(this.root, prefix)), localPath) : outer;
    if (!has(".gitignore")) return inherited;
    return [...this.layer(join(this.root, prefix, ".gitignore"), localPath), ...inherited];
  }

  private layer(file: string | undefined, localPath: Layer["localPath"]): Layer[] {
    const text = file === undefined ? undefined : smallText(file);
    if (!text) return [];
    return [{ patterns: getOrCreate(this.compiled, text, () => ignore(OPTIONS).add(text)), localPath }];
  }
}

/** Whether the folder is a second checkout of some repository, made by `git worktree`. */
export function isLinkedWorktree(folder: string): boolean {
  const gitFolder = gitFolderOf(folder);
  return gitFolder !== undefined && existsSync(join(gitFolder, "commondir"));
}

/** The `info/exclude` of the checkout that starts at the folder. */
export function excludeFileOf(folder: string): string | undefined {
  const gitFolder = gitFolderOf(folder);
  if (gitFolder === undefined) return undefined;
  return resolve(gitFolder, smallText(join(gitFolder, "commondir"))?.trim() ?? "", "info", "exclude");
}

/** Where git keeps the index of the checkout that the folder lies in. */
export function gitFolderAround(folder: string): string | undefined {
  return gitFolderOf(folder) ?? (dirname(folder) === folder ? undefined : gitFolderAround(dirname(folder)));
}

/** In a worktree or a submodule, `.git` is a file that names the real folder. */
export function gitFolderOf(folder: string): string | undefined {
  const marker = join(folder, ".git");
  if (!existsSync(marker)) return undefined;
  const target = /^gitdir: (.+)/.exec(smallText(marker) ?? "")?.[1];
  return target === undefined ? marker : resolve(folder, target);
}

export function smallText(file: string): string | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= MAX_RULE_FILE_BYTES ? decodeSource(readFileSync(file)) : undefined;
  } catch {
    // Git too goes on without an ignore file that it cannot read.
    return undefined;
  }
}
