import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { globMatcher } from "../../src/config/globs";
import { loadConfig } from "../../src/config/load-config";
import { Workspace } from "../support/workspace";

const load = (toml: string | Buffer) => loadConfig(new Workspace({ ".callweave.toml": toml }).root);
const places = (toml: string) => load(toml).problems.map(({ severity, line, key }) => [severity, line, key]);

describe("the configuration", () => {
  it("enables no check without a file", () => {
    const { config, problems, file } = loadConfig(new Workspace().root);
    assert.deepEqual([problems, file, config.project.exclude], [[], undefined, []]);
    assert.equal(config.checks.cycles.enabled || config.checks.layering.enabled, false);
  });

  it("refuses a glob that would take for ever to match, and no usual one", () => {
    const problemsOf = (glob: string) => places(`project.exclude = ['${glob}']`);
    for (const glob of ["*a*a*a*a*a*a*a*b", "+(*a)b", "*(*)b", "(a+)+b", "{*,*a}".repeat(8), "a/\\\\\\\\"])
      assert.deepEqual(problemsOf(glob), [["error", 1, "project.exclude[0]"]], glob);
    const usual = [
      "**/*.{test,spec}.*",
      "*/*/*/*/*/*/*.py",
      "**/a/**/*_*_*.py",
      "{*a*,*b*}/**/*c*",
      "**/!(*.d).ts",
      "+(a|b)/*",
      "**/*.{*a,*b,*c,*d,*e,*f}",
      "c++/*",
    ];
    for (const glob of usual) assert.deepEqual(problemsOf(glob), [], glob);
  });

  it("enables a check by its table, unless the table says otherwise", () => {
    const { checks } = load("[checks.cycles]\n[checks.hubs]\nenabled = false\n").config;
    assert.deepEqual([checks.cycles.enabled, checks.hubs.enabled, checks.churn.enabled], [true, false, false]);
  });

  it("reads .livegraph.toml only where it is alone", () => {
    const workspace = new Workspace({ ".livegraph.toml": 'project.name = "theirs"' });
    assert.equal(loadConfig(workspace.root).config.project.name, "theirs");
    workspace.write({ ".callweave.toml": "" });
    assert.equal(loadConfig(workspace.root).config.project.name, undefined);
  });

  it("warns of an unknown key, with the nearest known one", () => {
    const [problem] = load("[checks.cycles]\n\nmax_cycels = 2\n").problems;
    assert.deepEqual([problem.severity, problem.line], ["warning", 3]);
    assert.match(problem.message, /checks\.cycles\.max_cycels.*checks\.cycles\.max_cycles/);
  });

  it("reports each wrong value, and keeps the right ones", () => {
    const toml = '[project]\nname = "a"\nexclude = "vendor"\n[checks.cycles]\nscope = "file"\nmax_cycles = -1\n';
    assert.deepEqual(places(toml), [
      ["error", 3, "project.exclude"],
      ["error", 5, "checks.cycles.scope"],
      ["error", 6, "checks.cycles.max_cycles"],
    ]);
    assert.deepEqual(load(toml).config.project, { name: "a", exclude: [] });
  });

  it("finds the line of a key in a list of tables, however that is written", () => {
    const inline = `[checks.layering]
layers = [  # [ not a header
  { name = "a, b", patterns = ["a"] },
  { name = """
b""", patterns = [
    "b",
    7] },
]
edge_kind = 1`;
    assert.deepEqual(places(inline), [
      ["error", 7, "checks.layering.layers[1].patterns[1]"],
      ["error", 9, "checks.layering.edge_kind"],
    ]);
    const layer = '[[checks.layering.layers]]\nname = "a"\npatterns = ["a"]\n';
    assert.deepEqual(places(layer + layer), [["error", 4, "checks.layering.layers[1]"]]);
  });

  it("reports broken syntax with its line, and a folder in the file's place", () => {
    assert.deepEqual(places("[project]\nname = \n"), [["error", 2, undefined]]);
    const workspace = new Workspace();
    mkdirSync(workspace.path(".callweave.toml"));
    assert.match(loadConfig(workspace.root).problems[0].message, /not a file/);
  });

  it("names a character that only looks right", () => {
    assert.match(load('project.name =\u00a0"a"').problems[0].message, /non-breaking space/);
  });

  it("reads the file as Windows saves it", () => {
    const toml = '\uFEFF[project]\r\nname = "café"\r\n';
    for (const encoding of ["utf8", "utf16le"] as const) {
      assert.equal(load(Buffer.from(toml, encoding)).config.project.name, "café");
    }
  });

  it("keeps the baseline inside the project", () => {
    for (const path of ["../b.json", "/b.json", "C:/b.json", ".git/config"]) {
      assert.deepEqual(places(`checks.baseline = "${path}"`), [["error", 1, "checks.baseline"]]);
    }
  });

  it("takes a folder's name for all that is in it", () => {
    for (const glob of ["shop/views", "./shop/views/", "shop/views/**", "**/views/**"]) {
      assert.deepEqual(["shop/views/a/b.py", "shop/views2/b.py"].map(globMatcher(glob)), [true, false], glob);
    }
  });
});
