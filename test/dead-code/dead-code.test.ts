import assert from "node:assert/strict";
import { writeBaseline } from "../../src/architecture/checks/baseline";
import { runChecks } from "../../src/architecture/checks/run-checks";
import { keepInsertion } from "../../src/config/keep-edit";
import { parseConfig } from "../../src/config/load-config";
import { reviewChanges } from "../../src/review/review-changes";
import { TestRepository } from "../support/git";
import { type Files, Workspace } from "../support/workspace";

const SHOP = {
  "pyproject.toml": '[project]\nname = "shop"\ndependencies = [\n  "Flask>=3",\n  "humanize",\n  "gunicorn",\n]\n',
  "shop/__init__.py": "",
  "shop/web.py": `import functools

import orm
import yaml
from flask import Flask, render_template

from shop import money

app = Flask(__name__)


@app.get("/")
def index():
    orm.load().unsure()
    render_template("mail/" + yaml.kind() + ".html")
    return render_template("page.html", total=money.Cart().total())


@app.template_filter()
def shout(text):
    return text


@functools.cache
def cached():
    return 1


class Row(orm.Model):
    def before_save(self):
        return money.hooked()
`,
  "shop/money.py": `RATE = 2
UNUSED = 3


def rounded(value):
    return value * RATE


def hooked(): pass
def tested(): pass
def ping(): return pong()
def pong(): return ping()


class Cart:
    def __len__(self): return 0
    def total(self): return rounded(1)
    def unsure(self): pass
    def in_template(self): pass
    def forgotten(self): pass
`,
  "shop/old.py": "def unsure(value):\n    return value\n",
  "shop/templates/page.html": "{{ cart.in_template() }}",
  "shop/templates/gone.html": "",
  "shop/templates/mail/welcome.html": "",
  "shop/versions/one.py": "def upgrade(): pass\n",
  "tools/report.py": 'def main(): pass\n\n\nif __name__ == "__main__":\n    main()\n',
  "test_shop.py": "from shop.money import tested\n\n\ndef test_it():\n    tested()\n",
};

