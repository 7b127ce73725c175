/** Scores the functions that a trace says ran against V8's own coverage of a plain run. */
import { mkdtempSync, readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { groupBy } from "../../src/model/collections";
import { scratch, type Subject } from "./suite";

interface Covered {
  file: string;
  name: string;
  line: number;
  hasRun: boolean;
}

export interface FunctionScore {
  both: number;
  onlyV8: string[];
  onlyTraced: string[];
  /** They ran, but the coverage report has no entry for them, as jest's has none for a function without a name. */
  unlisted: number;
}

export function scoreFunctions(subject: Subject): FunctionScore {
  const { graph, runtime } = subject.engine.project;
  const score: FunctionScore = { both: 0, onlyV8: [], onlyTraced: [], unlisted: 0 };
  for (const [file, covered] of groupBy(coverageOf(subject), (each) => each.file)) {
    if (graph.file(file)?.isTest !== false) continue;
    for (const { id, kind, name, startLine, line, endLine } of graph.symbolsIn(file)) {
      if (kind !== "function" && kind !== "method") continue;
      const atName = covered.filter((each) => each.line >= startLine && each.line <= Math.min(line, endLine));
      const named = atName.filter((each) => each.name.split(/[ .]/).at(-1) === name);
      const entries = named.length > 0 ? named : atName.filter((each) => each.name === atName[0]!.name);
      const [inV8, inTrace] = [entries.some(({ hasRun }) => hasRun), runtime.hasRun(id)];
      if (inV8 && inTrace) score.both++;
      else if (inV8) score.onlyV8.push(id);
      else if (inTrace && entries.length > 0) score.onlyTraced.push(id);
      else if (inTrace) score.unlisted++;
    }
  }
  return score;
}

function coverageOf(subject: Subject): Covered[] {
  const { root, graph } = subject.engine.project;
  const folder = mkdtempSync(join(scratch, "coverage-"));
  const read = <Content>(name: string): Content => JSON.parse(readFileSync(join(folder, name), "utf8")) as Content;
  const args = {
    vitest: [
      "--coverage.enabled=true",
      "--coverage.provider=v8",
      "--coverage.reporter=json",
      "--coverage.reportOnFailure",
      `--coverage.reportsDirectory=${folder}`,
    ],
    jest: ["--coverage=true", "--coverageProvider=v8", "--coverageReporters=json", `--coverageDirectory=${folder}`],
  }[subject.suite.runner as string];
  if (args) {
    subject.plain({ args });
    type Functions = {
      fnMap: Record<string, { name: string; decl: { start: { line: number } } }>;
      f: Record<string, number>;
    };
    return Object.entries(read<Record<string, Functions>>("coverage-final.json")).flatMap(([path, { fnMap, f }]) =>
      Object.entries(fnMap).map(([key, { name, decl }]) => ({
        file: relative(root, path),
        name,
        line: decl.start.line,
        hasRun: f[key]! > 0,
      })),
    );
  }
  // These runners compile nothing themselves, so offsets are those of the files.
  subject.plain({ env: { NODE_V8_COVERAGE: folder } });
  type Script = {
    url: string;
    functions: { functionName: string; ranges: { startOffset: number; count: number }[] }[];
  };
  const scripts = readdirSync(folder).flatMap((name) =>
    read<{ result: Script[] }>(name).result.filter(({ url }) => url.startsWith("file:")),
  );
  return [...groupBy(scripts, ({ url }) => relative(root, fileURLToPath(url)))].flatMap(([file, loads]) => {
    if (!graph.file(file)) return [];
    const text = readFileSync(join(root, file), "utf8");
    // The first of each script is the module itself.
    const byOffset = groupBy(
      loads.flatMap(({ functions }) => functions.slice(1)),
      ({ ranges }) => ranges[0]!.startOffset,
    );
    return [...byOffset]
      .sort(([a], [b]) => a - b)
      .map(([offset, runs]) => ({
        file,
        name: runs[0]!.functionName,
        line: text.slice(0, offset).split("\n").length,
        hasRun: runs.some(({ ranges }) => ranges[0]!.count > 0),
      }));
  });
}
