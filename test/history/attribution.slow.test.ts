import assert from "node:assert/strict";
import { ask, cls, fn, openRepository, subjects } from "./history-fixture";

describe("attributing commits", () => {
  it("goes by the lines that a symbol held at the time", async () => {
    const { repository, engine } = await openRepository();
    repository.commit("Add", { "a.py": fn("first") + cls("Cart", fn("total"), fn("empty")) });
    repository.commit("Edit first", { "a.py": fn("first", 1) + cls("Cart", fn("total"), fn("empty")) });
    repository.commit("Edit total", { "a.py": fn("first", 1) + cls("Cart", fn("total", 1), fn("empty")) });
    repository.commit("Reorder", {
      "a.py": fn("newcomer") + cls("Cart", fn("total", 1), fn("empty")) + fn("first", 1),
    });
    assert.deepEqual(await subjects(engine, "first"), ["Edit first", "Add"]);
    assert.deepEqual(await subjects(engine, "newcomer"), ["Reorder"]);
    assert.deepEqual(await subjects(engine, "Cart.total"), ["Edit total", "Add"]);
    assert.deepEqual(await subjects(engine, "Cart.empty"), ["Add"]);
    assert.deepEqual(await subjects(engine, "Cart"), ["Edit total", "Add"]);
    assert.deepEqual(await subjects(engine, "a.py"), ["Reorder", "Edit total", "Edit first", "Add"]);
  });

  it("follows a file, a function and a class that are renamed, and a function that moves", async () => {
    const { repository, engine } = await openRepository();
    const rest = cls("Cart", fn("total"));
    repository.commit("Add", { "a.py": fn("old") + rest });
    repository.commit("Rename file", { "a.py": null, "b é.py": fn("old") + rest });
    repository.commit("Rename function", { "b é.py": fn("new", 0, "old") + rest });
    repository.commit("Move", { "b é.py": rest, "c.py": fn("new", 0, "old") });
    repository.commit("Rename class", { "b é.py": cls("Basket", fn("total")) });
    repository.commit("Reuse the names", { "a.py": fn("old", 5, "other") });
    const { data } = await ask(engine, "symbol_history", { symbol: "new" });
    assert.deepEqual(
      data.map((change) => [change.subject, change.change, change.known_as, change.lines_added, change.lines_removed]),
      [
        ["Move", "renamed", undefined, 0, 0],
        ["Rename function", "renamed", "b é.py::new", 1, 1],
        ["Add", "added", "a.py::old", 4, 0],
      ],
    );
    assert.deepEqual(await subjects(engine, "Basket"), ["Rename class", "Add"]);
    assert.deepEqual(await subjects(engine, "Basket.total"), ["Add"]);
    assert.deepEqual(await subjects(engine, "old"), ["Reuse the names"]);
    assert.deepEqual(await subjects(engine, "a.py"), ["Reuse the names"]);
  });

  it("does not take an unrelated replacement for a rename, and carries on after a revert", async () => {
    const { repository, engine } = await openRepository();
    repository.commit("Add", { "a.py": fn("gone") });
    repository.commit("Replace", { "a.py": fn("other") });
    assert.deepEqual(await subjects(engine, "other"), ["Replace"]);
    repository.commit("Revert", { "a.py": fn("gone") });
    assert.deepEqual(await subjects(engine, "gone"), ["Revert", "Replace", "Add"]);
  });

  it("keeps a branch's edits to a file that was renamed meanwhile, and leaves out the merge", async () => {
    const { repository, engine } = await openRepository();
    repository.commit("Add", { "a.py": fn("f") + fn("g") }, { daysAgo: 9 });
    repository.git("branch", "side");
    repository.commit("Rename", { "a.py": null, "b.py": fn("f") + fn("g") }, { daysAgo: 8 });
    repository.git("checkout", "side");
    repository.commit("Edit on side", { "a.py": fn("f", 1) + fn("g") }, { daysAgo: 7 });
    repository.git("checkout", "main");
    repository.git("merge", "--no-edit", "side");
    assert.deepEqual(await subjects(engine, "b.py::f"), ["Edit on side", "Add"]);
    assert.deepEqual(await subjects(engine, "b.py::g"), ["Add"]);
  });

  it("sees no change in a new encoding or line ending", async () => {
    const { repository, engine } = await openRepository();
    const text = (result: number) => fn("f", "'é'") + fn("g", result);
    repository.commit("Add", { "a.py": text(0) });
    repository.commit("Lone CR", { "a.py": text(0).replaceAll("\n", "\r") });
    repository.commit("UTF-16", { "a.py": Buffer.from(`\uFEFF${text(1).replaceAll("\n", "\r\n")}`, "utf16le") });
    assert.deepEqual(await subjects(engine, "f"), ["Add"]);
    assert.deepEqual(await subjects(engine, "g"), ["UTF-16", "Add"]);
  });

  it("reads TypeScript, past versions that were binary or broken", async () => {
    const { repository, engine } = await openRepository();
    const text = (result: number) => `export const f = () => {\n  return ${result};\n};\nexport function g() {}\n`;
    repository.commit("Binary", { "a.ts": Buffer.from([0, 1, 2, 255, 0, 0]), "broken.ts": "class {{{ (" });
    repository.commit("Add", { "a.ts": text(0), "broken.ts": null });
    repository.commit("Edit", { "a.ts": text(1) });
    assert.deepEqual(await subjects(engine, "f"), ["Edit", "Add"]);
    assert.deepEqual(await subjects(engine, "g"), ["Add"]);
  });

  it("tells authors apart by email, under today's .mailmap", async () => {
    const { repository, engine } = await openRepository();
    const authors = ["A <a@example.com>", "Author A <A@Example.com>", "B <b@example.com>"];
    authors.forEach((author, index) => repository.commit("Edit", { "a.py": fn("f", index) }, { author }));
    const listed = async () => (await ask(engine, "symbol_history", { symbol: "f" })).meta.authors;
    assert.deepEqual(await listed(), [
      { name: "Author A", email: "a@example.com", commits: 2 },
      { name: "B", email: "b@example.com", commits: 1 },
    ]);
    repository.write({ ".mailmap": "Author A <a@example.com> <b@example.com>\n" });
    assert.deepEqual(await listed(), [{ name: "Author A", email: "a@example.com", commits: 3 }]);
  });
});
