import { readFileSync, statSync } from "node:fs";
import { basename, isAbsolute, join } from "node:path";
import { counted } from "../../model/wording";
import { collectsByName } from "../../runners/conventions";
import type { TracerRecord } from "../../runners/protocol";
import { RUNNERS } from "../../runners/registry";
import { describeSuite } from "../../runners/runner-names";
import { configurationFiles, hashInputFile, UNKNOWN_HASH } from "../input-files";
import { discardRun, filesOfRun, readStartingState, recordsIn, type RunHandle } from "../launch/run-folder";
import type { Observations } from "../observations";
import type { TracedProject } from "../traced-project";
import type { HashedFile, Run } from "../traces/records";
import { TraceFolder } from "../traces/trace-folder";
import { keepTracedSources } from "../traces/traced-sources";
import { RunBuilder } from "./run-builder";
import { RunSources } from "./run-sources";
import { outcomeOf, type UnrunTests, unrunTests } from "./unrun-tests";

const STREAM_SUFFIX = ".activity";
/** All passed, or there was none. After any other end, such as a failure under `-x`, unrun tests need no word. */
const QUIET_EXIT_CODES = [0, 5];

export interface IngestedRun extends Omit<UnrunTests, "warnings"> {
  /** The tests that finished. */
  tests: number;
  failed: number;
  /** Distinct pairs of caller and callee in this run. */
  edges: number;
  /** What the user should be told. */
  warnings: string[];
}

/**
 * Stores what a prepared run recorded, however it ended, and removes its folder. Refresh the graph before, so that
 * files edited during the run are recognised, and after, so that the trace shows.
 * @param exitCode The runner's, where it is known.
 */
export function ingestRun(
  project: TracedProject & { runtime: Observations },
  handle: RunHandle,
  exitCode?: number,
  endedAt = new Date(),
): IngestedRun {
  const state = readStartingState(handle);
  const { startedAtMs, suite, sources: snapshots } = state;
  const title = describeSuite({ runner: suite.runner });
  try {
    const sources = new RunSources(project, snapshots);
    const builder = new RunBuilder(sources);
    const leaders = new Set(filesOfRun(handle, ".context").map((path) => basename(path, ".context")));
    const rank = (path: string): number => (leaders.has(basename(path, STREAM_SUFFIX)) ? 0 : 1);
    for (const path of filesOfRun(handle, STREAM_SUFFIX).sort((a, b) => rank(a) - rank(b))) {
      builder.addProcess(recordsIn<TracerRecord>(readFileSync(path)));
    }
    if (!builder.session || builder.whyUntraced) {
      const { whyUntraced } = builder;
      const warnings = [
        whyUntraced ? `The tests ran untraced: ${whyUntraced}` : `${title} did not start, so nothing was traced.`,
      ];
      return { tests: 0, failed: 0, edges: 0, dropped: [], ignored: 0, warnings };
    }

    const { platformVersion, runnerVersion, configuration } = builder.session;
    const { tests, shared } = builder.finish();
    const ended = builder.exitCode ?? exitCode;
    const isQuiet = QUIET_EXIT_CODES.includes(ended ?? 0) && !state.listsOnly;
    const outcome =
      builder.selection ?? (suite.runner === "pytest" ? undefined : outcomeOf(state, builder.listings, tests));
    const unrun = unrunTests(title, isQuiet ? outcome : undefined, tests, () => project.runtime.tests());
    if (
      tests.length + builder.listings.size === 0 &&
      (ended ?? 0) > 0 &&
      !collectsByName(RUNNERS[suite.runner].family)
    ) {
      builder.warnings.add(
        `${title} ended before it ran a test. Its output above says why; arguments for it go after --.`,
      );
    }
    const hashed = (path: string): HashedFile => [path, hashAsRead(project.root, path, startedAtMs)];
    const inUse = configuration === null || isAbsolute(configuration) ? [] : [configuration];
    const readers = [...builder.sourceReaders];
    // Only a named function has callers on record.
    const areReadersKnown = readers.length > 0 && readers.every((one) => sources.callables.has(one));
    const run: Run = {
      endedAt: endedAt.toISOString(),
      suite,
      platformVersion,
      runnerVersion,
      isWhole: !state.tests && !state.hasArguments && ended !== undefined && ended <= 1,
      sources: sources.versions(),
      configuration: configurationFiles(project.root, suite, inUse).map(hashed),
      dataFiles: builder.dataFiles.values.map(hashed),
      libraryReads: [...builder.libraryReads].sort(),
      sourceReaders: areReadersKnown ? readers.map((one) => sources.idOf(one)) : undefined,
      symbols: sources.symbols.values,
      calls: builder.calls.values,
      blocks: builder.blocks.values,
      tests,
      shared,
      listings: [...builder.listings.values()],
    };
    if (tests.length + run.listings.length > 0) {
      new TraceFolder(project).add([run]);
      keepTracedSources(project, run);
    }
    return {
      tests: tests.length,
      failed: tests.filter(({ outcome }) => outcome === "failed").length,
      edges: new Set(run.calls.map(([from, to]) => `${from} ${to}`)).size,
      ...unrun,
      warnings: [...builder.warnings, ...warningsAbout(run, sources.unknownFiles()), ...unrun.warnings],
    };
  } finally {
    discardRun(handle);
  }
}

/** What the tests read of a file that changed meanwhile is unknown, so it gets a hash that nothing matches. */
function hashAsRead(root: string, path: string, startedAtMs: number): string {
  const hash = hashInputFile(root, path);
  // Tests and tools make and remove scratch files in a folder all the time.
  if (hash === "" || path.endsWith("/")) return hash;
  const modifiedMs = Math.floor(statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0);
  return modifiedMs > startedAtMs && modifiedMs <= Date.now() ? UNKNOWN_HASH : hash;
}

function warningsAbout(run: Run, unknownFiles: string[]): string[] {
  const warnings: string[] = [];
  const lost = (kind: string): number =>
    run.tests.filter(({ phases }) => Object.values(phases).some((activity) => activity.lost === kind)).length;
  if (lost("lines") > 0) {
    warnings.push(
      `Calls were recorded, but not the lines of ${counted(lost("lines"), "test")}: on Python ${run.platformVersion} a debugger or coverage tool held the line hook. Python 3.12 or newer records both.`,
    );
  }
  if (lost("calls") > 0) {
    warnings.push(
      `Tracing was interrupted during ${counted(lost("calls"), "test")}, which may have run more than is recorded.`,
    );
  }
  if (unknownFiles.length > 0) {
    warnings.push(`Edited during the run, so their calls are stale already: ${unknownFiles.join(", ")}.`);
  }
  return warnings;
}
