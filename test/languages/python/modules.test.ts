import assert from "node:assert/strict";
import { posix } from "node:path";
import { foldersAbove } from "../../../src/languages/support/folders";
import { pythonModules } from "../../../src/languages/python/modules";

function projectOf(files: string[]) {
  const folders = [...new Set(files.flatMap(foldersAbove))];
  const named = (paths: string[]) => (name: string) => paths.filter((path) => posix.basename(path) === name);
  return {
    rootName: "shop",
    hasFile: (path: string) => files.includes(path),
    hasFolder: (path: string) => folders.includes(path),
    filesNamed: named(files),
    foldersNamed: named(folders),
    manifestText: () => undefined,
    remember: (_key, compute) => compute(),
  };
}

describe("locating Python modules", () => {
  for (const [title, importer, specifier, expected, others = ""] of [
    ["a sibling", "p/a.py", ".b", "p/b.py"],
    ["the parent package", "p/q/a.py", "..", "p/__init__.py"],
    ["a missing sibling", "p/a.py", ".gone", "nothing"],
    ["a package before a file of its name", "a.py", "p", "p/__init__.py", "p.py"],
    ["a src layout", "tests/test_a.py", "p.b", "src/p/b.py", "src/p/__init__.py"],
    ["a lone module in src", "tests/test_a.py", "b", "src/b.py"],
    ["a stray __init__.py in src", "tests/test_a.py", "p", "src/p/__init__.py", "src/__init__.py"],
    ["another package of the repository", "libs/x/x/a.py", "y", "libs/y/y/__init__.py", "libs/x/x/__init__.py"],
    ["the nearer of two", "b/tests/t.py", "app", "b/src/app/__init__.py", "a/src/app/__init__.py"],
    ["a namespace spread over roots", "x/ns/x/a.py", "ns.y", "y/ns/y/__init__.py", "x/ns/x/__init__.py"],
    ["a script beside the importer", "tools/a.py", "b", "tools/b.py", "b.py"],
    ["a test helper further up", "tests/unit/test_a.py", "helpers", "tests/helpers.py"],
    ["a script that shadows the standard library", "a.py", "parser", "parser.py"],
    ["the root as a package", "a.py", "shop.cart", "cart.py", "__init__.py"],
    [
      "a third party whose submodule is named like the root's",
      "a.py",
      "django.urls",
      "external",
      "__init__.py urls.py",
    ],
    ["a standard name inside a package", "p/a.py", "json", "external", "p/__init__.py p/json.py"],
    ["a third party's name inside a package", "p/a.py", "celery", "external", "p/__init__.py p/celery.py"],
    ["a module's own name", "celery.py", "celery", "external"],
    ["a subpackage by its last name", "a.py", "q", "external", "p/__init__.py p/q/__init__.py"],
    ["a distant folder named like a third party", "a.py", "redis", "external", "examples/redis/demo.py"],
    ["a test double from production code", "a.py", "requests", "external", "tests/fakes/requests/__init__.py"],
    ["a missing module of a package", "a.py", "p.gone", "nothing", "p/__init__.py"],
  ]) {
    it(`${title}: ${expected}`, () => {
      const files = [importer, expected, ...others.split(" ")].filter((path) => path.endsWith(".py"));
      const location = pythonModules.locate(specifier, importer, projectOf(files));
      assert.equal(location.found === "project" ? location.files.join() : location.found, expected);
    });
  }

  it("looks for fixtures in the conftest files above, nearest first", () => {
    const project = projectOf(["conftest.py", "t/u/conftest.py", "t/v/conftest.py"]);
    assert.deepEqual(pythonModules.ambientFiles!("fixture:db", "t/u/test_a.py", project), [
      "t/u/conftest.py",
      "conftest.py",
    ]);
    assert.deepEqual(pythonModules.ambientFiles!("db", "t/u/test_a.py", project), []);
  });
});
