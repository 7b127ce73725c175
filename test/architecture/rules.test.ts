import assert from "node:assert/strict";
import { writeBaseline } from "../../src/architecture/checks/baseline";
import { runChecks } from "../../src/architecture/checks/run-checks";
import { importRules } from "../../src/architecture/rules/imported/import-rules";
import { globsOfRegex } from "../../src/architecture/rules/imported/regex-globs";
import { suggestLayers } from "../../src/architecture/suggest/suggest-layers";
import { reviewChanges } from "../../src/review/review-changes";
import { TestRepository } from "../support/git";
import { type Files, Workspace } from "../support/workspace";

const rule = (body: string) => ({ ".callweave.toml": `[[checks.rules]]\nname = "r"\n${body}\n` });

const FEATURES = {
  "src/features/index.ts": 'export * from "./till/sum";\nexport * from "./stock/worth";',
  "src/features/till/sum.ts": 'import { cents } from "../../shared/cents";\nexport const sum = () => cents();',
  "src/features/stock/worth.ts": 'import { cents } from "../../shared/cents";\nexport const worth = () => cents();',
  "src/shared/cents.ts": "export const cents = () => 1;",
};

const APP = {
  "app/__init__.py": "",
  "app/web/__init__.py": "",
  "app/web/page.py": "import flask\nfrom app.core import rules\ndef show(): pass\ndef hide(): pass\n",
  "app/core/__init__.py": "",
  "app/core/rules.py": "from app import util\n",
  "app/util.py": "",
};

