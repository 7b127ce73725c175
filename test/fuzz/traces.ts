import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { assetPath } from "../../src/platform/assets";
import { recordsIn } from "../../src/runtime/launch/run-folder";
import { TraceIndex } from "../../src/runtime/trace-index";
import { compactRuns } from "../../src/runtime/traces/compact";
import { decodeTrace, encodeTrace } from "../../src/runtime/traces/trace-file";
import { SHOP } from "../runtime/support";
import { tempFolder, Workspace } from "../support/workspace";
import type { Targets } from "./target";

const ODD_VALUES = [null, true, -1, 0, 1, 2, 0.5, 1e7, 1e300, "", "a", "../a", "__proto__", [], [[]], [0], {}];

/** The way to each value of a document. */
function placesIn(value: unknown, path: string[] = []): string[][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => [[...path, key], ...placesIn(inner, [...path, key])]);
}

function withValues(json: string, changes: { path: string[]; value?: unknown }[]): string {
  const document = JSON.parse(json);
  for (const { path, value } of changes) {
    const parent = path.slice(0, -1).reduce((inner, key) => inner?.[key], document);
    if (typeof parent === "object" && parent !== null) parent[path.at(-1)!] = value;
  }
  return JSON.stringify(document);
}

export const traces: Targets = async () => {
  const runs = decodeTrace(readFileSync(assetPath("test", "runtime", "fixtures", "version-1.trace")));
  const json = String(gunzipSync(encodeTrace(runs)));
  const change = fc.record(
    { path: fc.constantFrom(...placesIn(JSON.parse(json))), value: fc.constantFrom<unknown>(...ODD_VALUES) },
    { requiredKeys: ["path"] },
  );
  const { root, graph, readSource } = (await new Workspace(SHOP).open()).project;
  const dataFolder = tempFolder();
  mkdirSync(join(dataFolder, "traces"));

  return {
    /** It is set aside with a notice, or else every question on it has an answer. */
    "a trace with wrong values": {
      inputs: fc.array(change, { minLength: 1, maxLength: 2 }).map((changes) => JSON.stringify(changes)),
      read(changes) {
        const text = withValues(json, JSON.parse(changes));
        writeFileSync(join(dataFolder, "traces", "a.trace"), gzipSync(text));
        const notices: string[] = [];
        const index = new TraceIndex({ root, graph, readSource, dataFolder, notify: (what) => notices.push(what) });
        const tests = index.tests();
        if (notices.length > 0) return assert.deepEqual(tests, []);
        for (const { id } of tests) {
          const trace = index.traceOf(id)!;
          void [trace.symbols, trace.dataFiles, trace.imported, trace.fixtures, index.requestsOf(id)];
          void [index.changesSince(trace.state), index.sourceAt(trace.state, "shop.py")?.readText()];
        }
        void [index.summary(), index.untracedTests(), index.startupTraces().map(({ symbols }) => symbols)];
        void [index.coverageOf("shop.py"), index.coverageOf("shop.py", tests[0]?.id), index.testsFor("shop.py::price")];
        decodeTrace(encodeTrace(compactRuns(decodeTrace(gzipSync(text)))));
      },
    },
    "a tracer's records, cut anywhere": {
      inputs: fc.nat(json.length).map((length) => `[1]\n[${json}]\n[2]\n`.slice(0, length + 4)),
      read: (text) => assert.equal([...recordsIn(Buffer.from(text))][0], 1),
    },
  };
};
