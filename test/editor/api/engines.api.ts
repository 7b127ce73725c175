import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import * as vscode from "vscode";
import { eventually } from "../support/eventually";
import { expectLenses, extension, folder, invokeTool, read, uriOf, useScratchFiles } from "../support/in-editor";

const NOTES = "notes/notes.js";
const UNCHANGED = ["1: 1 static caller", "3: 0 static callers"];

describe("the engines of a multi-root workspace", () => {
  const write = useScratchFiles();

  it("indexes each folder in a process of its own, an empty one too", async () => {
    const { engines } = await extension();
    const states = () => engines.all.map(({ folder, state }) => `${folder.name} ${state.is}`);
    await eventually(() => assert.deepEqual(states(), ["shop ready", "notes ready", "empty ready"]));
    assert.equal(new Set([process.pid, ...engines.all.map(({ pid }) => pid)]).size, 4);
    await expectLenses(NOTES, UNCHANGED);
  });

  it("moves lenses with unsaved text, and counts again on save", async () => {
    write(NOTES, read(NOTES));
    const editor = await vscode.window.showTextDocument(uriOf(NOTES));
    await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), "save();\n\n"));
    await expectLenses(NOTES, ["3: 1 static caller", "5: 0 static callers"]);
    await editor.document.save();
    await expectLenses(NOTES, ["3: 2 static callers", "5: 0 static callers"]);
  });

  it("follows a branch switch", async () => {
    const cwd = folder("notes").uri.fsPath;
    const git = (...args: string[]) =>
      execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=t@t", ...args], { cwd });
    git("init", "-b", "plain");
    git("add", ".");
    git("commit", "-m", "Start");
    git("switch", "-qc", "longer");
    write(NOTES, `${read(NOTES)}edit();\n`);
    git("commit", "-am", "Call edit");
    await expectLenses(NOTES, ["1: 1 static caller", "3: 1 static caller"]);
    git("switch", "-q", "plain");
    await expectLenses(NOTES, UNCHANGED);
    rmSync(uriOf("notes/.git").fsPath, { recursive: true });
  });

  it("starts an engine again when its process dies", async () => {
    const engine = (await extension()).engines.holding(uriOf(NOTES))!;
    const killed = engine.pid!;
    process.kill(killed, "SIGKILL");
    await eventually(() => assert.ok(engine.pid !== killed && engine.state.is === "ready"));
    await expectLenses(NOTES, UNCHANGED);
  });

  it("leaves out what callweave.exclude names", async () => {
    const settings = vscode.workspace.getConfiguration("callweave", folder("notes"));
    await settings.update("exclude", ["notes.js"], vscode.ConfigurationTarget.WorkspaceFolder);
    await expectLenses(NOTES, []);
    await settings.update("exclude", undefined, vscode.ConfigurationTarget.WorkspaceFolder);
    await expectLenses(NOTES, UNCHANGED);
  });

  it("ends the process of a folder that is removed, and indexes one that is added", async () => {
    const { engines } = await extension();
    const { uri, index } = folder("notes");
    const { pid } = engines.holding(uri)!;
    vscode.workspace.updateWorkspaceFolders(index, 1);
    await eventually(() => assert.throws(() => process.kill(pid!, 0), /ESRCH/));
    assert.equal((await invokeTool("callweave_graph_status", { repo: "notes" })).error.code, "GRAPH_NOT_FOUND");
    await eventually(() => assert.ok(vscode.workspace.updateWorkspaceFolders(index, 0, { uri, name: "notes" })));
    await eventually(() => assert.equal(engines.holding(uri)?.state.is, "ready"));
    await expectLenses(NOTES, UNCHANGED);
  });
});

describe("the symbol at the cursor", () => {
  async function symbolsAt(file: string, line: number, word: string, added = "") {
    const engine = (await extension()).engines.holding(folder("shop").uri)!;
    const text = added + read(`shop/${file}`);
    const cursor = { file, text, line, word: { text: word, column: text.split("\n")[line - 1]!.indexOf(word) } };
    return (await engine.ask("symbolsAt", [cursor])).symbols.map(({ id }) => id);
  }

  it("is the definition, the target of a call or an import, or else the function around it", async () => {
    assert.deepEqual(await symbolsAt("shop/views.py", 6, "show_cart"), ["shop/views.py::show_cart"]);
    assert.deepEqual(await symbolsAt("shop/views.py", 7, "format_price"), ["shop/money.py::format_price"]);
    assert.deepEqual(await symbolsAt("shop/views.py", 7, "total"), ["shop/cart.py::Cart.total"]);
    assert.deepEqual(await symbolsAt("shop/views.py", 3, "place_order"), ["shop/orders.py::place_order"]);
    assert.deepEqual(await symbolsAt("shop/views.py", 7, "return"), ["shop/views.py::show_cart"]);
    assert.deepEqual(await symbolsAt("tests/test_shop.py", 6, "Cart"), ["shop/cart.py::Cart"]);
  });

  it("is found in unsaved text", async () => {
    assert.deepEqual(await symbolsAt("shop/views.py", 10, "total", "\n\n\n"), ["shop/cart.py::Cart.total"]);
  });
});
