import { symlinkSync } from "node:fs";
import { delimiter } from "node:path";
import { installScriptRunners } from "../../scripts/runner-tools.mjs";
import { detectSuites } from "../../src/runners/suites";
import { TracedWorkspace } from "../runtime/support";
import type { Files } from "../support/workspace";

/** CALLWEAVE_TEST_RUNNERS=previous takes the major before the newest of each runner. */
export const runners = () => installScriptRunners(process.env.CALLWEAVE_TEST_RUNNERS as "previous" | undefined);

/** A project that has the runners installed. */
export class ScriptWorkspace extends TracedWorkspace {
  /** The Node that runs these tests is the oldest that Callweave supports. */
  usesOwnNode = false;

  static async with(files: Files, usesOwnNode = false) {
    const workspace = new ScriptWorkspace({ ".gitignore": "node_modules\n", ...files });
    workspace.usesOwnNode = usesOwnNode;
    symlinkSync(runners().modules, workspace.path("node_modules"), "junction");
    workspace.engine = await workspace.open();
    workspace.suite = detectSuites(workspace.engine.project)[0]!;
    return workspace;
  }

  override get env() {
    const PATH = [...(this.usesOwnNode ? [] : [runners().nodeFolder]), process.env.PATH].join(delimiter);
    return { ...super.env, PATH, NODE_OPTIONS: "", NO_COLOR: "1", CI: "" };
  }

  override prepare(args: string[] = [], request = {}) {
    return super.prepare(args, { env: this.env, ...request });
  }
}

const CART = `import { readFileSync } from "node:fs";

export function price(item/*: number*/) {
  return item * 2;
}

export function total(items/*: number[]*/) {
  if (items.length === 0) return 0;
  return items
    .map((item) => price(item))
    .reduce((sum, each) => sum + each);
}

export async function later(item/*: number*/) {
  await new Promise((resolve) => setTimeout(resolve, 20));
  return price(item);
}

export async function sooner() {
  await new Promise((resolve) => setTimeout(resolve, 5));
  return open();
}

export class Till {
  get sum() {
    return total([1]);
  }
}

export function open() {
  return true;
}

export function close() {
  return true;
}

export function rates() {
  return readFileSync("rates.txt", "utf8");
}

export function explode() {
  const reason = "no"; throw new Error(reason);
}

export function unused() {
  return 0;
}
`;

const TESTS = `import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { close, explode, later, open, price, rates, sooner, Till, total } from "../src/cart.EXT";

describe("cart", () => {
  BEFORE_ALL(() => { open(); });
  afterEach(() => { close(); });

  it("adds up", () => {
    assert.equal(total([1, 2]), 6);
  });
  it("has a till [a::b]", () => {
    assert.equal(new Till().sum, 2);
  });
  it("twice", () => { assert.equal(rates(), "2"); });
  it("twice", () => { assert.equal(total([]), 0); });
  it.skip("waits", () => { price(1); });
  it("fails", () => { explode(); });
});

describe("elsewhere", () => {
  it("keeps its text", () => {
    assert.equal(new Function("return " + price.toString())()(2), 4);
  });
  it("starts a child", () => {
    assert.equal(String(execFileSync(process.execPath, ["bin/hello.cjs"])), "hello");
  });
});

GROUP_OF_CONCURRENT() => {
  CONCURRENT("later", async () => { await later(1); });
  CONCURRENT("sooner", async () => { await sooner(); });
});
`;

export interface Setup {
  title: string;
  runner: string;
  /** Of the sources. */
  extension: "js" | "ts";
  /** As the test imports the source. */
  imported?: string;
  script: string;
  isModule?: boolean;
  files?: Files;
  usesOwnNode?: boolean;
}

