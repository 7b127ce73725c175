import assert from "node:assert/strict";
import { assertEqualsFreshIndex, callersOf } from "../engine/fresh-index";
import { Workspace } from "../support/workspace";

const helper = "def add(target, path, view):\n    target.add_url_rule(path, view_func=view)\n";
const views = (blank: string, name: string) =>
  `${blank}from flask import Blueprint\nfrom helper import add\nbp = Blueprint("b", "b")\ndef ${name}(): pass\n` +
  `add(bp, "/one", ${name})\nbp.add_url_rule("/two", "two", lambda: ${name}())\n`;
const app = (extra: string) =>
  `from flask import Flask\nfrom views import bp\nfrom conf import PREFIX\napp = Flask("a")\n${extra}\n`;
const test = (url: string) => `from app import app\ndef test_it():\n    app.test_client().get("${url}")\n`;

const VERSIONS: Record<string, (string | undefined)[]> = {
  "conf.py": ['PREFIX = "/a"\n', 'PREFIX = "/b"\n', "\n", undefined],
  "helper.py": [helper, `\n${helper}`, undefined],
  "views.py": [views("", "show"), views("\n\n", "show"), views("", "shown"), undefined],
  "app.py": [app("app.register_blueprint(bp, url_prefix=PREFIX)"), app(""), undefined],
  "tests/test_it.py": [test("/a/one"), test("/b/two"), undefined],
};
const first = () => Object.fromEntries(Object.entries(VERSIONS).map(([path, [text]]) => [path, text!]));

describe("routes through updates", () => {
  it("renames a route when its prefix changes in another file", async () => {
    const workspace = new Workspace(first());
    const engine = await workspace.open();
    assert.deepEqual(callersOf(engine, "views.py::GET /a/one"), ["tests/test_it.py::test_it"]);
    assert.ok(callersOf(engine, "views.py::show").includes("views.py::GET /a/two"));
    workspace.write({ "conf.py": 'PREFIX = "/b"\n' });
    await engine.refresh();
    assert.equal(engine.project.graph.symbol("views.py::GET /a/one"), undefined);
    assert.deepEqual(callersOf(engine, "views.py::GET /b/one"), []);
    const { stdout } = await workspace.cli(["routes", "one", "--json"]);
    assert.deepEqual(JSON.parse(stdout).data, [
      {
        id: "views.py::GET /b/one",
        kind: "route",
        handler: "views.py::show",
        framework: "flask",
        file: "views.py",
        line: 5,
        method: "GET",
        path: "/b/one",
        name: "b.show",
        through: [],
      },
    ]);
    assert.match((await workspace.cli(["callees", "GET /b/one"])).stdout, /views\.py::show/);
    await workspace.close();
  });

  it("equals a rebuild after any edits, across restarts too", async () => {
    const workspace = new Workspace(first());
    let engine = await workspace.open();
    let seed = 7;
    const pick = <T>(items: T[]) => items[(seed = (seed * 48271) % 2147483647) % items.length]!;
    for (let step = 1; step <= 40; step++) {
      const [path, versions] = pick(Object.entries(VERSIONS));
      const text = pick([versions[0], ...versions]);
      if (text === undefined) workspace.remove(path);
      else workspace.write({ [path]: text });
      if (step % 5 === 0) {
        await workspace.close();
        engine = await workspace.open();
      } else await engine.refresh();
      await assertEqualsFreshIndex(engine);
    }
    await workspace.close();
  });
});
