import { getOrCreate } from "../model/collections";
import type { TaskOptions } from "../model/progress";
import type { SourcePlace, SymbolDetails } from "../model/views";
import { shortened } from "../model/wording";
import { historyOf } from "../history/project-history";
import { changesToSymbol, commitSummary } from "../history/symbol-history";
import type { Project } from "../graph/project";
import { handlersOf } from "../graph/route-tests";
import { testsOfSymbol } from "../graph/tested";
import { testsOf } from "../graph/symbol-tests";
import { describeGap, traceGap } from "../graph/trace-gap";
import { symbolOf } from "./subject";

const MOST_LINES = 40;
const LINES_BEFORE_A_CALL = 10;
const LONGEST_LINE = 200;
const MOST_TESTS = 8;
const MOST_COMMITS = 4;

/** The source starts with the symbol, or further down where it would otherwise end before `line`. */
export async function symbolDetails(
  project: Project,
  id: string,
  line?: number,
  task?: TaskOptions,
): Promise<SymbolDetails> {
  const symbol = symbolOf(project, id);
  const start = Math.max(1, symbol.startLine);
  const firstLine = line !== undefined && line >= start + MOST_LINES ? line - LINES_BEFORE_A_CALL : start;
  const lines = project
    .readSource(symbol.file)
    .trimEnd()
    .split("\n")
    .slice(firstLine - 1, symbol.endLine || undefined);
  const indent = firstLine === start ? /^\s*/.exec(lines[0] ?? "")![0] : "";
  const traced = testsOfSymbol(project, symbol);
  const tests = traced.length > 0 ? traced : testsOf(project, symbol).map((test) => ({ id: test.id, symbol: test.id }));
  const gap = traceGap(project);
  // No commit is read as changing a route, so its handler's stand for it.
  const [written = symbol] = symbol.kind === "route" ? handlersOf(project, symbol) : [];
  const { changes, warnings } = changesToSymbol(await historyOf(project, "symbols", task), written);
  return {
    signature: symbol.signature,
    source: {
      firstLine,
      lines: lines
        .slice(0, MOST_LINES)
        .map((text) => shortened(text.startsWith(indent) ? text.slice(indent.length) : text, LONGEST_LINE)),
      linesLeftOut: Math.max(0, lines.length - MOST_LINES),
    },
    tests: {
      total: tests.length,
      wereTraced: traced.length > 0,
      gap: gap && describeGap(gap),
      first: tests.slice(0, MOST_TESTS).map((test) => {
        const definition = project.graph.symbol(test.symbol ?? "");
        return { label: test.id, place: definition && { file: definition.file, line: definition.line } };
      }),
    },
    history: {
      total: changes.length,
      latest: changes.slice(0, MOST_COMMITS).map(({ commit }) => {
        const { subject, author, date } = commitSummary(commit);
        return { subject, author, date: date.slice(0, 10) };
      }),
      notes: warnings,
    },
  };
}

export function linesAt(project: Project, places: SourcePlace[]): string[] {
  const files = new Map<string, string[]>();
  return places.map(({ file, line }) => {
    const lines = getOrCreate(files, file, () => project.readSource(file).split("\n"));
    return shortened(lines[line - 1]?.trim() ?? "", LONGEST_LINE);
  });
}
