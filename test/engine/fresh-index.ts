import assert from "node:assert/strict";
import { differences, graphLines } from "../../bench/support/graph-lines";
import { openEngine } from "../../src/engine/engine";
import type { Engine } from "../../src/engine/engine-api";
import { tempFolder } from "../support/workspace";

export async function freshLines(root: string): Promise<string[]> {
  const engine = await openEngine({ root, store: tempFolder() });
  try {
    await engine.refresh();
    return graphLines(engine.project.graph);
  } finally {
    await engine.close();
  }
}

export async function assertEqualsFreshIndex({ project }: Engine): Promise<void> {
  const different = differences(graphLines(project.graph), await freshLines(project.root));
  assert.ok(different.length === 0, `The graph (+) differs from a fresh index (-):\n${different.join("\n")}`);
}

/** The ids of a symbol's callers, without guesses. */
export function callersOf({ project }: Engine, id: string): string[] {
  return project.graph.edgesTo(id, "calls").flatMap(({ from, evidence }) => (evidence === "guess" ? [] : [from]));
}
