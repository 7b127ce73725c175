import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { findInterpreter } from "../../src/runners/python/interpreter";
import { tempFolder, Workspace } from "../support/workspace";
import { INSTALL_TIMEOUT_MS, newestPython } from "./support";

describe("finding the interpreter", () => {
  let workspace: Workspace;
  const folderOf = (python: string) => dirname(dirname(python));
  const environmentAt = (folder: string) => {
    mkdirSync(dirname(folder), { recursive: true });
    symlinkSync(folderOf(newestPython()), folder, "junction");
    return folder;
  };
  const found = async (env: Record<string, string>, choice = {}) =>
    folderOf((await findInterpreter(workspace.root, { env: { PATH: tempFolder(), ...env }, ...choice })).path);

  before(function () {
    this.timeout(INSTALL_TIMEOUT_MS);
    newestPython();
  });
  beforeEach(() => void (workspace = new Workspace()));

  it("prefers the setting, then the editor's choice, the active environment, the project's and PATH", async () => {
    const [chosen, editor, active, conda, uv] = ["a", "b", "c", "d", "e"].map((name) =>
      environmentAt(workspace.path(name)),
    );
    const PATH = dirname(newestPython());
    assert.equal(await found({ PATH }), folderOf(newestPython()));
    const own = environmentAt(workspace.path(".venv"));
    assert.equal(await found({ PATH }), own);
    assert.equal(await found({ CONDA_PREFIX: conda!, CONDA_DEFAULT_ENV: "base" }), own);
    assert.equal(await found({ UV_PROJECT_ENVIRONMENT: "e" }), uv);
    assert.equal(await found({ CONDA_PREFIX: conda!, CONDA_DEFAULT_ENV: "d" }), conda);
    assert.equal(await found({ VIRTUAL_ENV: active! }), active);
    assert.equal(await found({ VIRTUAL_ENV: active! }, { editorPython: editor }), editor);
    assert.equal(await found({ VIRTUAL_ENV: active! }, { editorPython: editor, python: "a" }), chosen);
  });

  it("finds the conda environment that environment.yml names", async () => {
    const environment = environmentAt(workspace.path("envs/shop"));
    workspace.write({
      "environment.yml": "name: shop\r\n",
      ".conda/environments.txt": `${tempFolder()}\r\n${environment}\r\n`,
    });
    assert.equal(await found({ HOME: workspace.root }), environment);
  });

  it("asks Poetry for its environment", async () => {
    const environment = environmentAt(join(tempFolder(), "poetry-env"));
    workspace.write({
      "poetry.lock": "",
      "bin/poetry": `#!/bin/sh\necho '${environment}'\n`,
      "bin/poetry.cmd": `@echo ${environment}`,
    });
    chmodSync(workspace.path("bin/poetry"), 0o755);
    assert.equal(await found({ PATH: workspace.path("bin") }), environment);
  });

  // Only the Store makes a real alias. Elsewhere a script with its name is as hidden from `which`.
  if (process.platform !== "win32") {
    it("takes the Microsoft Store's alias where there is no other Python", async () => {
      const alias = "Microsoft/WindowsApps/python.exe";
      workspace.write({ [alias]: `#!/bin/sh\nexec '${newestPython()}' "$@"\n` });
      chmodSync(workspace.path(alias), 0o755);
      const PATH = dirname(workspace.path(alias));
      assert.equal(await found({ PATH }), workspace.path("Microsoft"));
      assert.equal(await found({ PATH }, { python: "python" }), workspace.path("Microsoft"));
      assert.equal(await found({ PATH: `${PATH}:${dirname(newestPython())}` }), folderOf(newestPython()));
    });
  }

  it("names no project manager that would fill another environment than the one that was chosen", async () => {
    const python = workspace.path("my own");
    execFileSync(newestPython(), ["-m", "venv", "--without-pip", python]);
    workspace.write({ "poetry.lock": "" });
    await assert.rejects(found({}, { python }), /Run `".*my own.*" -m pip install pytest`/);
    await assert.rejects(found({ VIRTUAL_ENV: python }), /Run `poetry install`/);
    workspace.write({ "uv.lock": "" });
    const intoIt = /Run `uv pip install --python ".*my own.*" pytest`/;
    await assert.rejects(found({}, { editorPython: python }), intoIt);
    await assert.rejects(found({ VIRTUAL_ENV: python }), intoIt);
  });

  it("says how to fix a missing Python, a wrong one and a missing pytest", async () => {
    await assert.rejects(found({}), /No Python was found.*--python/);
    await assert.rejects(found({}, { python: "no/such/python" }), /There is no Python at no\/such\/python/);
    await assert.rejects(found({}, { python: process.execPath }), /does not start as Python/);
    execFileSync(newestPython(), ["-m", "venv", "--without-pip", workspace.path(".venv")]);
    await assert.rejects(
      found({ PATH: dirname(newestPython()) }),
      /pytest is not installed for .*\.venv.*pip install pytest/,
    );
    workspace.write({ "uv.lock": "" });
    await assert.rejects(found({}), /uv sync/);
    await assert.rejects(found({}, { python: ".venv" }), /uv sync/);
  });
});
