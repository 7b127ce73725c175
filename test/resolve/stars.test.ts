import assert from "node:assert/strict";
import fc from "fast-check";
import { Resolver } from "../../src/resolve/resolver";
import { libraryFacts, resolveFiles, sourcesOf } from "../support/resolve-files";

const numbers = (count: number) => Array.from({ length: count }, (_, index) => index);

const barrel = (count: number) => ({
  "index.ts": numbers(count)
    .map((each) => `export * from "./m${each}";\n`)
    .join(""),
  ...Object.fromEntries(
    numbers(count).map((each) => {
      const next = `f${(each + 1) % count}`;
      return [`m${each}.ts`, `import { ${next} } from "./index";\nexport function f${each}() { ${next}(); }\n`];
    }),
  ),
});

const chain = (count: number) =>
  Object.fromEntries(
    numbers(count).map((each) => [
      `m${each}.py`,
      `${each > 0 ? `from m${each - 1} import *` : ""}\ndef f${each}():\n    print(f${each >> 1}())\n`,
    ]),
  );

async function resolveAll(files: Record<string, string>) {
  const resolver = new Resolver(await libraryFacts());
  const graph = new Map(resolver.update(await sourcesOf(files)).map((path) => [path, resolver.resolve(path)]));
  return { resolver, graph };
}

describe("Names behind stars", () => {
  for (const [shape, project] of Object.entries({ barrel, chain })) {
    it(`are all found in a ${shape}, with dependencies that grow as its files do`, async () => {
      const sizes = [];
      for (const count of [30, 300]) {
        const { resolver, graph } = await resolveAll(project(count));
        const calls = [...graph.values()].flatMap(({ edges }) => edges.filter(({ kind }) => kind === "calls"));
        assert.equal(calls.length, count);
        sizes.push(resolver.saveState().dependencies.length);
      }
      assert.ok(sizes[1]! < sizes[0]! * 12, `${sizes[0]} grew to ${sizes[1]}`);
    });
  }

  it("equal a rebuild after any edits to stars, circles among them", async () => {
    const [place, name] = [fc.nat(4), fc.constantFrom("a", "b", "_c")];
    const module = fc.record({
      stars: fc.array(fc.oneof({ arbitrary: place.map((each) => `m${each}`), weight: 5 }, fc.constant("outside")), {
        maxLength: 3,
      }),
      names: fc.uniqueArray(name, { maxLength: 2 }),
      listed: fc.option(fc.uniqueArray(name), { freq: 2 }),
    });
    const edit = fc.tuple(place, module).map(([index, { stars, names, listed }]) => ({
      [`m${index}.py`]: [
        ...stars.map((star) => `from ${star} import *`),
        ...(listed ? [`__all__ = ${JSON.stringify(listed)}`] : []),
        ...names.map((each) => `def ${each}(): pass`),
        `import m${(index + 1) % 5} as next\nnext.a(); a(); b(); _c()\n`,
      ].join("\n"),
    }));
    const property = fc.asyncProperty(fc.array(edit, { minLength: 8, maxLength: 12 }), async ([first, ...edits]) => {
      const files = { ...first };
      const { resolver, graph } = await resolveAll(files);
      for (const changed of edits) {
        for (const path of resolver.update(await sourcesOf(changed))) graph.set(path, resolver.resolve(path));
        assert.deepEqual(graph, await resolveFiles(Object.assign(files, changed)));
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 25 });
  });
});
