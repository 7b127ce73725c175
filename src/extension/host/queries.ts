import { BufferLines } from "./buffer-lines";
import { agentSetups, connectAgent, tool, toolElsewhere } from "./agents";
import { keepHistory } from "./history";
import { lenses, testsFor } from "./lenses";
import { addProblemToBaseline, layerDraft, problems } from "./problems";
import type { QueryContext } from "./protocol";
import { refresh } from "./refresh";
import { status } from "./status";
import { symbolsAt } from "./symbols-at";
import { coverage, coverageOfTest, testFiles, testsReaching } from "./tests";
import { finishTrace, prepareTrace, python } from "./tracing";
import { VIEW_QUERIES } from "./views/view";

/**
 * All that the editor can ask of an engine: `engine.ask("name", [arguments])` is typed from this table.
 * A query only shapes what analysis answers. Its arguments and result must be plain data.
 */
export const QUERIES = {
  refresh,
  keepHistory,
  lineInBuffer: ({ project }: QueryContext, file: string, text: string, line: number) =>
    new BufferLines(project.readSource(file), text).toBuffer(line) ?? line,
  status,
  symbolsAt,
  lenses,
  testsFor,
  ...VIEW_QUERIES,
  problems,
  addToBaseline: addProblemToBaseline,
  layerDraft,
  python,
  prepareTrace,
  finishTrace,
  testFiles,
  testsReaching,
  coverage,
  coverageOfTest,
  tool,
  toolElsewhere,
  agentSetups,
  connectAgent,
};