describe("rules", () => {
  let workspace: Workspace | undefined;
  afterEach(() => workspace?.close());

  async function open(files: Files) {
    const engine = await (workspace = new Workspace(files)).open();
    const report = async (edits: Files = {}) => {
      workspace!.write(edits);
      await engine.refresh();
      return runChecks(engine.project);
    };
    const check = async (edits?: Files) =>
      (await report(edits)).findings.map(
        ({ file, line, message }) => `${file}:${line} ${message.replace(/^.*since /, "")}`,
      );
    return { project: engine.project, report, check };
  }

  it("keep siblings apart, directly or through other files", async () => {
    const { check } = await open({ ...FEATURES, ...rule('independent = ["src/features/*"]') });
    assert.deepEqual(await check(), []);
    assert.deepEqual(await check({ "src/features/stock/more.ts": '\nimport { sum } from "../till/sum";\nsum();' }), [
      "src/features/stock/more.ts:2 src/features/stock must not use src/features/till: src/features/stock/more.ts → src/features/till/sum.ts.",
    ]);
    const around = { "src/features/stock/more.ts": "", "src/shared/cents.ts": 'import "../features/till/sum";' };
    assert.deepEqual(await check(around), []);
    assert.match(
      (await check(rule('independent = ["src/features/*"]\ntransitive = true'))).join(),
      /^[^,]*worth.ts → src\/shared\/cents.ts → src\/features\/till\/sum.ts\.$/,
    );
  });

  it("forbid paths and outside modules, and print the chain", async () => {
    const forbid = 'from = ["app/core/**"]\nforbid = ["app/web/**", "flask", "django.http"]\n';
    const { check, report } = await open({ ...APP, ...rule(forbid) });
    const edits = {
      "app/util.py": "from flask.json import dumps\n",
      "app/core/a.py": "import flasky\nfrom django import http, db\n",
    };
    assert.deepEqual(await check(edits), [
      "app/core/a.py:2 app/core must not use django.http: app/core/a.py → django.",
    ]);
    const { status, findings } = await report({ "app/core/a.py": "", ...rule(`${forbid}transitive = true`) });
    assert.deepEqual(
      [status, findings.map(({ file, related }) => [file, related.map(({ message }) => message)])],
      ["failed", [["app/core/rules.py", ["app/util.py imports flask.json"]]]],
    );
    const excused = rule(`${forbid}transitive = true\nexcept = ["app/util.py -> flask"]`);
    assert.deepEqual(await check(excused), []);
    assert.match(
      (await check({ "app/util.py": "" })).join(),
      /^\.callweave\.toml:6 The exception .* no longer matches/,
    );
  });

  it("give a package one door", async () => {
    const { check } = await open({
      "billing/index.ts": 'export { charge } from "./charge";',
      "billing/charge.ts": "export function charge() {}",
      "good.ts": 'import { charge } from "./billing";\ncharge();',
      "bad.ts": 'import { charge } from "./billing/charge";\ncharge();',
      ...rule('package = "billing"\nonly_through = ["index.ts"]'),
    });
    assert.deepEqual(await check(), ["bad.ts:1 billing is used only through index.ts: bad.ts → billing/charge.ts."]);
  });

  it("judge a call that no import of the file shows", async () => {
    const { check } = await open({
      ...APP,
      "app/util.py": "from app.web.page import show\n",
      "app/core/rules.py": "from app import util\nutil.show()\n",
      ...rule('from = ["app/core"]\nforbid = ["app.web"]'),
    });
    assert.deepEqual(await check(), [
      "app/core/rules.py:2 app/core must not use app.web: app/core/rules.py calls app/web/page.py::show.",
    ]);
  });

  it("say what is wrong with a rule", async () => {
    const { report } = await open({ ...APP, ...rule('from = ["app/**"]') });
    assert.deepEqual((await report()).status, "error");
    const { findings } = await report(rule('from = ["ap/**"]\nforbid = ["app/wbe", "requests"]'));
    assert.deepEqual(
      findings.map(({ line, message }) => [line, /"(.*?)"/.exec(message)![1]]),
      [
        [3, "ap/**"],
        [4, "app/wbe"],
      ],
    );
  });

  it("count a new name from a baselined module as new, unless the baseline is of 0.1.0", async () => {
    const layers =
      '[checks.layering]\nlayers = [{name="web",patterns=["app/web"]},{name="core",patterns=["app/core"]}]\n';
    const { project, report } = await open({
      ...APP,
      "app/core/a.py": "from app.web.page import show\n",
      ".callweave.toml": layers,
    });
    writeBaseline(project, (await report()).findings);
    assert.equal((await report()).status, "passed");
    assert.equal((await report({ "app/core/a.py": "from app.web.page import show, hide\n" })).status, "failed");
    const released = { version: 1, findings: [{ fingerprint: "import app/core/a.py -> app/web/page.py" }] };
    assert.equal((await report({ ".callweave-baseline.json": JSON.stringify(released) })).status, "passed");
  });

  it("fail a review where the change breaks one", async () => {
    const { project, report } = await open({
      ...APP,
      "app/core/old.py": "import flask\n",
      ...rule('from = ["app/core"]\nforbid = ["flask"]'),
    });
    new TestRepository(workspace!.root).commit("Start");
    await report({ "app/core/new.py": "import flask\n" });
    const { findings } = await reviewChanges(project);
    assert.deepEqual(
      findings.map(({ kind, severity, file }) => [kind, severity, file]),
      [["layering", "error", "app/core/new.py"]],
    );
  });

  const OTHERS: Record<string, [Files, string, RegExp]> = {
    "import-linter": [
      {
        ...APP,
        ".importlinter": `[importlinter]\r\nroot_package = app\r\n[importlinter:contract:1]\r\nname = order\r\ntype = layers\r\ncontainers = app\r\nlayers =\r\n  web\r\n  core\r\n  (gone)\r\n  util\r\nignore_imports =\r\n  app.core.old -> app.web.*\r\n[importlinter:contract:2]\r\nname = mine\r\ntype = custom\r\n`,
        "app/core/old.py": "import app.web.page\n",
      },
      "app/util.py",
      /"mine" is a contract of the type custom/,
    ],
    tach: [
      {
        ...APP,
        "tach.toml": `exact = true\n[[modules]]\npath = "*.web"\ndepends_on = []\n[[modules]]\npath = "app"\ndepends_on = []\n[[modules]]\npath = "app.web"\ndepends_on = [{ path = "app.core.**" }]\n`,
        "app/core/tach.domain.toml": '[root]\ndepends_on = ["//app"]\n',
      },
      "app/util.py",
      /`exact`/,
    ],
    "dependency-cruiser": [
      {
        ...FEATURES,
        ".dependency-cruiser.json": JSON.stringify({
          forbidden: [
            {
              name: "apart",
              severity: "error",
              from: { path: "^src/features/([^/]+)/.+" },
              to: { path: "^src/features/[^/]+/.+", pathNot: "^src/features/$1/.+" },
            },
            { name: "low", severity: "error", from: { path: "^src/shared" }, to: { path: "^src/features/" } },
            { name: "orphans", from: { orphan: true }, to: {} },
          ],
        }),
      },
      "src/features/stock/worth.ts",
      /"orphans" uses `orphan`/,
    ],
  };
  for (const [tool, [files, breaker, left]] of Object.entries(OTHERS)) {
    it(`come over from ${tool}, with what is left behind`, async () => {
      const { project, report } = await open(files);
      const [imported, ...others] = importRules(project);
      assert.deepEqual([imported!.tool, others], [tool, []]);
      assert.match(imported!.left.join(), left);
      assert.deepEqual((await report({ ".callweave.toml": imported!.toml })).findings, []);
      const breach = breaker.endsWith(".py") ? "import app.web.page\n" : 'import "../till/sum";';
      const { status, findings } = await report({ [breaker]: breach });
      assert.deepEqual([status, findings.at(-1)!.file], ["failed", breaker]);
    });
  }

  it("turn a regular expression into globs, or refuse", () => {
    assert.deepEqual(globsOfRegex("^src/(a|b)/"), ["src/a/**", "src/b/**"]);
    assert.deepEqual(globsOfRegex("\\.spec\\.[jt]s$"), ["**/*.spec.js", "**/*.spec.ts"]);
    assert.deepEqual([globsOfRegex("^a(?!b)"), globsOfRegex("(")], [undefined, undefined]);
  });

  it("are drafted for each package of a monorepo, without its tests", async () => {
    const app = (name: string) => ({
      [`apps/${name}/package.json`]: "{}",
      [`apps/${name}/src/ui/list.ts`]: 'import "../core/erase";',
      [`apps/${name}/src/core/erase.ts`]: "",
      [`apps/${name}/src/list.test.ts`]: 'import "./ui/list";',
    });
    const { project, check } = await open({ ...app("north"), ...app("south") });
    const { layers, independent, toml } = suggestLayers(project);
    assert.deepEqual(
      layers.map(({ name }) => name),
      ["north: ui", "north: core", "south: ui", "south: core"],
    );
    assert.deepEqual(independent, [{ name: "the parts of apps stay apart", independent: ["apps/*"] }]);
    assert.deepEqual(await check({ ".callweave.toml": toml }), []);
  });
});
