import assert from "node:assert/strict";
import type { Engine } from "../../src/engine/engine-api";
import { TestRepository } from "../support/git";
import { Workspace } from "../support/workspace";

/** A Python function whose lines no other has. */
export function fn(name: string, result: string | number = 0, topic = name) {
  return `def ${name}(self):\n    ${topic}_start()\n    ${topic}_finish()\n    return ${result}\n\n`;
}

export function cls(name: string, ...methods: string[]) {
  return `class ${name}:\n${methods.join("").replace(/^(?=.)/gm, "    ")}`;
}

export async function ask(engine: Engine, tool: string, args: object = {}) {
  const envelope = await engine.callTool(tool, args);
  assert.ok(envelope.ok, JSON.stringify(envelope));
  return envelope as { data: any[]; meta: any };
}

export async function subjects(engine: Engine, symbol: string) {
  return (await ask(engine, "symbol_history", { symbol })).data.map((change) => change.subject);
}

/** A workspace that is a repository, and an engine on it. */
export async function openRepository() {
  const workspace = new Workspace();
  const repository = new TestRepository(workspace.root);
  return { workspace, repository, engine: await workspace.open() };
}
