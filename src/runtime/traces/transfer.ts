/** Carries traces between checkouts. They hold no absolute path, so the two may be anywhere. */
import { readFileSync } from "node:fs";
import { CallweaveError, messageOf } from "../../model/errors";
import { writeAtomically } from "../../platform/atomic-write";
import { explainFileError, isMissing } from "../../platform/file-errors";
import type { GraphReader } from "../../store/graph-reader";
import { compactRuns } from "./compact";
import { currentRecords } from "./current-records";
import { decodeWithTexts, encodeTrace, NewerTraceError } from "./trace-file";
import { TraceFolder, type TraceLocation } from "./trace-folder";
import { addTracedSources, tracedSourcesOf } from "./traced-sources";

/** Writes all that is known of the root's tests to one file, and returns how many tests that is. */
export function exportTraces(location: TraceLocation, path: string, withSources = true): number {
  const runs = compactRuns([...new TraceFolder(location).read().values()].flat());
  try {
    writeAtomically(path, encodeTrace(runs, withSources ? tracedSourcesOf(location.dataFolder, runs) : undefined));
  } catch (error) {
    throw new CallweaveError(
      "ENVIRONMENT",
      `Cannot write ${path}: ${explainFileError(error)}. The trace is in the store.`,
    );
  }
  return currentRecords(runs).tests.size;
}

/** Adds the files, all or none, and returns how many tests they hold. Of two records of a test the newer stands. */
export function importTraces(project: TraceLocation & { graph: GraphReader }, paths: readonly string[]): number {
  const files = paths.map((path) => ({ path, ...readTrace(path) }));
  const runs = files.flatMap(({ path, runs: found }) => {
    const sources = found.flatMap((run) => run.sources);
    if (sources.length > 0 && !sources.some((source) => project.graph.file(source.path))) {
      throw new CallweaveError(
        "INVALID_TRACE",
        `${path} is a trace of another project: none of its files, such as ${sources[0]!.path}, is in ${project.root}. Check --root.`,
      );
    }
    return found;
  });
  // A run dated in the future, by a wrong clock, would outrank every trace made here until then.
  const now = new Date().toISOString();
  new TraceFolder(project).add(runs.map((run) => (run.endedAt > now ? { ...run, endedAt: now } : run)));
  for (const { texts } of files) addTracedSources(project.dataFolder, texts);
  return currentRecords(runs).tests.size;
}

function readTrace(path: string): ReturnType<typeof decodeWithTexts> {
  let bytes: Buffer;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const code = isMissing(error) ? "SOURCE_NOT_FOUND" : "INVALID_TRACE";
    throw new CallweaveError(code, `Cannot read ${path}: ${explainFileError(error)}.`);
  }
  try {
    return decodeWithTexts(bytes);
  } catch (error) {
    const advice =
      error instanceof NewerTraceError ? "Update Callweave." : "Make one with `callweave trace --out FILE`.";
    throw new CallweaveError("INVALID_TRACE", `${path} cannot be read as a trace: ${messageOf(error)}. ${advice}`);
  }
}
