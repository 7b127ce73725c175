/** One judge for every tool, which reads only the text of an answer. */
import type { Project } from "../../src/graph/project";
import type { GraphSymbol } from "../../src/model/graph";

/** A shorter line could be any function's. */
const SHORTEST_TELLING_LINE = 20;

/** Whether the answer has the function's file, and either its name or a line that only it has in that file. */
export function holds(project: Project, answer: string, { file, name, startLine, endLine }: GraphSymbol): boolean {
  if (!answer.includes(file)) return false;
  if (answer.split(/[^\w$]+/).includes(name)) return true;
  const lines = project
    .readSource(file)
    .split("\n")
    .map((line) => line.trim());
  const elsewhere = new Set(lines.toSpliced(startLine - 1, endLine - startLine + 1));
  return lines
    .slice(startLine - 1, endLine)
    .some((line) => line.length >= SHORTEST_TELLING_LINE && !elsewhere.has(line) && answer.includes(line));
}

export function shareOf(project: Project, answer: string, truth: readonly GraphSymbol[]): number {
  return truth.filter((symbol) => holds(project, answer, symbol)).length / truth.length;
}

/** A caller also counts where a line that `rg -n` printed lies in it, as the agent can then open it. */
export function shareOfCallers(project: Project, answer: string, truth: readonly GraphSymbol[]): number {
  const places = [...answer.matchAll(/^([^:\n]+):(\d+):/gm)];
  const isPointedAt = ({ file, startLine, endLine }: GraphSymbol): boolean =>
    places.some(([, path, line]) => path === file && startLine <= Number(line) && Number(line) <= endLine);
  return truth.filter((symbol) => isPointedAt(symbol) || holds(project, answer, symbol)).length / truth.length;
}
