import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, parse } from "node:path";
import { writeAtomically } from "../../src/platform/atomic-write";
import { findProjectRoot, isTooBroad, pathWithin, realRoot } from "../../src/platform/project-root";
import { claimStore, rootOfStore, storeFoldersFor } from "../../src/platform/store-folders";
import { tempFolder, Workspace } from "../support/workspace";

describe("the project root", () => {
  it("is the checkout around a folder, even past a nearer package", () => {
    const workspace = new Workspace({ ".git/HEAD": "", "web/package.json": "{}", "web/src/a.ts": "" });
    assert.equal(findProjectRoot(workspace.path("web/src")), workspace.root);
  });

  it("is the nearest package without git, and else the folder itself", () => {
    const workspace = new Workspace({ "app/pyproject.toml": "", "app/shop/a.py": "", "loose/b.py": "" });
    assert.equal(findProjectRoot(workspace.path("app/shop")), workspace.path("app"));
    assert.equal(findProjectRoot(workspace.path("loose")), workspace.path("loose"));
  });

  it("is a real path, and a clear error when it is no folder", () => {
    const workspace = new Workspace({ "real/a.py": "" });
    symlinkSync(workspace.path("real"), workspace.path("link"), "junction");
    assert.equal(realRoot(workspace.path("link")), workspace.path("real"));
    assert.throws(() => realRoot(workspace.path("gone")), { code: "SOURCE_NOT_FOUND" });
    assert.throws(() => realRoot(workspace.path("real/a.py")), { code: "INVALID_SOURCE" });
  });

  it("is not the home folder or a whole disk", () => {
    assert.deepEqual([realRoot(homedir()), parse(homedir()).root, tempFolder()].map(isTooBroad), [true, true, false]);
  });

  it("holds only the paths below it", () => {
    const root = tempFolder();
    const paths = [join(root, "a", "..b.py"), join(root, "..c"), `${root}x`, join(root, "..")];
    assert.deepEqual(
      paths.map((path) => pathWithin(root, path)),
      ["a/..b.py", "..c", undefined, undefined],
    );
  });
});

describe("store folders", () => {
  it("share the data folder between faces, and tell roots of one name apart", () => {
    const [cli, editor] = [storeFoldersFor("/a/shop"), storeFoldersFor("/a/shop", { snapshotFolder: "/storage" })];
    assert.deepEqual(editor, { dataFolder: cli.dataFolder, cacheFolder: "/storage" });
    assert.notEqual(storeFoldersFor("/b/shop").dataFolder, cli.dataFolder);
  });

  it("record their root, and take a damaged or newer record for none", () => {
    const folder = join(tempFolder(), "store");
    claimStore(folder, "/a/shop");
    assert.equal(rootOfStore(folder), "/a/shop");
    for (const record of ["{", "null", '{"version":2,"root":"/a/shop"}']) {
      writeFileSync(join(folder, "root.json"), record);
      assert.equal(rootOfStore(folder), undefined);
    }
  });
});

describe("writeAtomically", () => {
  it("replaces a file, and leaves nothing behind when it cannot", () => {
    const folder = tempFolder();
    writeAtomically(join(folder, "file"), "old");
    writeAtomically(join(folder, "file"), [Buffer.from("ne"), Buffer.from("w")]);
    mkdirSync(join(folder, "taken", "inner"), { recursive: true });
    assert.throws(() => writeAtomically(join(folder, "taken"), "text"));
    assert.equal(readFileSync(join(folder, "file"), "utf8"), "new");
    assert.deepEqual(readdirSync(folder), ["file", "taken"]);
  });
});
