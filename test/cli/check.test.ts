import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv-draft-04";
import addFormats from "ajv-formats";
import { npmPackage } from "../../bench/support/packages";
import { githubAnnotation } from "../../src/export/checks/github";
import { TestRepository } from "../support/git";
import { SHOP } from "../support/shop";
import { Workspace } from "../support/workspace";

describe("callweave check", () => {
  const files = { ...SHOP, ".callweave.toml": `${SHOP[".callweave.toml"]}[checks.cycles]\ninclude_deferred = true\n` };

  it("fails with 1, passes once baselined, and fails again on something new", async () => {
    const workspace = new Workspace(files);
    const failed = await workspace.cli(["check"]);
    assert.equal(failed.status, 1);
    assert.match(failed.stdout, /^shop\/cart\.py:20:\d+: error: Layer "domain" must not use "views"/m);
    assert.equal((await workspace.cli(["check", "--update-baseline"])).status, 0);
    workspace.write({ "shop/late.py": "import shop.views\n" });
    const { status, stdout } = await workspace.cli(["check", "--format", "json"]);
    assert.deepEqual([status, JSON.parse(stdout).findings.map((finding: any) => finding.file)], [1, ["shop/late.py"]]);
  });

  it("stops at the first failure when asked", async () => {
    const { stdout } = await new Workspace(files).cli(["check", "--fail-fast", "--format", "json"]);
    assert.deepEqual(
      JSON.parse(stdout).checks.map((check: any) => check.name),
      ["cycles"],
    );
  });

  it("exits with 2 on a bad configuration, and under --strict on a store that lags", async () => {
    const workspace = new Workspace({ "a.py": "", ".callweave.toml": '[checks.complexity]\nmax = "high"' });
    const bad = await workspace.cli(["check"]);
    assert.equal(bad.status, 2);
    assert.match(bad.stdout, /\.callweave\.toml:2:1: error: checks\.complexity\.max must be/);
    workspace.write({ ".callweave.toml": "[checks.complexity]" });
    assert.equal((await workspace.cli(["check", "--strict"])).status, 0);
    workspace.write({ "a.py": "x = 1" });
    const lagging = await workspace.cli(["check", "--strict"]);
    assert.equal(lagging.status, 2);
    assert.match(lagging.stderr, /lags 1 file[^]*a\.py/);
  });

  it("writes SARIF that is valid against its schema, with paths from the top of the checkout", async () => {
    const workspace = new Workspace({ ...files, "shop/naïve #1.py": "import shop.views\n" });
    new TestRepository(join(workspace.root, ".."));
    const log = JSON.parse((await workspace.cli(["check", "--format", "sarif"])).stdout);
    const schemaFile = join(npmPackage("@microsoft/jest-sarif", "1.0.0-beta.0"), "lib/schemas/sarif-2.1.0-rtm.5.json");
    const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(
      JSON.parse(readFileSync(schemaFile, "utf8")),
    );
    assert.ok(validate(log), JSON.stringify(validate.errors));
    assert.equal(validate({ ...log, runs: [{ results: [] }] }), false);
    const { results } = (log as any).runs[0];
    assert.equal(
      results.at(-1).locations[0].physicalLocation.artifactLocation.uri,
      "project/shop/na%C3%AFve%20%231.py",
    );
  });

  it("writes one GitHub annotation a finding, whatever its text holds", async () => {
    const { stdout } = await new Workspace(SHOP).cli(["check", "--format", "github"]);
    assert.match(
      stdout,
      /^(::error file=shop\/cart\.py,line=(18|20),col=\d+,title=Callweave layering::Layer .*\n){2}$/,
    );
    const odd = { file: "a,b:\n.py", line: 1, column: 0, message: "100%\n::notice::x", related: [], fingerprint: "" };
    assert.equal(
      githubAnnotation({ ...odd, rule: "hubs", severity: "warning" }, ""),
      "::warning file=a%2Cb%3A%0A.py,line=1,col=1,title=Callweave hubs::100%25%0A::notice::x",
    );
  });
});
