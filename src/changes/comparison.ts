/** The step that impact, test selection and review share: a change as two graphs, and the symbols that differ. */
import { type StatementReader, statementReaderFor } from "../languages/dynamics";
import { type FlowReader, flowReaderFor } from "../languages/flow";
import { languageOf } from "../languages/registry";
import { CallweaveError } from "../model/errors";
import type { TaskOptions } from "../model/progress";
import type { GraphReader } from "../store/graph-reader";
import type { Project } from "../graph/project";
import { changedSymbols, type SymbolChange } from "./changed-symbols";
import { bearsOnGraph, type ChangeSet, type FileChange } from "./input/change-set";
import { changesSinceRevision } from "./input/since-revision";

export interface ChangeRequest extends TaskOptions {
  /** A unified diff, which the working tree may or may not hold already. */
  diff?: string;
  /** A revision. Without either, the working tree is compared with `HEAD`. */
  base?: string;
}

export interface Comparison extends ChangeSet {
  /** The project on each side of the change. Only `graph` and `readSource` differ from the working tree's. */
  before: Project;
  after: Project;
  symbols: SymbolChange[];
  /** Knows the languages of the changed files and of the traces. */
  readFlow: FlowReader;
  reader: StatementReader;
}

/** Lends `use` the comparison. Its graphs must not be kept beyond the call. */
export async function compareChanges<T>(
  project: Project,
  request: ChangeRequest,
  use: (comparison: Comparison) => T | Promise<T>,
): Promise<T> {
  const changes = await readChanges(project, request);
  const files = changes.files.filter(({ problem }) => !problem);
  const [applied, pending] = [files.filter((file) => file.applied), files.filter((file) => !file.applied)];
  const paths = [...files.map(({ path }) => path), ...project.runtime.tests().map(({ file }) => file)];
  const readFlow = await flowReaderFor([...new Set(paths)].flatMap((path) => languageOf(path)?.id ?? []));
  const reader = await statementReaderFor([...paths, ...project.graph.files().map(({ path }) => path)]);
  return withSide(project, swapsFor(applied, "before"), request, (before) =>
    withSide(project, swapsFor(pending, "after"), request, (after) =>
      use({ ...changes, before, after, readFlow, reader, symbols: changedSymbols(files, before, after) }),
    ),
  );
}

async function readChanges(project: Project, { diff, base, signal }: ChangeRequest): Promise<ChangeSet> {
  if (diff === undefined) return changesSinceRevision(project, base, signal);
  if (base !== undefined) throw new CallweaveError("INVALID_ARGUMENT", "Give either a diff or a base, not both.");
  const { changesInDiff } = await import("./input/from-diff");
  return changesInDiff(project.root, diff, signal);
}

function swapsFor(files: readonly FileChange[], side: "before" | "after"): Map<string, string | undefined> {
  const paths = files.flatMap(({ path, oldPath }) => [path, oldPath ?? path]).filter(bearsOnGraph);
  const swaps = new Map<string, string | undefined>(paths.map((path) => [path, undefined]));
  for (const file of files) {
    if (file[side] !== undefined) swaps.set(side === "before" ? (file.oldPath ?? file.path) : file.path, file[side]);
  }
  return swaps;
}

async function withSide<T>(
  project: Project,
  swaps: ReadonlyMap<string, string | undefined>,
  task: TaskOptions,
  use: (side: Project) => T | Promise<T>,
): Promise<T> {
  if (swaps.size === 0) return use(project);
  const readSource = (file: string): string => swaps.get(file) ?? project.readSource(file);
  const sideWith = (graph: GraphReader): Project =>
    Object.create(project, {
      graph: { value: graph },
      readSource: { value: readSource },
      runtime: { value: project.runtime },
    }) as Project;
  return project.withFiles(swaps, (graph) => use(sideWith(graph)), task);
}
