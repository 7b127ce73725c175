/** Spells out stored records for test selection. */
import { TEST_PHASES } from "../../runners/protocol";
import { RUNNERS } from "../../runners/registry";
import type { Suite } from "../../runners/runner";
import type { ActivityTrace, ObservedTest, TestTrace, TracedState } from "../observations";
import type { InRun } from "../traces/current-records";
import { type Activity, type Run, sharedUsedBy, symbolsOfRun, type TestRecord } from "../traces/records";
import { activitiesOf } from "./totals";

export class RunState implements TracedState {
  readonly tracedAt: string;
  readonly suite: Suite;
  readonly family: string;
  readonly libraryReads: readonly string[] | undefined;
  readonly sourceReaders: readonly string[] | undefined;
  readonly #run: Run;

  constructor(run: Run) {
    this.tracedAt = run.endedAt;
    this.suite = run.suite;
    this.family = RUNNERS[run.suite.runner].family;
    this.libraryReads = run.libraryReads;
    this.sourceReaders = run.sourceReaders;
    this.#run = run;
  }

  static runOf(state: TracedState): Run {
    return (state as RunState).#run;
  }
}

export function observedTest({ run, record }: InRun<TestRecord>): ObservedTest {
  const { id, file, outcome, durationMs } = record;
  const symbol = symbolsOfRun(run)[record.symbol]?.id;
  return { id, file, ...(symbol !== undefined && { symbol }), outcome, durationMs };
}

export function activityTrace(state: RunState, activities: readonly Activity[]): ActivityTrace {
  const run = RunState.runOf(state);
  const table = symbolsOfRun(run);
  const symbols = new Set<string>();
  for (const { ran } of activities) for (const place of ran) symbols.add(table[place]!.id);
  const used = [...new Set(activities.flatMap(({ uses }) => uses))].map((place) => run.shared[place]!);
  const lost = (["calls", "lines"] as const).find((kind) => activities.some((activity) => activity.lost === kind));
  return {
    state,
    symbols,
    dataFiles: [...new Set(activities.flatMap(({ files }) => files))].map((place) => run.dataFiles[place]![0]).sort(),
    imported: used.filter(({ kind }) => kind === "import").map(({ name }) => name),
    ...(lost && { lost }),
    ranAnyLine(file, lines) {
      const holdsOne = (place: number): boolean => {
        const block = run.blocks[place]!;
        const { source, index } = table[block[0]]!;
        return (
          source.path === file && block.some((offset, at) => at > 0 && lines.has(source.symbols[index]![2] + offset))
        );
      };
      return activities.some(({ blocks }) => blocks.some(holdsOne));
    },
  };
}

export function testTrace(state: RunState, test: InRun<TestRecord>): TestTrace {
  const { run, record } = test;
  const symbols = symbolsOfRun(run);
  return {
    ...activityTrace(state, activitiesOf(test)),
    test: observedTest(test),
    fixtures: record.fixtures.map(([name, scope, place]) => ({
      name,
      scope,
      ...(place >= 0 && { symbol: symbols[place]!.id }),
    })),
    phasesOf(id) {
      const ranIn = (activity?: Activity): boolean => activity?.ran.some((place) => symbols[place]!.id === id) ?? false;
      const shared = [...sharedUsedBy(run, Object.values(record.phases))].map((place) => run.shared[place]!);
      const ranInShared = (kind: string): boolean => shared.some((one) => one.kind === kind && ranIn(one.activity));
      return [
        ...TEST_PHASES.filter((phase) => ranIn(record.phases[phase])),
        ...(["fixture", "import"] as const).filter(ranInShared),
      ];
    },
  };
}
