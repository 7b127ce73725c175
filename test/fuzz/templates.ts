import assert from "node:assert/strict";
import { extractorFor } from "../../src/languages/extract-facts";
import { type Target, type Targets, textsOf } from "./target";
import { COMMON, PIECES } from "./template-pieces";

export const templates: Targets = async () => {
  const targets: Record<string, Target> = {};
  for (const [path, own] of Object.entries(PIECES)) {
    const extract = await extractorFor(path);
    const read = (text: string) => assert.equal(extract(text).declarations[0]!.kind, "module");
    targets[path] = { inputs: textsOf([...COMMON, ...own, ...own], 20_000), read };
  }
  return targets;
};
