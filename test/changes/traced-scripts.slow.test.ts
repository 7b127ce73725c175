import assert from "node:assert/strict";
import { ScriptWorkspace } from "../runners/script-projects";
import { INSTALL_TIMEOUT_MS } from "../runtime/support";
import { Committed } from "./support";

const FILES = {
  "package.json": '{"type":"module","scripts":{"test":"node --test"}}',
  "src/rates.ts": "export const RATE = 2;\nconst FEE = 1;\nexport default FEE;\n",
  "src/shop.ts": `import charge, { RATE as rate } from "./rates.ts";

const DOUBLE_RATE = rate * 2;
let kept: number | undefined;

export function price(item: number, discount = 0) {
  return item * DOUBLE_RATE - discount;
}

export const shipping = () => charge;

function compute() {
  return 7;
}

export function lookup() {
  kept ??= compute();
  return kept;
}

export class Base {
  greet() {
    return "base";
  }
}

export class Child extends Base {}

export const api = {
  ping: () => "pong",
  size: 3,
};
`,
  "test/shop.test.ts": `import { it } from "node:test";
import { api, Child, lookup, price, shipping } from "../src/shop.ts";

it("prices", () => void price(1));
it("ships", () => void shipping());
it("looks first", () => void lookup());
it("looks again", () => void lookup());
it("greets", () => void new Child().greet());
it("pings", () => void api.ping());
`,
};
const ALL = ["greets", "looks again", "looks first", "pings", "prices", "ships"];

describe("selecting TypeScript tests with a trace", function () {
  this.timeout(INSTALL_TIMEOUT_MS);
  let project: Committed;
  before(async () => {
    const workspace = await ScriptWorkspace.with(FILES);
    project = new Committed(workspace, workspace.engine);
    await workspace.trace();
  });
  afterEach(() => project.restore());
  after(() => project.workspace.close());

  const CASES: [title: string, file: string, from: string, to: string, selected: string[]][] = [
    ["a constant, under another name and behind another", "src/rates.ts", "= 2", "= 3", ["prices"]],
    ["a constant that is the default export", "src/rates.ts", "= 1", "= 0", ["ships"]],
    ["a default", "src/shop.ts", "discount = 0", "discount = 1", ["prices"]],
    [
      "a class by a new override",
      "src/shop.ts",
      "Base {}",
      'Base {\n  greet() {\n    return "child";\n  }\n}',
      ["greets"],
    ],
    ["what a module keeps", "src/shop.ts", "return 7", "return 8", ["looks again", "looks first"]],
    ["a function in an object", "src/shop.ts", '"pong"', 'String("pong")', ["pings"]],
    ["a module's statements", "src/shop.ts", "export class Base", "console.log();\nexport class Base", ALL],
  ];
  for (const [title, file, from, to, selected] of CASES) {
    it(`follows a change to ${title}, committed or not`, async () => {
      project.replace(file, from, to);
      assert.deepEqual(await project.selected(), selected);
      project.repository.commit("Change");
      assert.deepEqual(await project.selected(), selected);
    });
  }
});
