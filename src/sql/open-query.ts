import type { TaskOptions } from "../model/progress";
import { buildImage, type QueryResult, runQuery, SQL_LIMITS } from "./run-query";
import { limitedTo } from "./slots";
import { bindStatement, type Parameter } from "./statement";
import { cutWarnings, historyOf, type HistoryView } from "../history/project-history";
import { projectName } from "../graph/overview";
import { gapWarnings } from "../graph/trace-gap";
import type { Project } from "../graph/project";
import type { View } from "./view";
import { VIEWS } from "./views";

const inTurn = limitedTo(SQL_LIMITS.runningAtOnce);

/** What the trace fills in outside `coverage`. */
const TRACED_COLUMNS = /\b(?:has_run|provenance)\b/i;

export interface OpenQueryOptions extends TaskOptions {
  params: Record<string, Parameter> | Parameter[];
  rowLimit: number;
  offset: number;
  timeoutSeconds: number;
}

interface Copy {
  /** What it was made from. It holds until one of these changes. */
  sources: unknown[];
  views: readonly View[];
  image: Uint8Array;
}

const copies = new WeakMap<Project, Copy>();

/** Runs one reading statement on a copy of the views. Only those that it names are filled. */
export async function runOpenQuery(
  project: Project,
  query: string,
  { params, rowLimit, offset, timeoutSeconds, ...task }: OpenQueryOptions,
): Promise<QueryResult & { warnings: string[] }> {
  const statement = bindStatement(query, params, projectName(project));
  const named = VIEWS.filter(({ name }) => new RegExp(`\\b${name}\\b`, "i").test(query));
  const history = named.some(({ needsHistory }) => needsHistory)
    ? await historyOf(project, "symbols", task)
    : undefined;
  const result = await inTurn(async () => {
    const image = await imageWith(project, named, history, task);
    return runQuery(image, { ...statement, rowLimit, offset }, timeoutSeconds, task.signal);
  }, task.signal);
  const warnings = history ? [...history.warnings, ...cutWarnings(history)] : [];
  if (named.some(({ name }) => name === "coverage") && !project.runtime.summary()) {
    warnings.push("Nothing has been traced, so coverage is empty. Run `callweave trace`.");
  }
  if (named.some(({ name }) => name === "coverage") || TRACED_COLUMNS.test(query))
    warnings.push(...gapWarnings(project));
  return { ...result, warnings };
}

async function imageWith(
  project: Project,
  views: readonly View[],
  history: HistoryView | undefined,
  { signal }: TaskOptions,
): Promise<Uint8Array> {
  const sources = [
    project.graph.revision,
    project.runtime,
    JSON.stringify(project.runtime.summary()),
    projectName(project),
  ];
  const kept = copies.get(project);
  const isCurrent = kept?.sources.every((source, index) => source === sources[index]);
  if (kept && isCurrent && views.every((view) => kept.views.includes(view))) return kept.image;
  const filled = [...views, ...(isCurrent && !history ? kept!.views : [])];
  const tables = VIEWS.map((view) => (filled.includes(view) ? view.fill(project, history) : view.empty));
  const image = await buildImage(tables, signal);
  // History moves on in the background, so a copy that holds it is never kept.
  if (!history) copies.set(project, { sources, views: filled, image });
  return image;
}