export function cartProject({ runner, extension, imported = `.${extension}`, script, isModule, files }: Setup): Files {
  const header = {
    vitest: 'import { afterEach, beforeAll, describe, it } from "vitest";',
    node: 'import { afterEach, before, describe, it } from "node:test";',
  }[runner];
  const hasConcurrent = runner === "vitest" || runner === "jest";
  const tests = TESTS.replace(".EXT", imported)
    .replace("BEFORE_ALL", hasConcurrent ? "beforeAll" : "before")
    .replace("GROUP_OF_CONCURRENT", `describe("together", ${runner === "node" ? "{ concurrency: 2 }, " : ""}`)
    .replaceAll("CONCURRENT", hasConcurrent ? "it.concurrent" : "it");
  return {
    "package.json": JSON.stringify({ type: isModule ? "module" : "commonjs", scripts: { test: script } }),
    [`src/cart.${extension}`]: CART.replace(/\/\*(.*?)\*\//g, extension === "ts" ? "$1" : ""),
    [`test/cart.test.${extension}`]: `${header ?? ""}\n${tests}`,
    "bin/hello.cjs": 'function hello() {\n  process.stdout.write("hello");\n}\nhello();\n',
    "rates.txt": "2",
    ...files,
  };
}

const jestWith = (transform: object) => ({ "jest.config.json": JSON.stringify({ transform }) });
const TSCONFIG = {
  "tsconfig.json":
    '{"compilerOptions":{"target":"es2016","module":"commonjs","esModuleInterop":true,"strict":true,"types":["jest","node"],"skipLibCheck":true}}',
};

export const SETUPS: Setup[] = [
  { title: "vitest", runner: "vitest", extension: "ts", imported: "", script: "vitest", isModule: true },
  {
    title: "jest with Babel",
    runner: "jest",
    extension: "ts",
    imported: "",
    script: "jest --coverage",
    files: { ".babelrc": '{"presets":[["@babel/preset-env",{"targets":{"node":"20"}}],"@babel/preset-typescript"]}' },
  },
  {
    title: "mocha with tsx",
    runner: "mocha",
    extension: "ts",
    imported: "",
    script: "c8 mocha --require tsx test/*.ts",
  },
  {
    title: "mocha with ES modules, on the oldest Node",
    runner: "mocha",
    extension: "js",
    script: "mocha",
    isModule: true,
    usesOwnNode: true,
  },
  {
    title: "node:test with Node's own TypeScript",
    runner: "node",
    extension: "ts",
    script: "node --test",
    isModule: true,
  },
  {
    title: "node:test on the oldest Node",
    runner: "node",
    extension: "js",
    script: "node --test",
    isModule: true,
    usesOwnNode: true,
  },
];

/** Run with CALLWEAVE_TEST_RUNNERS set to `newest` or `previous`. */
export const MORE_SETUPS: Setup[] = [
  ...["threads", "vmThreads"].map((pool): Setup => ({
    title: `vitest in ${pool}, with jsdom`,
    runner: "vitest",
    extension: "js",
    script: `vitest run --pool ${pool} --environment jsdom`,
    isModule: true,
  })),
  {
    title: "jest with ts-jest",
    runner: "jest",
    extension: "ts",
    imported: "",
    script: "jest",
    files: { ...jestWith({ "\\.ts$": "ts-jest" }), ...TSCONFIG },
  },
  {
    title: "jest with SWC, in jsdom",
    runner: "jest",
    extension: "ts",
    imported: "",
    script: "jest --env jsdom",
    files: jestWith({ "\\.ts$": "@swc/jest" }),
  },
  {
    title: "jest with ES modules",
    runner: "jest",
    extension: "js",
    script: "node --experimental-vm-modules node_modules/jest/bin/jest.js",
    isModule: true,
    files: jestWith({}),
  },
  {
    title: "mocha with ts-node",
    runner: "mocha",
    extension: "ts",
    imported: "",
    script: "cross-env TS_NODE_TRANSPILE_ONLY=1 mocha -r ts-node/register 'test/**/*.ts'",
    files: TSCONFIG,
  },
  { title: "mocha in parallel", runner: "mocha", extension: "js", script: "mocha --parallel --jobs 2", isModule: true },
  {
    title: "node:test with tsx",
    runner: "node",
    extension: "ts",
    imported: "",
    script: "tsx --test test/*.ts",
    isModule: true,
    usesOwnNode: true,
  },
];
