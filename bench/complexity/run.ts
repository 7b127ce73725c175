/** Compares the complexity of click's functions with radon's, and lists those that differ. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { main } from "../../scripts/commands.mjs";
import { installEnvironment, pythonOnPath } from "../../scripts/python-tools.mjs";
import type { Project } from "../../src/graph/project";
import { openEngine } from "../../src/engine/engine";
import { pypiSource } from "../support/packages";

interface RadonBlock {
  type: "function" | "method" | "class";
  name: string;
  lineno: number;
  complexity: number;
  closures?: RadonBlock[];
}

function functionsIn(blocks: RadonBlock[]): RadonBlock[] {
  return blocks.flatMap((block) => (block.type === "class" ? [] : [block, ...functionsIn(block.closures ?? [])]));
}

function verdictOn(
  project: Project,
  file: string,
  { name, lineno, complexity }: RadonBlock,
): "equal" | "overload" | "different" {
  const symbol = project.graph.symbolsIn(file).find((each) => each.line === lineno && each.name === name);
  if (symbol?.complexity === complexity) return "equal";
  if (!symbol && /@.*overload/.test(project.readSource(file).split("\n")[lineno - 2] ?? "")) return "overload";
  console.log(`${file}:${lineno} ${name}: ${symbol?.complexity ?? "no symbol"} here, ${complexity} in radon`);
  return "different";
}

void main(async () => {
  const root = pypiSource("click", "8.2.1");
  const python = installEnvironment("radon", pythonOnPath(), ["radon==6.0.1"]);
  const report = execFileSync(python, ["-m", "radon", "cc", "--json", "src", "tests"], { cwd: root, encoding: "utf8" });
  const store = mkdtempSync(join(tmpdir(), "callweave-complexity-"));
  const engine = await openEngine({ root, store });
  try {
    await engine.refresh();
    const counts = { equal: 0, different: 0, overload: 0 };
    for (const [file, blocks] of Object.entries(JSON.parse(report) as Record<string, RadonBlock[]>)) {
      for (const block of functionsIn(blocks)) counts[verdictOn(engine.project, file.replaceAll("\\", "/"), block)]++;
    }
    console.log(
      `${counts.equal} equal, ${counts.different} different, ${counts.overload} overload signatures left out`,
    );
  } finally {
    await engine.close();
    rmSync(store, { recursive: true, force: true });
  }
});
