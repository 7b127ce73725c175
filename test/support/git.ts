import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const temporaryFolders: string[] = [];
process.on("exit", () => temporaryFolders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

/** An empty folder that is removed when the tests end. */
export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "callweave-git-")));
  temporaryFolders.push(folder);
  return folder;
}

/** `null` deletes the file. */
type Files = Record<string, string | Buffer | null>;

/** A real repository on the branch `main`, untouched by the settings of whoever runs the tests. */
export class TestRepository {
  constructor(readonly root = scratchFolder()) {
    this.git("init", "--quiet", "--initial-branch=main");
  }

  git(...args: string[]) {
    return this.run(args, {});
  }

  write(files: Files) {
    for (const [path, content] of Object.entries(files)) {
      const target = join(this.root, path);
      mkdirSync(dirname(target), { recursive: true });
      if (content === null) rmSync(target);
      else writeFileSync(target, content);
    }
  }

  /** Writes the files, commits the whole working tree and returns the commit's id. */
  commit(message: string, files: Files = {}, { author = "Author A <a@example.com>", daysAgo = 0 } = {}) {
    this.write(files);
    this.git("add", "--all");
    const date = new Date(Date.now() - daysAgo * 86_400_000).toISOString();
    const dates = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    this.run(["commit", "--quiet", "--allow-empty", `--author=${author}`, "--message", message], dates);
    return this.git("rev-parse", "HEAD");
  }

  private run(args: string[], variables: Record<string, string>) {
    const env = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_"))),
      GIT_CONFIG_GLOBAL: "/dev/null",
      GIT_CONFIG_NOSYSTEM: "1",
      GIT_AUTHOR_NAME: "Author A",
      GIT_AUTHOR_EMAIL: "a@example.com",
      GIT_COMMITTER_NAME: "Author A",
      GIT_COMMITTER_EMAIL: "a@example.com",
      ...variables,
    };
    return execFileSync("git", args, { cwd: this.root, env, encoding: "utf8", stdio: "pipe" }).trimEnd();
  }
}
