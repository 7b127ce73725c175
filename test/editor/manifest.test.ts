import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import manifest from "../../package.json";
import { manifestTools } from "../../scripts/manifest-tools";
import { LANGUAGES } from "../../src/languages/registry";
import { assetPath, buildInfo } from "../../src/platform/assets";
import { RUNNER_NAMES } from "../../src/runners/runner-names";

describe("the extension's manifest", () => {
  it("declares the tools of the catalogue", () => {
    const expected = JSON.parse(JSON.stringify(manifestTools()));
    assert.deepEqual(manifest.contributes.languageModelTools, expected, "Run `npm run manifest`.");
  });

  it("offers every runner to a task and to a launch configuration", () => {
    const { taskDefinitions, debuggers } = manifest.contributes;
    assert.deepEqual(taskDefinitions[0]!.properties.runner.enum, RUNNER_NAMES);
    assert.deepEqual(debuggers[0]!.configurationAttributes.launch.properties.runner.enum, RUNNER_NAMES);
  });

  it("names only commands, views and files that it has, and describes every setting", () => {
    const { commands, menus, keybindings, views, viewsWelcome, walkthroughs, configuration } = manifest.contributes;
    const viewIds = views.callweave.map(({ id }) => id);
    const declared = [...commands.map(({ command }) => command), ...viewIds.map((id) => `${id}.focus`)];
    const used = JSON.stringify([menus, keybindings, viewsWelcome, walkthroughs]).matchAll(
      /ommand(?:":"|:)(callweave[\w.]+)/g,
    );
    assert.deepEqual(
      [...used].map(([, command]) => command!).filter((command) => !declared.includes(command)),
      [],
    );
    assert.deepEqual(
      viewsWelcome.filter(({ view }) => !viewIds.includes(view)),
      [],
    );
    assert.deepEqual(
      walkthroughs[0]!.steps.filter(({ media }) => !existsSync(assetPath(media.markdown))),
      [],
    );
    for (const [name, setting] of Object.entries(configuration.properties)) {
      assert.ok("description" in setting || "markdownDescription" in setting, name);
    }
  });

  it("is built with the file endings of every language, and without their extractors", () => {
    assert.deepEqual(
      buildInfo().extensions,
      LANGUAGES.flatMap(({ extensions }) => Object.keys(extensions)),
    );
    assert.doesNotMatch(
      readFileSync(assetPath("dist", "extension.js"), "utf8"),
      /function_definition|tree-sitter|sql-wasm/,
    );
  });

  it("matches pytest's failure lines, and neither frames nor assertion text", () => {
    const pattern = new RegExp(manifest.contributes.problemMatchers[0]!.pattern.regexp);
    const match = (line: string) => pattern.exec(line)?.slice(1);
    assert.deepEqual(match("tests/test a.py:12: AssertionError"), ["tests/test a.py", "12", "AssertionError"]);
    assert.deepEqual(match("C:\\shop\\cart.py:3: KeyError"), ["C:\\shop\\cart.py", "3", "KeyError"]);
    for (const line of [
      "shop/cart.py:3: in total",
      "shop/cart.py:3: ",
      "shop/cart.py:3: KeyboardInterrupt",
      "E   a.py:1: b",
      "  a.py:1: DeprecationWarning",
    ]) {
      assert.equal(match(line), undefined, line);
    }
  });
});
