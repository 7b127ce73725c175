import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ParseResult } from "../../src/indexing/parse-job";
import { unpackFacts } from "../../src/model/packed-facts";
import { ParserPool, type PoolSettings } from "../../src/indexing/parser-pool";
import { assetPath } from "../../src/platform/assets";
import { tempFolder } from "../support/workspace";

/** The real worker, which runs `fault` in place of parsing any text that mentions `trouble`. */
function workerThat(fault: string): string {
  const script = join(tempFolder(), "worker.cjs");
  writeFileSync(
    script,
    `const fs = require("node:fs");
     const stringify = JSON.stringify;
     JSON.stringify = (...args) => {
       const json = stringify(...args);
       if (json.includes("qualifiedName") && json.includes('"trouble"')) { ${fault} }
       return json;
     };
     require(${JSON.stringify(assetPath("dist", "parse-worker.js"))});`,
  );
  return script;
}

async function outcomes(settings: Partial<PoolSettings>): Promise<Record<string, string>> {
  const names = ["a", "bb", "ccc", "trouble", "longer_name", "longest_name"];
  const results: Record<string, string> = {};
  const nameIn = (result: ParseResult) =>
    "problem" in result ? result.problem : unpackFacts(result.packedFacts).declarations[1]!.name;
  await new ParserPool({ inProcessCharacters: 0, ...settings }).parseAll(
    names.map((name) => ({ path: `${name}.py`, text: `def ${name}(): pass\n` })),
    ({ path }, result) => {
      assert.equal(results[path], undefined);
      results[path] = nameIn(result);
    },
  );
  for (const name of names) if (name !== "trouble") assert.equal(results[`${name}.py`], name);
  return results;
}

describe("the parser pool", () => {
  it("gives the same results on a worker as in this thread", async () => {
    assert.deepEqual(await outcomes({}), await outcomes({ inProcessCharacters: Infinity, script: "/no/worker.js" }));
  });

  for (const [what, fault, problem] of [
    ["throws", 'throw new RangeError("too deep")', "the parser failed (too deep)"],
    ["crashes", "process.exit(9)", "the parser crashed (it exited with 9)"],
    ["hangs", "for (;;);", "parsing took more than 2 s"],
  ]) {
    it(`loses only the file on which a worker ${what}`, async () => {
      const timeoutMs = what === "hangs" ? 2000 : 30_000;
      assert.equal((await outcomes({ script: workerThat(fault!), timeoutMs }))["trouble.py"], problem);
    });
  }

  it("loses nothing to a worker that crashes once", async () => {
    const fault =
      "if (!fs.existsSync(__filename + '.crashed')) fs.writeFileSync(__filename + '.crashed', ''), process.exit(9)";
    assert.equal((await outcomes({ script: workerThat(fault) }))["trouble.py"], "trouble");
  });

  it("blames no file when a worker cannot start", async () => {
    await assert.rejects(outcomes({ script: join(tempFolder(), "missing.js") }), {
      code: "INDEX_FAILED",
      message: /Install/,
    });
  });
});
