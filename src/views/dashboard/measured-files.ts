import { groupBy } from "../../model/collections";
import type { GraphSymbol } from "../../model/graph";
import type { FileCoverage } from "../../runtime/observations";
import { byComplexity } from "../../architecture/complexity";
import type { Project } from "../../graph/project";
import type { MeasuredFile, MeasuredFunction, Measures } from "./dashboard-model";

/** Every indexed file and its functions, with all that the treemap can be sized and coloured by. */
export function measuredFiles(
  project: Project,
  commitsOf: (file: string, name?: string) => number | undefined,
): MeasuredFile[] {
  const { graph, runtime } = project;
  const functionsByFile = groupBy(byComplexity(graph.allSymbols()), ({ file }) => file);
  return graph
    .files()
    .filter(({ status }) => status !== "skipped")
    .map(({ path, language, isTest, lines }): MeasuredFile => {
      const coverage = runtime.coverageOf(path);
      const functions = (functionsByFile.get(path) ?? []).map((symbol): MeasuredFunction => ({
        name: symbol.qualifiedName,
        line: symbol.line,
        column: symbol.column,
        lines: symbol.endLine - symbol.startLine + 1,
        complexity: symbol.complexity,
        coverage: coverage && coverageOfBody(project, symbol, coverage),
        commits: commitsOf(path, symbol.qualifiedName),
      }));
      return {
        ...{ path, language, isTest, lines, functions },
        complexity: functions[0]?.complexity,
        coverage: coverage && share(coverage.covered.length, coverage.executable.length),
        commits: commitsOf(path),
      };
    });
}

/** A definition's own lines run on import, which says nothing about the function. */
function coverageOfBody({ runtime }: Project, symbol: GraphSymbol, file: FileCoverage): Measures["coverage"] {
  const first = Math.min(symbol.line + 1, symbol.endLine);
  const count = (lines: number[]): number => lines.filter((line) => line >= first && line <= symbol.endLine).length;
  return share(runtime.hasRun(symbol.id) ? count(file.covered) : 0, count(file.executable));
}

function share(covered: number, executable: number): Measures["coverage"] {
  return executable > 0 ? { covered, executable } : undefined;
}
