/** Three real web applications with their test suites. `requirements/NAME.txt` pins all that each one needs. */
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { installEnvironment, installPython } from "../../scripts/python-tools.mjs";
import { pypiSource } from "./packages";
import type { PythonCheckout } from "./python-projects";

export interface PythonApplication {
  name: string;
  /** A release on PyPI, or else a commit of `repository`, of which the caller must bring a checkout. */
  version: string;
  repository?: string;
  pythonVersion: string;
  pytestArgs: string[];
  /** What is added to the source so that pytest can run its tests. */
  files?: Record<string, string>;
  /** Where each kind of file lies, as globs for Python's `Path.glob`. */
  places: Record<"code" | "settings" | "migrations" | "models" | "templates", string[]>;
}

export const PYTHON_APPLICATIONS: readonly PythonApplication[] = [
  {
    name: "bugsink",
    version: "2.6.2",
    pythonVersion: "3.12",
    pytestArgs: [],
    files: {
      "pytest.ini": [
        "[pytest]",
        "DJANGO_SETTINGS_MODULE = pytest_settings",
        "pythonpath = .",
        "python_files = tests.py test_*.py",
        "",
      ].join("\n"),
      "pytest_settings.py": [
        "import sys",
        "",
        "# The settings tell a test run by the arguments of `manage.py test`.",
        '_arguments, sys.argv = sys.argv, ["manage.py", "test"]',
        "from bugsink.settings.development import *",
        "",
        "sys.argv = _arguments",
        'DATABASES["default"]["OPTIONS"]["query_timeout"] = 60',
        'DATABASES["snappea"]["OPTIONS"]["query_timeout"] = 60',
        "",
      ].join("\n"),
    },
    places: {
      code: ["*/**/*.py"],
      settings: ["bugsink/settings/default.py", "bugsink/settings/development.py", "bugsink/app_settings.py"],
      migrations: ["*/migrations/*.py"],
      models: ["*/models.py"],
      templates: ["**/templates/**/*.html", "**/templates/**/*.txt"],
    },
  },
  {
    name: "flaskbb",
    version: "2.2.0",
    pythonVersion: "3.14",
    pytestArgs: ["--numprocesses=0"],
    places: {
      code: ["flaskbb/**/*.py"],
      settings: ["flaskbb/configs/*.py", "flaskbb/fixtures/settings.py"],
      migrations: ["flaskbb/migrations/*.py"],
      models: ["flaskbb/*/models.py"],
      templates: ["flaskbb/templates/**/*.html", "flaskbb/templates/**/*.txt"],
    },
  },
  {
    name: "mealie",
    version: "b5643a9399465d8b4ea339e7a6639df2d697741b",
    repository: "mealie-recipes/mealie",
    pythonVersion: "3.12",
    pytestArgs: [],
    places: {
      code: ["mealie/**/*.py"],
      settings: ["mealie/core/settings/*.py"],
      migrations: ["alembic/versions/*.py"],
      models: ["mealie/db/models/**/*.py", "mealie/schema/**/*.py"],
      templates: ["mealie/**/*.html"],
    },
  },
];

/** Copies the application into `folder`. Its environment is made once, in `.tools`, and shared by copies. */
export function checkOutApplication(application: PythonApplication, folder: string, source?: string): PythonCheckout {
  const { name, version, repository, pythonVersion, files = {} } = application;
  if (repository) {
    const commit = source && execFileSync("git", ["-C", source, "rev-parse", "HEAD"], { encoding: "utf8" }).trim();
    if (commit !== version) throw new Error(`${name} needs a checkout of ${repository} at ${version}.`);
  }
  const filter = (path: string): boolean => basename(path) !== ".git";
  cpSync(repository ? source! : pypiSource(name, version), folder, { recursive: true, filter });
  for (const [path, text] of Object.entries(files)) writeFileSync(join(folder, path), text);
  const requirements = readFileSync(join(__dirname, "requirements", `${name}.txt`), "utf8").match(/\S+/g)!;
  const python = installEnvironment(`bench-${name}-${pythonVersion}`, installPython(pythonVersion), requirements);
  const env = { ...process.env, PYTHONPATH: folder, PYTHONDONTWRITEBYTECODE: undefined };
  return { root: folder, python, pythonVersion, env };
}
