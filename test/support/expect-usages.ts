import assert from "node:assert/strict";
import { lookUpSymbol } from "../../src/graph/lookup";
import { usagesOf } from "../../src/graph/usages";
import { Workspace } from "./workspace";

/** A comment `uses: read keyword` gives the kinds of the symbol's usages on its line, in order. No other line may have one. */
export async function expectUsages(symbol: string, files: Record<string, string>): Promise<void> {
  const workspace = new Workspace(files);
  const { project } = await workspace.open();
  assert.deepEqual(
    project.graph.files().flatMap(({ problem }) => problem ?? []),
    [],
  );
  const places = await usagesOf(project, lookUpSymbol(project, symbol));
  await workspace.close();
  const expected = Object.keys(files)
    .sort()
    .flatMap((file) =>
      files[file]!.split("\n").flatMap(
        (text, at) =>
          /uses: (.*)/
            .exec(text)?.[1]!
            .split(" ")
            .map((kind) => `${file}:${at + 1} ${kind}`) ?? [],
      ),
    );
  assert.deepEqual(
    places.map(({ file, line, kind }) => `${file}:${line} ${kind}`),
    expected,
  );
}
