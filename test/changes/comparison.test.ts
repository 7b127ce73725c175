import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { changeImpact } from "../../src/changes/change-impact";
import { Workspace } from "../support/workspace";
import { changesOf, Committed } from "./support";

const SHOP = `RATE = 2


def price(item):
    return item * RATE


def total(items):
    return sum(price(item) for item in items)


class Cart:
    size = 0
    owner = None

    def pay(self):
        return total([self.size])
`;
const ODD = 'odd "näme" .py'.replaceAll('"', process.platform === "win32" ? "" : '"');

describe("comparing a change", () => {
  let shop: Committed;
  before(async () => {
    const files = {
      "shop.py": SHOP,
      "a/extra.py": "def extra():\n    return 1",
      "windows.py": "\ufeffdef first():\r\n    return 1\r\n",
      [ODD]: "def odd():\n    return 1\n",
      "logo.png": Buffer.from([0, 1, 2]),
      "test_shop.py": "from shop import total\n\n\ndef test_total():\n    assert total([1]) == 2\n",
    };
    shop = await Committed.of(new Workspace(files));
  });
  afterEach(() => shop.restore());
  after(() => shop.workspace.close());
  const diffOf = (...options: string[]) => {
    shop.repository.git("add", "--all");
    return `${shop.repository.git("diff", "--cached", ...options)}\n`;
  };

  it("takes in staged, unstaged and untracked files, with callers by depth", async () => {
    shop.replace("shop.py", "item * RATE", "item + RATE");
    shop.repository.git("add", "shop.py");
    shop.replace("a/extra.py", "1", "2");
    shop.workspace.write({ "new.py": "def fresh():\n    pass\n" });
    const impact = await shop.impact();
    assert.deepEqual(changesOf(impact), [
      "modified a/extra.py::extra",
      "added new.py",
      "added new.py::fresh",
      "modified shop.py::price",
    ]);
    assert.deepEqual(
      impact.affected.map(({ id, depth }) => `${depth} ${id}`),
      ["1 shop.py::total", "2 shop.py::Cart.pay", "2 test_shop.py::test_total"],
    );
    assert.equal((await shop.impact({ maxDepth: 1 })).affected.length, 1);
    assert.deepEqual(
      impact.uncovered.map(({ symbol, startLine, endLine, status }) => [symbol, startLine, endLine, status]),
      [
        ["a/extra.py::extra", 2, 2, "not_reached"],
        ["new.py::fresh", 1, 2, "not_reached"],
      ],
    );
  });

  it("tells callers, references, subclasses and overrides apart, each with how it is known", async () => {
    shop.repository.commit("Extend", {
      "gift.py":
        "from shop import RATE, Cart\n\n\nclass Gift(Cart):\n    def pay(self):\n        return 0\n\n\ndef buy():\n    return Cart().pay()\n",
    });
    shop.replace("shop.py", "class Cart:", "class Cart(dict):");
    shop.replace("shop.py", "[self.size]", "[]");
    shop.replace("shop.py", "RATE = 2", "RATE = 3");
    await shop.engine.refresh();
    const envelope = await shop.engine.callTool("change_impact", { max_depth: 1 });
    assert.ok(envelope.ok);
    const { affected, tests } = envelope.data as Record<string, Record<string, string>[]>;
    assert.deepEqual(affected!.map(({ id, via, provenance }) => `${id} ${via} ${provenance}`).sort(), [
      "gift.py::Gift inherits static",
      "gift.py::Gift.pay overrides static",
      "gift.py::buy calls static",
      "shop.py::price references static",
    ]);
    assert.deepEqual(
      tests!.map(({ id }) => id),
      ["test_shop.py::test_total"],
    );
  });

  it("finds nothing in comments and layout", async () => {
    shop.replace("shop.py", "    return item * RATE", "    # Why.\n    return (\n        item*RATE\n    )");
    const { changed, selection, uncovered } = await shop.impact();
    assert.deepEqual([changed, selection.tests, uncovered], [[], [], []]);
  });

  it("gives the former callers of a deleted function", async () => {
    shop.replace("shop.py", "def price(item):\n    return item * RATE\n", "");
    const impact = await shop.impact();
    assert.deepEqual(changesOf(impact), ["deleted shop.py::price"]);
    assert.equal(impact.affected[0]?.id, "shop.py::total");
    assert.deepEqual(impact.selection.pytestArguments, ["test_shop.py::test_total"]);
  });

  it("tells renamed, moved and reordered symbols", async () => {
    shop.replace("shop.py", "def pay(", "def settle(");
    shop.replace("shop.py", "    size = 0\n    owner = None", "    owner = None\n    size = 0");
    shop.workspace.rename("a/extra.py", "b/more.py");
    assert.deepEqual(changesOf(await shop.impact()), [
      "moved b/more.py",
      "moved b/more.py::extra",
      "modified shop.py::Cart",
      "renamed shop.py::Cart.settle",
    ]);
  });

  it("compares with the point where the branch left its base", async () => {
    shop.repository.commit("On main", { "a/extra.py": "def extra():\n    return 3\n" });
    shop.repository.git("checkout", "--quiet", "-B", "topic", "start");
    shop.repository.commit("On topic", { "shop.py": SHOP.replace("= 2", "= 3") });
    assert.deepEqual(changesOf(await shop.impact({ base: "main" })), ["modified shop.py::RATE"]);
    await assert.rejects(shop.impact({ base: "nowhere" }), { code: "INVALID_ARGUMENT" });
  });

  const FORMS: Record<string, () => string> = {
    git: () => diffOf(),
    "no prefix": () => diffOf("--no-prefix"),
    "other prefixes": () => diffOf("--src-prefix=i/", "--dst-prefix=w/"),
    "no context": () => diffOf("-U0"),
    "binary content": () => diffOf("--binary"),
    colours: () => diffOf("--color=always"),
    CRLF: () => diffOf().replace(/\r?\n/g, "\r\n"),
    mail: () => `From: A\nSubject: Change\n\n---\n shop.py | 2 +-\n\n${diffOf()}-- \n2.43.0\n`,
  };
  for (const [form, write] of Object.entries(FORMS)) {
    it(`reads a diff the same, applied or not: ${form}`, async () => {
      shop.replace("shop.py", "item * RATE", "item + RATE");
      shop.replace("a/extra.py", "1", "2");
      shop.replace("windows.py", "first()", "first(x)");
      shop.replace(ODD, "1", "2");
      shop.workspace.write({ "logo.png": Buffer.from([0, 3]), "new.py": "FRESH = 1\n" });
      chmodSync(shop.workspace.path("test_shop.py"), 0o755);
      const diff = write();
      const expected = changesOf(await shop.impact());
      assert.equal(expected.length, 6);
      for (const state of ["applied", "not_applied"]) {
        const impact = await shop.impact({ diff });
        assert.deepEqual([impact.diffState, changesOf(impact)], [state, expected]);
        assert.deepEqual(
          impact.unmapped.map(({ file }) => file),
          ["logo.png"],
        );
        assert.deepEqual(
          impact.selection.tests.map(({ id }) => id),
          ["test_shop.py::test_total"],
        );
        shop.restore();
      }
    });
  }

  it("reads renames, deletions and pure additions from a diff, applied or not", async () => {
    shop.workspace.rename("a/extra.py", "more.py");
    shop.workspace.remove("windows.py");
    shop.append("shop.py", "\n\ndef tail():\n    pass\n");
    const diff = diffOf();
    const expected = [
      "moved more.py",
      "moved more.py::extra",
      "added shop.py::tail",
      "deleted windows.py",
      "deleted windows.py::first",
    ];
    for (const state of ["applied", "not_applied"]) {
      const impact = await shop.impact({ diff });
      assert.deepEqual([impact.diffState, changesOf(impact)], [state, expected]);
      shop.restore();
    }
  });

  const HUNK = "@@ -1 +1 @@\n-RATE = 2\n+RATE = 3\n";
  it("reads what diff -u writes", async () => {
    for (const [old, next] of [
      ["shop.py.orig", "shop.py"],
      ["old/shop.py", "new/shop.py"],
      ["./shop.py", "./shop.py"],
    ]) {
      const diff = `--- ${old}\t2024-01-01 10:00:00\n+++ ${next}\t2024-01-02 10:00:00\n${HUNK}`;
      assert.deepEqual(changesOf(await shop.impact({ diff })), ["modified shop.py::RATE"]);
    }
  });

  it("selects widely for a diff that does not fit, and leaves out paths beyond the root", async () => {
    const unfit = await shop.impact({ diff: `--- a/shop.py\n+++ b/shop.py\n${HUNK.replaceAll("RATE", "TAX")}` });
    assert.deepEqual(
      [unfit.diffState, unfit.unmapped[0]?.file, unfit.selection.tests[0]?.basis],
      ["does_not_fit", "shop.py", "wide"],
    );
    const outside = await shop.impact({ diff: `--- a/../shop.py\n+++ b/../shop.py\n${HUNK}` });
    assert.deepEqual(outside.files, []);
    assert.match(outside.warnings[0]!, /outside the project/);
  });

  it("names the line of a malformed diff", async () => {
    const header = "--- a/shop.py\n+++ b/shop.py\n";
    const cases = {
      "hello\n": 1,
      [HUNK]: 1,
      [`${header}@@ what @@\n`]: 3,
      [`${header}@@ -1,5 +1,5 @@\n-a\n+b\n`]: 3,
      [`note\n--- a/shop.py\nrest\n`]: 2,
    };
    for (const [diff, line] of Object.entries(cases)) {
      const envelope = await shop.engine.callTool("change_impact", { diff });
      assert.deepEqual(!envelope.ok && [envelope.error.code, envelope.error.line], ["INVALID_DIFF", line], diff);
    }
  });

  it("works in a project below the top of its repository", async () => {
    shop.replace("a/extra.py", "1", "2");
    shop.replace("shop.py", "= 2", "= 3");
    const { project } = await shop.workspace.open({
      root: shop.workspace.path("a"),
      store: `${shop.workspace.store}-a`,
    });
    for (const request of [{}, { diff: diffOf() }]) {
      assert.deepEqual(changesOf(await changeImpact(project, request)), ["modified extra.py::extra"]);
    }
  });

  it("says what to do without git", async () => {
    const { project } = await new Workspace({ "shop.py": SHOP }).open();
    await assert.rejects(changeImpact(project), { code: "ENVIRONMENT", message: /Give change_impact a diff/ });
    assert.equal((await changeImpact(project, { diff: `--- shop.py\n+++ shop.py\n${HUNK}` })).changed.length, 1);
  });
});
