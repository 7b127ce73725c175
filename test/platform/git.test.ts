import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { cloneShallow, Git, GitUnavailableError } from "../../src/platform/git";
import { scratchFolder, TestRepository } from "../support/git";

function changedRepository() {
  const repository = new TestRepository();
  repository.commit("First", { "a.py": "one\n\ntwo\n", "é b.py": "x\n", ".gitattributes": "*.py filter=f diff=d\n" });
  repository.commit("Sécond", { "a.py": "one\n\nthree\n", "é b.py": "y\n" });
  repository.write({ "a.py": "one\n\nfour!\n" });
  return repository;
}

/** A program that only notes that it ran. */
function witness(name = "witness") {
  const folder = scratchFolder().replaceAll("\\", "/");
  writeFileSync(`${folder}/${name}`, `#!/bin/sh\n: > "${folder}/ran"\n`, { mode: 0o755 });
  return { folder, program: `${folder}/${name}`, ran: () => existsSync(`${folder}/ran`) };
}

async function readEverything(root: string) {
  const git = await Git.open(root);
  return [
    await git.text("diff", { revisions: ["HEAD"] }),
    await git.text("log", { options: ["--patch", "--format=%H %s"] }),
    await git.text("ls-files", { options: ["--modified"] }),
  ];
}

function ignoringFailure(work: () => unknown) {
  try {
    work();
  } catch {
    // Only whether the witness ran matters.
  }
}

async function withVariable(name: string, value: string, work: () => Promise<unknown>) {
  const before = process.env[name];
  process.env[name] = value;
  try {
    await work();
  } finally {
    if (before === undefined) delete process.env[name];
    else process.env[name] = before;
  }
}

