import assert from "node:assert/strict";
import { addToBaseline } from "../../src/architecture/checks/baseline";
import { runChecks } from "../../src/architecture/checks/run-checks";
import { suggestLayers } from "../../src/architecture/suggest/suggest-layers";
import { TestRepository } from "../support/git";
import { SHOP } from "../support/shop";
import { type Files, Workspace } from "../support/workspace";

describe("checks", () => {
  let workspace: Workspace;
  afterEach(() => workspace.close());

  async function open(files: Files) {
    const engine = await (workspace = new Workspace(files)).open();
    const check = async (edits: Files = {}) => {
      workspace.write(edits);
      await engine.refresh();
      return runChecks(engine.project);
    };
    return { project: engine.project, check };
  }

  it("put a layer violation on its line, with the other end, until it is fixed", async () => {
    const { check } = await open(SHOP);
    const { status, findings } = await check();
    assert.equal(status, "failed");
    assert.deepEqual(
      findings.map(({ file, line, severity, related }) => [file, line, severity, related[0].file, related[0].line]),
      [
        ["shop/cart.py", 18, "error", "shop/views.py", 1],
        ["shop/cart.py", 20, "error", "shop/views.py", 9],
      ],
    );
    const fixed = await check({ "shop/cart.py": SHOP["shop/cart.py"].replace(/from shop.views[^]*?\(self\)/, "pass") });
    assert.deepEqual([fixed.status, fixed.findings], ["passed", []]);
  });

  it("let a lower layer call an override in a higher one, unless asked", async () => {
    const layers =
      '[checks.layering]\nlayers = [{name="up",patterns=["up.py"]},{name="low",patterns=["low.py", "lost/**"]}]\n';
    const { check } = await open({
      "low.py": "class Base:\n    def hook(self): pass\n    def run(self): self.hook()\n",
      "up.py": "from low import Base\nclass Mine(Base):\n    def hook(self): pass\nMine().run()\nBase().run()\n",
      ".callweave.toml": layers,
    });
    const { status, findings } = await check();
    assert.deepEqual(
      [status, findings.map(({ rule, file, line }) => [rule, file, line])],
      ["passed", [["config", ".callweave.toml", 2]]],
    );
    assert.match(findings[0].message, /"lost\/\*\*".*matches no/);
    const strict = await check({ ".callweave.toml": `${layers}possible_calls = "error"` });
    assert.deepEqual([strict.status, strict.findings[1].rule], ["failed", "layering-possible-call"]);
  });

  it("pass within the allowance or at severity warning, and then show no error", async () => {
    const { check } = await open(SHOP);
    for (const [setting, status, severity] of [
      ["max_violations = 1", "failed", "error"],
      ["max_violations = 2", "passed", "warning"],
      ['severity = "warning"', "passed", "warning"],
    ]) {
      const report = await check({ ".callweave.toml": SHOP[".callweave.toml"] + setting });
      assert.deepEqual([report.status, ...report.findings.map((each) => each.severity)], [status, severity, severity]);
    }
  });

  it("keep a baselined finding quiet when its lines move", async () => {
    const { project, check } = await open(SHOP);
    for (const finding of (await check()).findings) addToBaseline(project, finding);
    const moved = await check({ "shop/cart.py": `# A comment.\n\n${SHOP["shop/cart.py"]}` });
    assert.deepEqual([moved.status, moved.checks[0].baselined.length], ["passed", 2]);
    const worse = await check({ "shop/money.py": `import shop.views\n${SHOP["shop/money.py"]}` });
    assert.deepEqual([worse.status, worse.findings.map((finding) => finding.file)], ["failed", ["shop/money.py"]]);
  });

  it("take a baselined cycle that shrinks as known, and one that grows as new", async () => {
    const files = { "a.py": "import b", "b.py": "import c", "c.py": "import a", "d.py": "import a" };
    const { project, check } = await open({ ...files, ".callweave.toml": "[checks.cycles]" });
    addToBaseline(project, (await check()).findings[0]);
    assert.equal((await check({ "b.py": "import a" })).status, "passed");
    assert.equal((await check({ "b.py": "import d" })).status, "failed");
  });

  it("cannot judge with a baseline that is damaged or newer, and leave it alone", async () => {
    const { project, check } = await open(SHOP);
    const [finding] = (await check()).findings;
    for (const baseline of ["{", '{"name": "a package"}', '{"version": 2, "findings": []}']) {
      const { status, findings } = await check({ ".callweave-baseline.json": baseline });
      assert.deepEqual([status, findings[0].file], ["error", ".callweave-baseline.json"]);
      assert.throws(() => addToBaseline(project, finding), { code: "INVALID_CONFIG" });
      assert.equal(workspace.read(".callweave-baseline.json"), baseline);
    }
  });

  it("find hubs and complex functions", async () => {
    const { check } = await open({
      ...SHOP,
      ".callweave.toml": "checks.hubs.min_fanin = 2\nchecks.complexity.max = 1",
    });
    assert.deepEqual((await check()).findings.map((finding) => finding.fingerprint).sort(), [
      "complexity shop/money.py::announce",
      "complexity shop/money.py::with_tax",
      "complexity shop/views.py::checkout",
      "complexity tests/test_views.py::test_checkout",
      "hub shop/views.py::render",
    ]);
  });

  it("judge churn by the commits in the window, and not at all without git", async () => {
    const { check } = await open({
      ".callweave.toml": '[checks.churn]\nhot_files_threshold = 2\nignore = ["docs/**"]',
    });
    assert.equal((await check()).status, "error");
    const repository = new TestRepository(workspace.root);
    for (const [index, daysAgo] of [200, 3, 2, 1].entries()) {
      const content = `x = ${index}`;
      repository.commit(
        "Edit",
        { "hot.py": content, "docs/conf.py": content, ...(index < 3 && { "calm.py": content }) },
        { daysAgo },
      );
    }
    assert.deepEqual(
      (await check()).findings.map((finding) => finding.message),
      ["hot.py has 3 commits in 90 days. The limit is 2."],
    );
  });

  it("accept the layers that are suggested from the imports", async () => {
    const { project, check } = await open({
      "src/[id]/page.ts": 'import "../core/a"; import "../util";',
      "src/core/a.ts": 'import "../util"; import "./b";',
      "src/core/b.ts": "",
      "src/util.ts": "",
    });
    const { layers, toml } = suggestLayers(project);
    assert.deepEqual(
      layers.map((layer) => layer.name),
      ["[id]", "core", "util"],
    );
    const report = await check({ ".callweave.toml": toml });
    assert.deepEqual([report.checks.length, report.findings], [1, []]);
  });
});
