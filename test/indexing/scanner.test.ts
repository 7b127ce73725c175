import assert from "node:assert/strict";
import { Dirent, existsSync, symlinkSync, utimesSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { type ScanOptions, Scanner } from "../../src/indexing/scanner";
import { TestRepository } from "../support/git";
import { type Files, Workspace } from "../support/workspace";

const empty = (...paths: string[]): Files => Object.fromEntries(paths.map((path) => [path, ""]));
const entriesIn = (root: string, options: Partial<ScanOptions> = {}, paths?: string[]) =>
  new Scanner(root, { exclude: [], ...options })
    .source(paths)
    .list()
    .entries.sort((a, b) => (a.path < b.path ? -1 : 1));
const pathsIn = (...args: Parameters<typeof entriesIn>) => entriesIn(...args).map(({ path }) => path);

describe("the scanner", () => {
  it("ignores exactly what git does, for random rules at every level", () => {
    const folders = ["", "a/", "a/b/", "a/b/c/", "b/", "[x] é/"];
    const repository = new TestRepository();
    repository.write(
      Object.fromEntries(folders.flatMap((folder) => ["x", "y"].map((name) => [`${folder}${name}.py`, ""]))),
    );
    const patterns = ["x.py", "/y.py", "b", "b/", "/a", "*.py", "*", "*/", "**/c", "a/**", "b/*", "a/b/x.py", "?x*/"];
    const rule = fc.tuple(fc.constantFrom("", "", "!"), fc.constantFrom(...patterns)).map((parts) => parts.join(""));
    const text = fc.array(rule, { maxLength: 3 }).map((rules) => rules.join("\r\n"));
    const property = fc.property(text, text, text, text, (exclude, top, a, b) => {
      repository.write({ ".git/info/exclude": exclude, ".gitignore": top, "a/.gitignore": a, "a/b/.gitignore": b });
      const listed = repository.git("ls-files", "-z", "--others", "--exclude-standard").split("\0");
      assert.deepEqual(pathsIn(repository.root), listed.filter((path) => path.endsWith(".py")).sort());
    });
    fc.assert(property, { seed: 4, numRuns: 300 });
  });

  it("follows the checkout above the root, unless that ignores the root itself", () => {
    const workspace = new Workspace({
      ...empty(".git/HEAD", "app/a.py", "app/gen.py", "scratch/a.py", "scratch/gen.py"),
      ".gitignore": "gen.py\n/scratch/\n",
    });
    assert.deepEqual(pathsIn(workspace.path("app")), ["a.py"]);
    assert.deepEqual(pathsIn(workspace.path("scratch")), ["a.py", "gen.py"]);
  });

  it("reads a worktree's shared excludes, and leaves a worktree out of the checkout around it", () => {
    const repository = new TestRepository();
    repository.commit("Start", { "a.py": "" });
    repository.git("worktree", "add", "trees/other");
    repository.write({ ".git/info/exclude": "mine.py", "trees/other/mine.py": "" });
    assert.deepEqual(pathsIn(`${repository.root}/trees/other`), ["a.py"]);
    assert.deepEqual(pathsIn(repository.root), ["a.py"]);
  });

  it("takes a submodule by its own rules", () => {
    const [library, repository] = [new TestRepository(), new TestRepository()];
    library.commit("Start", { "gen.py": "", ".gitignore": "local.py" });
    repository.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "lib");
    repository.write({ ".gitignore": "gen.py", "gen.py": "", "lib/local.py": "" });
    assert.deepEqual(pathsIn(repository.root), ["lib/gen.py"]);
  });

  it("leaves out environments and build output, but not source with such a name", () => {
    const kept = [
      "env/settings.py",
      "out/report.ts",
      "pkg/build/__init__.py",
      "src/dist/normal.js",
      "web/package.json",
    ];
    const workspace = new Workspace(
      empty(
        ...kept,
        "py311/pyvenv.cfg",
        "py311/bin/a.py",
        "conda/conda-meta/history",
        "conda/a.py",
        "web/node_modules/x/a.js",
        "build/lib/pkg/a.py",
        "dist/a.js",
        "dist/a.d.ts",
        "web/dist/a.js",
        "notes.txt",
      ),
    );
    assert.deepEqual(pathsIn(workspace.root), kept);
    workspace.write({ ".gitignore": "!/dist/" });
    assert.ok(pathsIn(workspace.root).includes("dist/a.js"));
  });

  it("takes what git tracks, whatever rule ignores it, and follows the index", () => {
    const repository = new TestRepository();
    repository.commit("Start", { "web/lib/use.ts": "", "web/lib/deep/é.ts": "", "local.py": "", "a.py": "" });
    repository.write({ ".gitignore": "lib/\nlocal*.py\n", "web/lib/new.ts": "", "local2.py": "", "lib/x.py": "" });
    const tracked = ["a.py", "local.py", "web/lib/deep/é.ts", "web/lib/use.ts"];
    assert.deepEqual(pathsIn(repository.root), tracked);
    assert.deepEqual(pathsIn(`${repository.root}/web`), ["lib/deep/é.ts", "lib/use.ts"]);
    assert.deepEqual(pathsIn(repository.root, { exclude: ["web/lib"] }), ["a.py", "local.py"]);

    const scanner = new Scanner(repository.root, { exclude: [] });
    scanner.source().list();
    repository.git("add", "--force", "lib/x.py");
    const { entries, covers } = scanner.source(["a.py"]).list();
    assert.ok(covers("lib/x.py") && entries.some(({ path }) => path === "lib/x.py"));
    assert.deepEqual(
      ["web/lib/gone.ts", "web/lib/new.ts"].map((path) => scanner.admits(path)),
      [true, false],
    );
  });

  it("starts no program of the repository's to learn what is tracked", () => {
    const repository = new TestRepository();
    repository.commit("Start", { "lib/a.py": "", ".gitattributes": "*.py filter=spy\n" });
    const spy = `touch '${repository.root}/ran'`;
    for (const key of ["core.fsmonitor", "filter.spy.clean", "filter.spy.process"]) repository.git("config", key, spy);
    repository.write({ ".gitignore": "lib/", "lib/a.py": "changed = 1\n" });
    assert.deepEqual(pathsIn(repository.root), ["lib/a.py"]);
    assert.ok(!existsSync(`${repository.root}/ran`));
  });

  it("keeps tracked source beside an environment that was made among it, but no committed environment", () => {
    const repository = new TestRepository();
    repository.commit("Start", { "api/main.py": "", "env/pyvenv.cfg": "", "env/bin/activate_this.py": "" });
    repository.write({ "api/pyvenv.cfg": "", "api/bin/activate_this.py": "" });
    assert.deepEqual(pathsIn(repository.root), ["api/main.py"]);
  });

  it("goes into what Windows lists as a link and is a cloud's placeholder", () => {
    const { root } = new Workspace(empty("a.py", "pkg/b.py"));
    const listed = Object.getOwnPropertyDescriptors(Dirent.prototype);
    Object.assign(Dirent.prototype, { isSymbolicLink: () => true, isDirectory: () => false, isFile: () => false });
    try {
      assert.deepEqual(
        entriesIn(root).map(({ path, problem }) => problem ?? path),
        ["a.py", "pkg/b.py"],
      );
    } finally {
      Object.defineProperties(Dirent.prototype, listed);
    }
  });

  it("reads a backslash in a glob as Windows does, unless it escapes a bracket", () => {
    const { root } = new Workspace(empty("src/gen/a.py", "src/b.py", "app/[id]/c.py", "app/i/d.py", "x/y/e.py"));
    const exclude = ["src\\gen", "app/\\[id\\]", ".\\x\\**\\*.py"];
    assert.deepEqual(pathsIn(root, { exclude }), ["app/i/d.py", "src/b.py"]);
  });

  it("takes globs and languages", () => {
    const { root } = new Workspace(empty("a.py", "b.ts", "vendor/x/c.py", "gen/d.py", "deep/e_pb2.py", "deep/f.py"));
    assert.deepEqual(pathsIn(root, { exclude: ["vendor/**", "./gen/", "**/*_pb2.py"] }), ["a.py", "b.ts", "deep/f.py"]);
    assert.deepEqual(pathsIn(root, { languages: ["typescript"] }), ["b.ts"]);
  });

  it("follows no link, and says which it passed over", () => {
    const [workspace, outside] = [new Workspace(empty("pkg/a.py")), new Workspace(empty("secret.py"))];
    const links = {
      "pkg/loop": workspace.root,
      "self.py": workspace.path("self.py"),
      "alias.py": workspace.path("pkg/a.py"),
      "secret.py": outside.path("secret.py"),
      elsewhere: outside.root,
      node_modules: outside.root,
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, workspace.path(path));
    assert.deepEqual(Object.fromEntries(entriesIn(workspace.root).map(({ path, problem }) => [path, problem])), {
      "alias.py": "a symbolic link to pkg/a.py",
      elsewhere: "a symbolic link that leaves the root",
      "pkg/a.py": undefined,
      "secret.py": "a symbolic link that leaves the root",
      "self.py": "a symbolic link that leads nowhere",
    });
  });

  it("looks only at the given paths, unless one bears on others", () => {
    const { root } = new Workspace(empty("a/x.py", "a/y.py", "ab/z.py", "b/c/w.py"));
    assert.deepEqual(pathsIn(root, {}, ["a/x.py", "b", "gone.py"]), ["a/x.py", "b/c/w.py"]);
    assert.equal(pathsIn(root, {}, ["a/.gitignore"]).length, 4);
  });

  it("trusts no time that a second write could share", async () => {
    const workspace = new Workspace(empty("a.py"));
    await sleep(80);
    assert.notEqual(entriesIn(workspace.root)[0]!.stamp, "");
    // Whole seconds are what a coarse file system reports.
    const second = Math.ceil(Date.now() / 1000);
    utimesSync(workspace.path("a.py"), second, second);
    await sleep(80);
    assert.equal(entriesIn(workspace.root)[0]!.stamp, "");
  });
});