describe("dead code", () => {
  let workspace: Workspace | undefined;
  afterEach(() => workspace?.close());

  async function open(files: Files) {
    const engine = await (workspace = new Workspace(files)).open();
    const ask = async (tool: string, args: object = {}) => {
      const envelope = await engine.callTool(tool, args);
      assert.ok(envelope.ok, JSON.stringify(envelope));
      return envelope as { data: any; meta: any };
    };
    const dead = async (args?: object) => (await ask("dead_code", args)).data.map(({ id }: any) => id);
    return { engine, ask, dead };
  }

  it("is what no entry point reaches in an application, and nothing unsure, hooked or marked", async () => {
    const { dead, ask } = await open(SHOP);
    assert.deepEqual(await dead(), [
      "pyproject.toml::humanize",
      "shop/money.py::UNUSED",
      "shop/money.py::ping",
      "shop/money.py::pong",
      "shop/money.py::Cart.forgotten",
      "shop/old.py",
      "shop/old.py::unsure",
      "shop/templates/gone.html",
      "pyproject.toml::orm",
      "pyproject.toml::yaml",
      "shop/web.py::cached",
    ]);
    assert.deepEqual(await dead({ only_tested: true }), ["shop/money.py::tested"]);
    assert.deepEqual(await dead({ kind: "function", path: "shop/o*" }), ["shop/old.py::unsure"]);
    const { data } = await ask("why_live", { symbol: "shop/money.py::rounded" });
    assert.deepEqual(
      [data.status, ...data.chain.map(({ id }: any) => id.split("::")[1])],
      ["live", "GET /", "index", "Cart.total", "rounded"],
    );
  });

  it("leaves out what may be taken from a folder of plug-ins: anything, or only a framework's class", async () => {
    const step = "import orm\ndef fill(): pass\nclass Step(orm.Step):\n    run = fill\n";
    const { dead } = await open({
      ...SHOP,
      "steps/one.py": step,
      "steps/two.py": `${step}def forgotten(): pass\n`,
      "plugins/one.py": "def start(): pass\n",
      "plugins/two.py": "def start(): pass\ndef stop(): pass\n",
    });
    assert.deepEqual(await dead({ kind: "function", path: "{steps,plugins}/*" }), ["steps/two.py::forgotten"]);
  });

  it("leaves out what a class inherits, where outside code is handed the class", async () => {
    const { dead } = await open({
      "pyproject.toml": '[project]\nname = "lib"\n',
      "lib/__init__.py":
        "class _Base:\n    def inherited(self): pass\nclass Offered(_Base): pass\ndef _private(): pass\n",
    });
    assert.deepEqual(await dead(), ["lib/__init__.py::_private"]);
  });

  it("leaves out a library's public surface, which its manifest gives", async () => {
    const { dead, ask } = await open({
      "py/pyproject.toml": '[project]\nname = "lib"\n',
      "py/lib/__init__.py": "def offered(): pass\ndef _private(): pass\n",
      "js/package.json": '{ "name": "lib", "main": "./dist/index.js" }',
      "js/src/index.ts": 'export * from "./all";\nexport { Chosen } from "./some";',
      "js/src/all.ts": "export function open() {}\nfunction hidden() {}",
      "js/src/some.ts": "export class Chosen {\n  run() {}\n}\nexport function other() {}",
      "main.go": "package main\nfunc unused() {}\n",
    });
    assert.deepEqual(await dead(), ["js/src/all.ts::hidden", "js/src/some.ts::other", "py/lib/__init__.py::_private"]);
    assert.deepEqual((await ask("dead_code")).meta.warnings, ["Dead code is not judged in go."]);
  });

  it("starts a page's code from the file that its HTML names", async () => {
    const { dead } = await open({
      "package.json": '{ "private": true, "dependencies": { "react": "*", "left-pad": "*" } }',
      "index.html": '<script type="module" src="/src/main.tsx"></script>',
      "vite.config.ts": "export default {};",
      "src/main.tsx": 'import { App } from "./App";\nimport { render } from "react-dom/client";\nrender(<App />);',
      "src/App.tsx": "export const App = () => <p />;\nexport const Old = () => <p />;",
    });
    assert.deepEqual(await dead(), ["package.json::left-pad", "src/App.tsx::Old", "package.json::react-dom"]);
  });

  it("leaves out what adds to a package's or the platform's types, and what that names", async () => {
    const { dead } = await open({
      "package.json": '{ "private": true }',
      "main.ts": 'import "./auth";\nconsole.log(1);',
      "auth.ts": [
        'declare module "next-auth" {\n  interface Session { user: Who }\n}',
        "declare global {\n// Of the page.\n  interface Window { track(): void }\n\n  namespace Express { interface Request {} }\n}",
        "interface Who {}\nnamespace Old {\n  export interface Session {}\n}\nexport {};",
      ].join("\n"),
    });
    assert.deepEqual(await dead(), ["auth.ts::Old", "auth.ts::Old.Session"]);
  });

  it("is a check, with keep and a baseline", async () => {
    const keep = '[checks.dead_code]\nkeep = ["shop/money.py", "shop/templates/**", "shop/web.py::cached"]\n';
    const { engine } = await open({ ...SHOP, ".callweave.toml": keep });
    const { status, findings } = await runChecks(engine.project);
    assert.deepEqual(
      [status, findings.flatMap(({ severity, message }) => (severity === "error" ? message : []))],
      ["failed", ["shop/old.py is dead: nothing imports it."]],
    );
    writeBaseline(engine.project, findings);
    assert.equal((await runChecks(engine.project)).status, "passed");
  });

  it("is named by review where a change leaves it", async () => {
    const { engine } = await open(SHOP);
    new TestRepository(workspace!.root).commit("Start");
    workspace!.write({ "shop/money.py": SHOP["shop/money.py"].replace("rounded(1)", "1") });
    await engine.refresh();
    const { findings } = await reviewChanges(engine.project);
    assert.deepEqual(
      findings.flatMap(({ kind, message }) => (kind === "dead_code" ? /`(\w+)`/.exec(message)![1] : [])),
      ["RATE", "rounded"],
    );
  });

  it("is kept by one insertion into the configuration", () => {
    for (const rest of ["", "keep = []\r\n", 'keep = [\n  "b",\n]\n']) {
      const toml = `[project]\n\n[checks.dead_code]\r\n${rest}[checks.hubs]\n`;
      const { offset, text } = keepInsertion(toml, 'a"')!;
      const { config, problems } = parseConfig(toml.slice(0, offset) + text + toml.slice(offset), "c.toml");
      assert.deepEqual([config.checks.dead_code.keep[0], problems], ['a"', []]);
    }
  });
});
