import { z } from "zod";
import { graphPath, lookUpFile, lookUpSymbol } from "../../graph/lookup";
import { testCountOf } from "../../graph/tested";
import { gapWarnings } from "../../graph/trace-gap";
import type { Project } from "../../graph/project";
import { readableText } from "../../languages/cells";
import { CallweaveError } from "../../model/errors";
import { counted } from "../../model/wording";
import { otherTextOf } from "../../search/text/other-texts";
import { fileArgument, symbolArgument } from "../arguments";
import { pageOf, pagingArguments } from "../paging";
import { symbolSummary } from "../present";
import { leadingItems, MAX_ANSWER_CHARACTERS } from "../size-limit";
import { defineTool } from "../tool";

const DEFAULT_WINDOW_LINES = 10;
/** The source is cut at a line's end, and leaves room for the rest of the answer. */
const MAX_SOURCE_CHARACTERS = MAX_ANSWER_CHARACTERS - 10_000;

export const getSource = defineTool({
  name: "get_source",
  description:
    "The source of a symbol with its test coverage, of a window around a line of a file, or of a whole file. " +
    "before and after add lines; limit and offset count lines.",
  input: z.object({
    symbol: symbolArgument.optional(),
    file: fileArgument.optional(),
    line: z.int().min(1).optional(),
    before: z.int().min(0).optional(),
    after: z.int().min(0).optional(),
    ...pagingArguments(1000),
  }),
  run(args, { project }) {
    if ((args.symbol === undefined) === (args.file === undefined)) {
      throw new CallweaveError("INVALID_ARGUMENT", "Pass either symbol or file.");
    }
    const symbol = args.symbol === undefined ? undefined : lookUpSymbol(project, args.symbol);
    const spelled = symbol?.file ?? graphPath(project, args.file!);
    const other = project.graph.file(spelled) ? undefined : otherTextOf(project, spelled);
    const file = symbol || other !== undefined ? spelled : lookUpFile(project, args.file!).path;
    const text = other ?? readableText(file, project.readSource(file));
    const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
    if (args.line !== undefined && args.line > lines.length) {
      throw new CallweaveError(
        "INVALID_ARGUMENT",
        `${file} has no line ${args.line}: it has ${counted(lines.length, "line")}.`,
      );
    }

    const whole = symbol && symbol.kind !== "module" ? [symbol.startLine, symbol.endLine] : [1, lines.length];
    const [from, to] = args.line === undefined ? whole : [args.line, args.line];
    const margin = args.line === undefined ? 0 : DEFAULT_WINDOW_LINES;
    const first = Math.max(1, from! - (args.before ?? margin));
    const page = pageOf(lines.slice(first - 1, to! + (args.after ?? margin)), args);
    const shown = leadingItems(page.data, MAX_SOURCE_CHARACTERS);
    const startLine = first + args.offset;
    const endLine = startLine + shown.length - 1;
    const isStale = symbol !== undefined && project.runtime.isStale(symbol.id);
    const [tests, coverage] = [
      symbol && testCountOf(project, symbol),
      coverageBetween(project, file, startLine, endLine),
    ];
    return {
      ...page,
      warnings: [
        ...(isStale ? ["It was edited after the trace, so its tests are stale and its lines have no coverage."] : []),
        ...((tests ?? coverage) ? gapWarnings(project) : []),
      ],
      count: shown.length,
      truncated: page.truncated || shown.length < page.data.length,
      data: {
        file,
        symbol: symbol && symbolSummary(symbol),
        start_line: startLine,
        end_line: endLine,
        file_lines: lines.length,
        source: shown.join("\n"),
        tests: tests?.count,
        count_is_lower_bound: tests?.unknown && true,
        coverage,
      },
    };
  },
});

/** Null where no trace has lines of the file. */
function coverageBetween(
  { runtime }: Project,
  file: string,
  first: number,
  last: number,
): { executable: number; covered: number; uncovered_lines: number[] } | null {
  const coverage = runtime.coverageOf(file);
  if (!coverage) return null;
  const covered = new Set(coverage.covered);
  const executable = coverage.executable.filter((line) => first <= line && line <= last);
  const uncovered = executable.filter((line) => !covered.has(line));
  return { executable: executable.length, covered: executable.length - uncovered.length, uncovered_lines: uncovered };
}
