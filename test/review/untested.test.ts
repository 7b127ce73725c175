import assert from "node:assert/strict";
import { reviewChanges } from "../../src/review/review-changes";
import { Committed } from "../changes/support";
import { Workspace } from "../support/workspace";

const FILES = {
  "lonely.py": "def first():\n    return 1\n\n\ndef second():\n    return 1\n",
  "web.py": `from flask import Flask

app = Flask(__name__)


def behind_route():
    return 1


@app.get("/")
def index():
    return behind_route()
`,
  "model.py": "class Tree:\n    def prune(self):\n        return 1\n",
  "loaded.py": "def at_import():\n    return 1\n\n\nat_import()\n",
  "test_all.py": "import orm\nimport loaded\nimport model\n\n\ndef test_prune():\n    orm.load().prune()\n",
};

describe("review of untested lines, with no trace", () => {
  let project: Committed;
  before(async () => (project = await Committed.of(new Workspace(FILES))));
  afterEach(() => project.restore());
  after(() => project.workspace.close());

  async function untestedAfterEditing(file: keyof typeof FILES) {
    project.workspace.write({ [file]: FILES[file].replaceAll("return 1", "return 2") });
    await project.engine.refresh();
    const { findings, impact } = await reviewChanges(project.engine.project);
    return { findings: findings.filter(({ kind }) => kind === "untested"), uncovered: impact.uncovered };
  }

  it("has one finding for a file, with each place as evidence", async () => {
    const { findings } = await untestedAfterEditing("lonely.py");
    assert.deepEqual(
      findings.map(({ message, evidence }) => [message, evidence.map(({ line }) => line)]),
      [["No test is known to reach changed lines of `first`, `second`.", [2, 6]]],
    );
  });

  for (const [file, doubt] of [
    ["web.py", /web\.py::index is an entry point/],
    ["model.py", /test_all\.py:7|some calls may mean/],
    ["loaded.py", /importing loaded\.py/],
  ] as const) {
    it(`has none where a test may get into ${file} unseen`, async () => {
      const { findings, uncovered } = await untestedAfterEditing(file);
      assert.deepEqual(findings, []);
      assert.match(uncovered[0]!.doubt!, doubt);
    });
  }
});
