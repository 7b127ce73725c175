import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openEngine } from "../../src/engine/engine";
import type { Engine } from "../../src/engine/engine-api";
import { npmPackage, pypiWheel } from "../support/packages";

/** Each gives the package's folder, and the folder of its code within that. */
const PACKAGES: Record<string, () => [string, string]> = {
  click: () => [pypiWheel("click", "8.2.1"), "click"],
  flask: () => [pypiWheel("flask", "3.1.2"), "flask"],
  marshmallow: () => [pypiWheel("marshmallow", "3.21.3"), "marshmallow"],
  h11: () => [pypiWheel("h11", "0.16.0"), "h11"],
  django: () => [pypiWheel("django", "5.2.9"), "django"],
  rxjs: () => [npmPackage("rxjs", "7.8.2"), "src"],
  "tanstack-query-core": () => [npmPackage("@tanstack/query-core", "5.90.2"), "src"],
  effect: () => [npmPackage("effect", "4.2.1"), "src"],
};

/** Runs `use` on an indexed copy of the packages' code, which it may change. */
export async function withCopyOf<Result>(
  names: string[],
  use: (engine: Engine) => Promise<Result>,
  store?: string,
): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "callweave-search-"));
  const root = join(folder, "project");
  try {
    for (const name of names) {
      if (!PACKAGES[name])
        throw new Error(`There is no package ${name}. Choose from ${Object.keys(PACKAGES).join(", ")}.`);
      const [source, code] = PACKAGES[name]();
      cpSync(join(source, code), join(root, code), { recursive: true });
    }
    const engine = await openEngine({ root, store: store ?? join(folder, "store"), rebuild: true });
    try {
      await engine.refresh();
      return await use(engine);
    } finally {
      await engine.close();
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The data of a tool's answer. A failure is thrown. */
export async function ask<Data>(engine: Engine, tool: string, args: object): Promise<Data> {
  const envelope = await engine.callTool(tool, args, { asIs: true });
  if (!envelope.ok) throw new Error(`${tool} failed: ${envelope.error.message}`);
  return envelope.data as Data;
}
