import assert from "node:assert/strict";
import fc, { type Arbitrary } from "fast-check";
import { graphLines } from "../../bench/support/graph-lines";
import { Workspace } from "../support/workspace";
import { assertEqualsFreshIndex } from "./fresh-index";
import { FAMILIES, type Family } from "./random-projects";

/** For a longer search: `PROPERTY_SEED=7 PROPERTY_RUNS=1000 npx mocha FILE`. */
const SEED = Number(process.env.PROPERTY_SEED ?? 1);
const RUNS = Number(process.env.PROPERTY_RUNS ?? 40);

/** Each file's statements. */
type Tree = Record<string, string[]>;
type Edit =
  | { do: "write"; path: string; statements: string[] }
  | { do: "splice"; file: number; at: number; remove: number; statements: string[] }
  | { do: "delete"; file: number }
  | { do: "rename"; file: number; path: string }
  /** Back to an earlier state of the whole tree: a revert, or a switch of branch. */
  | { do: "checkout"; step: number };
type Refresh = "whole" | "paths" | "after a restart" | "not yet" | "after an overlay";

function edits({ paths, statement, settings }: Family): Arbitrary<Edit> {
  const [path, file] = [fc.constantFrom(...paths), fc.nat(11)];
  const statements = (maxLength: number) => fc.array(statement, { maxLength });
  const settingEdits = Object.entries(settings).flatMap(([name, texts]) =>
    texts.map((text): Edit => ({ do: "write", path: name, statements: [text] })),
  );
  return fc.oneof(
    {
      weight: 8,
      arbitrary: fc.record({
        do: fc.constant("splice"),
        file,
        at: fc.nat(9),
        remove: fc.nat(1),
        statements: statements(2),
      }),
    },
    { weight: 2, arbitrary: fc.record({ do: fc.constant("write"), path, statements: statements(8) }) },
    { weight: 2, arbitrary: fc.constantFrom(...settingEdits) },
    { weight: 1, arbitrary: fc.record({ do: fc.constant("delete"), file }) },
    { weight: 1, arbitrary: fc.record({ do: fc.constant("rename"), file, path }) },
    { weight: 2, arbitrary: fc.record({ do: fc.constant("checkout"), step: fc.nat(9) }) },
  );
}

function applied(edit: Edit, history: Tree[]): Tree {
  if (edit.do === "checkout") return history[edit.step % history.length]!;
  const tree = history.at(-1)!;
  if (edit.do === "write") return { ...tree, [edit.path]: edit.statements };
  const paths = Object.keys(tree);
  if (paths.length === 0) return tree;
  const path = paths[edit.file % paths.length]!;
  const { [path]: old = [], ...others } = tree;
  if (edit.do === "delete") return others;
  if (edit.do === "rename") return { ...others, [edit.path]: old };
  return { ...tree, [path]: old.toSpliced(edit.at % (old.length + 1), edit.remove, ...edit.statements) };
}

/** The new text of each file that differs, or none for one that is gone. */
function differing({ textOf, paths }: Family, before: Tree, after: Tree): Map<string, string | undefined> {
  const touched = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  const written = (path: string) =>
    textOf && paths.includes(path) ? textOf(path, after[path]!) : after[path]!.join("\n");
  return new Map(touched.map((path) => [path, after[path] && `${written(path)}\n`]));
}

function checkOut(workspace: Workspace, files: Map<string, string | undefined>): void {
  for (const [path, text] of files) {
    if (text === undefined) workspace.remove(path);
    else workspace.write({ [path]: text });
  }
}

async function replay(family: Family, start: Tree, steps: [Edit, Refresh][]): Promise<void> {
  const workspace = new Workspace();
  const history = [start];
  checkOut(workspace, differing(family, {}, start));
  try {
    let engine = await workspace.open();
    const touched: string[] = [];
    for (const [edit, refresh] of steps) {
      history.push(applied(edit, history));
      const files = differing(family, history.at(-2)!, history.at(-1)!);
      const isOverlaid = refresh === "after an overlay";
      const overlay = isOverlaid ? await engine.project.withFiles(files, graphLines) : undefined;
      // Ignore files and settings are not laid over the graph, nor edits that it has not seen yet.
      const isComparable =
        touched.length === 0 &&
        !Object.keys({ ...history.at(-2), ...history.at(-1) }).some((path) => path in family.settings);
      checkOut(workspace, files);
      touched.push(...files.keys());
      if (refresh === "not yet") continue;
      if (refresh === "after a restart") {
        await workspace.close();
        engine = await workspace.open({ refresh: false });
      }
      const paths = touched.splice(0);
      await engine.refresh(refresh === "paths" ? { paths } : {});
      // A notice would mean that the update failed and a rebuild hid it.
      if (workspace.notices.length > 0) throw new Error(workspace.notices.join("\n"));
      await assertEqualsFreshIndex(engine);
      if (overlay && isComparable) assert.deepEqual(overlay, graphLines(engine.project.graph));
    }
  } finally {
    await workspace.close();
  }
}

describe("an update equals a rebuild", () => {
  for (const [name, family] of Object.entries(FAMILIES)) {
    it(`after random changes to ${name}`, async function () {
      this.timeout(RUNS * 10_000);
      const file = fc.array(family.statement, { maxLength: 12, size: "max" });
      const tree = fc.dictionary(fc.constantFrom(...family.paths), file, { minKeys: 2, maxKeys: 7, size: "max" });
      const refresh = fc.constantFrom<Refresh>("whole", "paths", "after a restart", "not yet", "after an overlay");
      const steps = fc.array(fc.tuple(edits(family), refresh), { minLength: 1, maxLength: 12, size: "max" });
      await fc.assert(
        fc.asyncProperty(tree, steps, (start, edited) => replay(family, start, edited)),
        { seed: SEED, numRuns: RUNS, includeErrorInReport: true },
      );
    });
  }
});
