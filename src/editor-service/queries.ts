import { BufferLines } from "./buffer-lines";
import { agentSetups, connectAgent, tool, toolElsewhere } from "./agents";
import { REVIEW_QUERIES } from "./review";
import { affectedTests, branches, checkRevision } from "./changes";
import { hierarchyCalls, hierarchyRoots, hierarchyTypes } from "./hierarchies";
import { keepHistory } from "./history";
import { hover } from "./hover";
import { lenses, testsFor, unsureFor } from "./lenses";
import { placeInCells } from "./notebook-cells";
import { addProblemToBaseline, layerDraft, problems } from "./problems";
import type { QueryContext } from "./protocol";
import { refresh } from "./refresh";
import { embed, embeddings, search } from "./search";
import { callRows, callsListing } from "./side-bar/calls";
import { changesListing } from "./side-bar/changes";
import { checksListing } from "./side-bar/checks";
import { entryPointsListing } from "./side-bar/entry-points";
import { hotspotsListing } from "./side-bar/hotspots";
import { status } from "./status";
import { stringTargets, templateTargets } from "./string-targets";
import { symbolsAt } from "./symbols-at";
import { coverage, coverageOfTest, testFiles, testsReaching } from "./tests";
import { finishCutOffTrace, finishTrace, planTrace, prepareTrace, python } from "./tracing";
import { memberAt, usages } from "./usages";
import { dashboard } from "./views/dashboard";
import { VIEW_QUERIES } from "./views/view";

/**
 * All that the editor can ask of an engine: `engine.ask("name", [arguments])` is typed from this table.
 * A query only shapes what analysis answers. Its arguments and result must be plain data.
 */
export const QUERIES = {
  refresh,
  keepHistory,
  lineInBuffer: ({ project }: QueryContext, file: string, text: string, line: number) =>
    (project.graph.file(file) && new BufferLines(project.readSource(file), text).toBuffer(line)) ?? line,
  status,
  isTraced: ({ project }: QueryContext) => project.runtime.summary() !== undefined,
  symbolsAt,
  memberAt,
  usages,
  lenses,
  testsFor,
  unsureFor,
  hover,
  stringTargets,
  templateTargets,
  placeInCells,
  hierarchyRoots,
  hierarchyCalls,
  hierarchyTypes,
  callsListing,
  callRows,
  changesListing,
  checksListing,
  entryPointsListing,
  hotspotsListing,
  affectedTests,
  branches,
  checkRevision,
  search,
  embeddings,
  embed,
  ...VIEW_QUERIES,
  ...REVIEW_QUERIES,
  dashboard,
  problems,
  addToBaseline: addProblemToBaseline,
  layerDraft,
  python,
  planTrace,
  prepareTrace,
  finishTrace,
  finishCutOffTrace,
  testFiles,
  testsReaching,
  coverage,
  coverageOfTest,
  tool,
  toolElsewhere,
  agentSetups,
  connectAgent,
};
