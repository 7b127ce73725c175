import assert from "node:assert/strict";
import { Workspace } from "../support/workspace";
import { Committed } from "./support";

const FILES = {
  "pytest.ini": "[pytest]\naddopts = --ignore=tests/slow\n",
  "conftest.py": 'import pytest\npytest_plugins = ["kit"]\n@pytest.fixture\ndef pond():\n    return 1\n',
  "kit.py": "import pytest\n@pytest.fixture\ndef net():\n    return 3\n",
  "pages.py": 'def home(render):\n    return render("home.html")\n',
  "templates/home.html": '{% extends "base.html" %}\n',
  "templates/base.html": "Hello\n",
  "tests/test_pond.py":
    'from pages import home\ndef test_late(request):\n    request.getfixturevalue("pond")\n' +
    "def test_net(net):\n    pass\ndef test_home():\n    home(str)\n",
  "tests/slow/test_slow.py": "from pages import home\ndef test_slow():\n    home(str)\n",

  "web/package.json": "{}",
  "web/vitest.config.ts": 'export default { test: { setupFiles: ["./src/boot.ts"] } };\n',
  "web/src/boot.ts": 'import { fakeRate } from "./rates";\nglobalThis.rate = fakeRate();\n',
  "web/src/rates.ts": "export function fakeRate() {\n  return 2;\n}\n",
  "web/src/rate.test.ts": 'it("has a rate", () => rate);\n',
  "web/src/chart.tsx": "export default function Chart() {\n  return <b>1</b>;\n}\n",
  "web/src/app.tsx":
    'import { lazy } from "react";\nconst Chart = lazy(() => import("./chart"));\nexport const App = () => <Chart />;\n',
  "web/src/app.test.tsx": 'import { App } from "./app";\nit("draws", () => <App />);\n',

  "admin/package.json": "{}",
  "admin/src/list.ts": "export function clear(store) {\n  return store.fakeRate();\n}\n",
  "admin/src/list.test.ts": 'import { clear } from "./list";\nit("clears", () => clear(load()));\n',

  "src/main/java/demo/Ovens.java":
    'package demo;\n@RestController\nclass Ovens {\n  @GetMapping("/ovens")\n  String list() { return "ok"; }\n}\n',
  "src/test/java/demo/SmokeTests.java":
    'package demo;\n@SpringBootTest\nclass SmokeTests {\n  @Test\n  void lists() { client.get("/ovens"); }\n}\n',
};

describe("selecting without a trace, where no call leads from the test", () => {
  let project: Committed;
  before(async () => (project = await Committed.of(new Workspace(FILES))));
  afterEach(() => project.restore());
  after(() => project.workspace.close());

  const CASES: [title: string, file: string, from: string, to: string, selected: string[]][] = [
    ["a fixture that is asked for by a string", "conftest.py", "return 1", "return 2", ["test_late"]],
    ["a plugin's fixture", "kit.py", "return 3", "return 4", ["test_net"]],
    ["a template behind another", "templates/base.html", "Hello", "Bye", ["test_home"]],
    [
      "what a set-up file calls, in one package",
      "web/src/rates.ts",
      "2",
      "3",
      ["web/src/app.test.tsx", "web/src/rate.test.ts"],
    ],
    ["a component that is imported lazily", "web/src/chart.tsx", "1", "2", ["web/src/app.test.tsx"]],
    [
      "a handler that is reached over HTTP",
      "src/main/java/demo/Ovens.java",
      "ok",
      "no",
      ["src/test/java/demo/SmokeTests.java"],
    ],
  ];
  for (const [title, file, from, to, selected] of CASES) {
    it(`follows a change to ${title}`, async () => {
      project.replace(file, from, to);
      assert.deepEqual(await project.selected(), selected);
    });
  }
});
