import { appendTo, getOrCreate } from "../../model/collections";
import { type InRun, keyOfShared } from "../traces/current-records";
import {
  type Activity,
  type Run,
  type SharedRecord,
  sharedUsedBy,
  symbolsOfRun,
  type TestRecord,
  type TracedSymbol,
} from "../traces/records";

/** One call of one run, summed over the records that still stand. */
export interface TracedCall {
  from: TracedSymbol;
  to: TracedSymbol;
  anchor: TracedSymbol;
  offset: number;
  indirect: boolean;
  count: number;
}

/** Every activity of a test: its own, and the shared ones that it used. */
export function activitiesOf({ run, record }: InRun<TestRecord>): Activity[] {
  const own = Object.values(record.phases);
  return [...own, ...[...sharedUsedBy(run, own)].map((place) => run.shared[place]!.activity)];
}

export function tracedCall(run: Run, place: number, count: number): TracedCall {
  const symbols = symbolsOfRun(run);
  const [from, to, anchor, offset, indirect] = run.calls[place]!;
  return { from: symbols[from]!, to: symbols[to]!, anchor: symbols[anchor]!, offset, indirect: !!indirect, count };
}

/** Sums over the tests that exist. This is the costly step, and only a test that comes or goes repeats it. */
export class Totals {
  readonly callsFrom = new Map<string, TracedCall[]>();
  readonly callsTo = new Map<string, TracedCall[]>();
  /** The versions of each symbol that ran. */
  readonly ran = new Map<string, TracedSymbol[]>();
  /** What stands of each run, newest first. */
  readonly activities = new Map<Run, Set<Activity>>();
  private testsBySymbol: Map<string, InRun<TestRecord>[]> | undefined;

  constructor(
    runs: readonly Run[],
    readonly tests: readonly InRun<TestRecord>[],
    startup: readonly InRun<SharedRecord>[],
  ) {
    for (const run of runs) this.activities.set(run, new Set());
    for (const { run, record } of startup) this.activities.get(run)!.add(record.activity);
    for (const test of tests) for (const activity of activitiesOf(test)) this.activities.get(test.run)!.add(activity);
    const countedPairs = new Map<string, Map<string, Run>>();
    for (const [run, activities] of this.activities) this.addRun(run, activities, countedPairs);
  }

  testsFor(id: string): InRun<TestRecord>[] {
    if (!this.testsBySymbol) {
      this.testsBySymbol = new Map();
      for (const test of this.tests) {
        const symbols = symbolsOfRun(test.run);
        for (const { ran } of activitiesOf(test)) {
          for (const place of ran) {
            const found = getOrCreate(this.testsBySymbol, symbols[place]!.id, () => []);
            if (found.at(-1) !== test) found.push(test);
          }
        }
      }
    }
    return this.testsBySymbol.get(id) ?? [];
  }

  /** @param countedPairs Tests of two runs each hold a record of a fixture that they share. Its calls count once. */
  private addRun(run: Run, activities: Set<Activity>, countedPairs: Map<string, Map<string, Run>>): void {
    const symbols = symbolsOfRun(run);
    const sharedKeys = new Map(run.shared.map((record) => [record.activity, keyOfShared(record)]));
    const counts = new Float64Array(run.calls.length);
    const ran = new Set<number>();
    for (const activity of activities) {
      for (const place of activity.ran) ran.add(place);
      const key = sharedKeys.get(activity);
      const counted = key === undefined ? undefined : getOrCreate(countedPairs, key, () => new Map<string, Run>());
      for (let at = 0; at < activity.calls.length; at += 2) {
        const place = activity.calls[at]!;
        if (counted) {
          const [from, to] = run.calls[place]!;
          if (getOrCreate(counted, `${symbols[from]!.id}\n${symbols[to]!.id}`, () => run) !== run) continue;
        }
        counts[place]! += activity.calls[at + 1]!;
      }
    }
    for (const place of ran) appendTo(this.ran, symbols[place]!.id, symbols[place]!);
    counts.forEach((count, place) => {
      if (count === 0) return;
      const call = tracedCall(run, place, count);
      appendTo(this.callsFrom, call.from.id, call);
      appendTo(this.callsTo, call.to.id, call);
    });
  }
}
