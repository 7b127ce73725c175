import { stepsTo } from "../../runners/test-ids";
import { type CurrentRecords, currentRecords, type DatedListing, type InRun } from "./current-records";
import {
  type Activity,
  type Block,
  fileOfNode,
  type HashedFile,
  type Listing,
  type Run,
  type SharedRecord,
  sharedUsedBy,
  type StoredCall,
  Table,
  type TestRecord,
} from "./records";

/** A test that its runner no longer lists may be on another branch. This long after its last run it is forgotten. */
const UNLISTED_TEST_LIFETIME_MS = 90 * 24 * 60 * 60 * 1000;
/** Of each test file, enough versions to switch between a few branches. */
const LISTINGS_KEPT = 4;

/** The runs without what newer ones have replaced. They give the same answers. */
export function compactRuns(runs: readonly Run[]): Run[] {
  const current = currentRecords(runs);
  const listings = [...current.listings.values()].flatMap((versions) => versions.slice(0, LISTINGS_KEPT));
  const tests = [...current.tests.values()].filter((test) => !isForgotten(test, current));
  const kept = new Set<unknown>([...tests, ...current.startup, ...listings].map(({ record }) => record));
  const isKept = (record: unknown): boolean => kept.has(record);
  return current.runs
    .map((run) => pruned(run, run.tests.filter(isKept), run.shared.filter(isKept), run.listings.filter(isKept)))
    .filter((run) => run.tests.length + run.shared.length + run.listings.length > 0);
}

/** Ids that differ on every run, such as those with a random parameter, would otherwise pile up. */
function isForgotten({ run, record }: InRun<TestRecord>, current: CurrentRecords): boolean {
  const supersedes = ({ run: later, fileHash }: DatedListing): boolean =>
    Date.parse(later.endedAt) - Date.parse(run.endedAt) > UNLISTED_TEST_LIFETIME_MS ||
    (later.endedAt > run.endedAt && fileHash === run.sources.find(({ path }) => path === fileOfNode(record.id))?.hash);
  return stepsTo(record.id).some(({ collector, name }) =>
    current.listings.get(collector)?.some((listing) => listing.names?.has(name) === false && supersedes(listing)),
  );
}

function pruned(run: Run, tests: TestRecord[], startup: SharedRecord[], listings: Listing[]): Run {
  const used = sharedUsedBy(run, [
    ...tests.flatMap(({ phases }) => Object.values(phases)),
    ...startup.map(({ activity }) => activity),
  ]);
  const wanted = new Set(startup);
  const shared = [...run.shared.keys()].filter((place) => used.has(place) || wanted.has(run.shared[place]!));
  const sharedPlaces = new Map(shared.map((old, place) => [old, place]));

  const symbols = new Table<Run["symbols"][number]>();
  const [calls, blocks, dataFiles] = [new Table<StoredCall>(), new Table<Block>(), new Table<HashedFile>()];
  const symbol = (old: number): number => (old < 0 ? old : symbols.place(old, () => run.symbols[old]!));
  const call = (old: number): number =>
    calls.place(old, () => {
      const [from, to, anchor, ...rest] = run.calls[old]!;
      return [symbol(from), symbol(to), symbol(anchor), ...rest];
    });
  const block = (old: number): number =>
    blocks.place(old, () => {
      const [owner, ...offsets] = run.blocks[old]!;
      return [symbol(owner), ...offsets];
    });
  const renumbered = (activity: Activity): Activity => ({
    ...activity,
    ran: activity.ran.map(symbol),
    calls: activity.calls.map((value, at) => (at % 2 === 0 ? call(value) : value)),
    blocks: activity.blocks.map(block),
    files: activity.files.map((old) => dataFiles.place(old, () => run.dataFiles[old]!)),
    uses: activity.uses.map((old) => sharedPlaces.get(old)!),
  });

  return {
    ...run,
    listings,
    tests: tests.map((test) => ({
      ...test,
      symbol: symbol(test.symbol),
      container: symbol(test.container),
      fixtures: test.fixtures.map(([name, scope, definition]) => [name, scope, symbol(definition)]),
      phases: Object.fromEntries(Object.entries(test.phases).map(([phase, activity]) => [phase, renumbered(activity)])),
    })),
    shared: shared.map((old) => ({ ...run.shared[old]!, activity: renumbered(run.shared[old]!.activity) })),
    symbols: symbols.values,
    calls: calls.values,
    blocks: blocks.values,
    dataFiles: dataFiles.values,
  };
}
