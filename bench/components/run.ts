/**
 * Scores the calls in a project's `.vue` files against Vue's own tooling: calls of functions, handlers that are named, and
 * tags of components. Usage: npm run bench:components -- FOLDER [TSCONFIG] [--misses]
 */
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openEngine } from "../../src/engine/engine";
import { groupBy } from "../../src/model/collections";
import { fileOfSymbol } from "../../src/model/symbol-ids";
import { isComponent } from "../../src/model/symbols";
import { trueCalls } from "./vue-truth";

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { misses: { type: "boolean" } } });
  const [folder, config = "tsconfig.json"] = positionals;
  if (!folder) throw new Error("Give the folder of a Vue project, and then its tsconfig if that has another name.");
  const [root, store] = [realpathSync(folder), mkdtempSync(join(tmpdir(), "callweave-bench-"))];
  const engine = await openEngine({ root, store });
  await engine.refresh();
  const { graph } = engine.project;
  const files = graph.files().flatMap(({ path, language }) => (language === "vue" ? path : []));
  const edges = groupBy(
    graph.allEdges("calls").filter(({ evidence, channel }) => evidence !== "guess" && !channel),
    ({ from, line, column }) => `${fileOfSymbol(from)}:${line}:${column}`,
  );
  const count = { truths: 0, found: 0, claims: 0, right: 0, tags: 0 };
  for (const { file, line, column, target, aliases } of trueCalls(root, config, files)) {
    const site = `${file}:${line}:${column}`;
    const claims = (edges.get(site) ?? []).map(({ to }) => graph.symbol(to)!);
    const right = claims.filter((claim) =>
      [target, ...aliases].includes(isComponent(claim) ? claim.file : `${claim.file}:${claim.line}`),
    );
    count.truths += Number(target !== undefined);
    count.tags += Number(target?.endsWith(".vue") ?? 0);
    count.found += Number(target !== undefined && right.length > 0);
    count.claims += claims.length;
    count.right += right.length;
    if (values.misses && target !== undefined && right.length === 0) console.log(`missed ${site} -> ${target}`);
    for (const { id } of values.misses ? claims.filter((each) => !right.includes(each)) : [])
      console.log(`wrong  ${site} -> ${id}, not ${target ?? "a library"}`);
  }
  const share = (part: number, whole: number): string => `${((100 * part) / whole).toFixed(1)}% (${part} of ${whole})`;
  console.log(`${files.length} files, ${count.tags} of the calls are tags`);
  console.log(`found ${share(count.found, count.truths)}, precision ${share(count.right, count.claims)}`);
  await engine.close();
  rmSync(store, { recursive: true });
}

void main();