describe("git", () => {
  describe("starts no program that plain git would start", () => {
    for (const key of [
      "core.fsmonitor",
      "diff.external",
      "diff.d.command",
      "diff.d.textconv",
      "filter.f.clean",
      "filter.f.process",
    ]) {
      it(key, async () => {
        const repository = changedRepository();
        const expected = await readEverything(repository.root);
        const { program, ran } = witness();
        repository.git("config", key, program);
        repository.git("config", "filter.f.required", String(key.startsWith("filter")));
        assert.deepEqual(await readEverything(repository.root), expected);
        assert.equal(ran(), false);
        ignoringFailure(() => repository.git("diff", "HEAD"));
        assert.equal(ran(), true);
      });
    }

    it("a hook", async () => {
      const repository = changedRepository();
      const { folder, ran } = witness("post-index-change");
      repository.git("config", "core.hooksPath", folder);
      await readEverything(repository.root);
      assert.equal(ran(), false);
      repository.git("add", "a.py");
      assert.equal(ran(), true);
    });

    it("gpg", async () => {
      const repository = changedRepository();
      const signature = "\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n -----END PGP SIGNATURE-----\n\n";
      repository.write({ signed: repository.git("cat-file", "commit", "HEAD").replace("\n\n", signature) });
      repository.git("update-ref", "HEAD", repository.git("hash-object", "-t", "commit", "-w", "signed"));
      const { program, ran } = witness();
      repository.git("config", "gpg.program", program);
      repository.git("config", "log.showSignature", "true");
      await readEverything(repository.root);
      assert.equal(ran(), false);
      ignoringFailure(() => repository.git("log"));
      assert.equal(ran(), true);
    });

    it("a submodule's filter", async () => {
      const repository = changedRepository();
      repository.write({ "inner/a.py": "x\n" });
      const inner = new TestRepository(join(repository.root, "inner"));
      inner.commit("Inner", { ".gitattributes": "* filter=inner\n" });
      repository.commit("Add a submodule");
      const { program, ran } = witness();
      inner.git("config", "filter.inner.clean", program);
      inner.write({ "a.py": "y\n" });
      await readEverything(repository.root);
      assert.equal(ran(), false);
      ignoringFailure(() => repository.git("diff", "HEAD"));
      assert.equal(ran(), true);
    });

    it("a promisor remote's transport", async () => {
      const repository = changedRepository();
      const blob = repository.git("rev-parse", "HEAD~:a.py");
      rmSync(join(repository.root, ".git", "objects", blob.slice(0, 2), blob.slice(2)), { force: true });
      const { program, ran } = witness();
      repository.git("config", "remote.origin.url", scratchFolder());
      repository.git("config", "remote.origin.promisor", "true");
      repository.git("config", "remote.origin.uploadpack", program);
      repository.git("config", "protocol.file.allow", "always");
      await assert.rejects(readEverything(repository.root), { code: "ENVIRONMENT" });
      assert.equal(ran(), false);
      ignoringFailure(() => repository.git("fetch"));
      assert.equal(ran(), true);
    });
  });

  it("refuses to diff under a filter that it cannot turn off", async () => {
    const repository = changedRepository();
    repository.git("config", "filter.a=b.clean", "cat");
    await assert.rejects(readEverything(repository.root), /filter\.a=b\.clean.*cannot be turned off/);
  });

  it("prints the same whatever the settings and the environment say", async () => {
    const repository = changedRepository();
    const expected = await readEverything(repository.root);
    assert.match(expected[1]!, /Sécond[^]*\+\+\+ b\/é b\.py/);
    repository.write({ order: "é*\n" });
    const settings = `color.diff=always diff.noprefix=true diff.mnemonicPrefix=true diff.context=0 diff.orderFile=order
      diff.suppressBlankEmpty=true core.abbrev=5 core.quotePath=true log.showRoot=false i18n.logOutputEncoding=latin1`;
    for (const setting of settings.split(/\s+/)) repository.git("config", ...setting.split("="));
    await withVariable("GIT_DIR", scratchFolder(), async () => {
      assert.deepEqual(await readEverything(repository.root), expected);
    });
  });

  it("reads no revision or path as an option or a pattern", async () => {
    const repository = changedRepository();
    repository.commit("Odd name", { "--stat": "x\n" });
    const git = await Git.open(repository.root);
    await assert.rejects(git.text("diff", { revisions: ["--output=written"] }), { code: "INVALID_ARGUMENT" });
    await assert.rejects(git.resolveCommit("--all"), { code: "INVALID_ARGUMENT" });
    assert.equal(await git.text("log", { options: ["--format=%s"], paths: ["--stat"] }), "Odd name\n");
    assert.equal(await git.text("ls-files", { paths: ["*.py"] }), "");
  });

  it("resolves revisions to commits", async () => {
    const repository = new TestRepository();
    const git = await Git.open(repository.root);
    assert.equal(await git.findCommit("HEAD"), undefined);
    const id = repository.commit("First", { "a.py": "" });
    repository.git("tag", "--annotate", "--message=Tag", "v1");
    for (const name of ["HEAD", "v1", ":/First", id.slice(0, 8)]) assert.equal(await git.resolveCommit(name), id);
    for (const name of ["nothing", "HEAD:a.py", "^HEAD", "HEAD..HEAD"]) {
      await assert.rejects(git.resolveCommit(name), /names no commit/);
    }
  });

  it("reads blobs of any size from a folder below the top", async () => {
    const repository = new TestRepository();
    const large = "line\n".repeat(100_000);
    repository.commit("First", { "sub/large": large, "sub/empty": "", "sub/a b": "text" });
    const git = await Git.open(join(repository.root, "sub"));
    assert.equal(git.prefix, "sub/");
    const blobs = [];
    const names = ["large", "absent", "empty", "two\nlines", "a b"].map((name) => `HEAD:./${name}`);
    for await (const blob of git.readBlobs([...names, "HEAD"])) blobs.push(blob?.toString());
    assert.deepEqual(blobs, [large, undefined, "", undefined, "text", undefined]);
  });

  it("can be cancelled while it streams", async () => {
    const repository = new TestRepository();
    repository.commit("First", { large: "line\n".repeat(100_000) });
    const git = await Git.open(repository.root);
    const controller = new AbortController();
    const blobs = git.readBlobs(Array(1000).fill("HEAD:large"), controller.signal);
    await blobs.next();
    controller.abort();
    await assert.rejects(blobs.next(), { code: "CANCELLED" });
  });

  it("says plainly when there is no repository or no git", async () => {
    const folder = scratchFolder();
    await assert.rejects(Git.open(folder), new GitUnavailableError(`${folder} is not in a git repository.`));
    assert.equal(await Git.find(folder), undefined);
    await withVariable("PATH", folder, () => assert.rejects(Git.open(folder), /git was not found/));
  });

  it("clones the newest commit", async () => {
    const destination = join(scratchFolder(), "clone");
    await cloneShallow(pathToFileURL(changedRepository().root).href, destination);
    assert.match(readFileSync(join(destination, "a.py"), "utf8"), /three/);
    assert.equal(await (await Git.open(destination)).text("log", { options: ["--format=%s"] }), "Sécond\n");
  });
});
