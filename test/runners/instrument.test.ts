import assert from "node:assert/strict";
import { runInNewContext } from "node:vm";
import { withBlankProbes, withoutProbes } from "../../src/runners/scripts/instrument/marks";
import { instrument } from "../../src/runners/scripts/instrument/trace-instrument.entry";

/** Each gives a value in `result`, by a construct that a careless probe would break. */
const PROGRAMS = [
  "function f(a) { var g = 1; function g() {} return typeof g } result = f()",
  "function f(a) { return typeof a; function a() {} } result = f(1)",
  "function f() { 'use strict'; function g() { return 1 } function g() { return 2 } return g() + typeof this } result = f()",
  "result = []; outer: for (let i = 0; i < 3; i++) for (;;) if (i) continue outer; else { result.push(i); break }",
  "let i = 0; do i++; while (i < 3) result = i",
  "if (0) if (1) result = 1; else result = 2; else result = 3",
  "const f = () => ({ a: 1 }), g = (x) => (y) => (x, y)\nresult = [f().a, g(1)(2), f.name]",
  "function* g() { const a = yield\n yield* [a, 2]; try { yield } finally { result.push(0) } } const i = g(); result = []; for (const x of [0, 1, 2, 3]) result.push(i.next(x).value); i.return()",
  "result = (async () => { let s = 8 /await 2; for await (const x of [1, 2]) s += x; try { await Promise.reject(1) } catch { s++ } return s })()",
  "switch (2) { case 1: case 2: result = 1\n default: result++ }",
  "class A { static x = [1].map(\n(n) => n)\n y = String(\n1); constructor(z = Number(\n2)) { this.z = z } static { A.w = 1 } } class B extends A { constructor() { super() } } result = [new B, A.x, A.w]",
  "result = [3, 1]\n.sort()\n.concat(...[2],)\n?.join()",
  "function f() { const a = 1; return (\neval('a')) } result = f()",
  "#!/usr/bin/env node\nresult = 1 // the end",
];

function tracerThatDoesNothing() {
  const probes: object = new Proxy(
    {},
    {
      get: (_, name: string) => (/^(load|begin)$/.test(name) ? () => probes : (...args: unknown[]) => args.at(-1)),
    },
  );
  return { file: () => probes };
}

describe("adding probes to a script", () => {
  for (const code of PROGRAMS) {
    it(`keeps the meaning, the lines and the text of ${JSON.stringify(code.slice(0, 50))}`, async () => {
      const resultOf = async (text: string) => {
        const global: any = { __callweave: tracerThatDoesNothing() };
        runInNewContext(text, global);
        return JSON.stringify(await global.result);
      };
      const probed = instrument({ code, path: "a.js", needsMap: false }).code;
      assert.notEqual(await resultOf(code), undefined);
      assert.equal(await resultOf(probed), await resultOf(code));
      assert.equal(await resultOf(withBlankProbes(probed)), await resultOf(code));
      assert.equal(withoutProbes(probed).trimEnd(), code);
    });
  }
});
