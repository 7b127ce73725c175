/** What a trace file holds. Records name symbols, calls, blocks and files by their place in the tables of their run. */
import { symbolId } from "../../model/graph";
import type { Loss, SharedKind, TestPhase } from "../../runners/protocol";
import type { Suite } from "../../runners/runner";
import type { ObservedTest } from "../observations";

export type StoredSymbol = [qualifiedName: string, hash: string, startLine: number, endLine: number];

/** One source file as a run saw it. */
export interface SourceVersion {
  path: string;
  hash: string;
  /** The module first, and each symbol after the one around it. */
  symbols: StoredSymbol[];
  /** Of a file that was loaded: see `lineWeights`. */
  weights?: number[];
  /** Of a file that was loaded: the lines that a trace shows whenever they run. */
  executable?: number[];
}

/** The site is `offset` lines into `anchor`, the innermost symbol whose text holds it. An unknown one is -1. */
export type StoredCall = [from: number, to: number, anchor: number, offset: number, indirect: 0 | 1];

/** Lines that ran together, counted from the first of their symbol. */
export type Block = [symbol: number, ...offsets: number[]];

export type HashedFile = [path: string, hash: string];

export interface Activity {
  ran: number[];
  /** Each call is followed by its count. */
  calls: number[];
  blocks: number[];
  files: number[];
  /** The shared records that it caused or relied on. */
  uses: number[];
  /** What the project served meanwhile, such as `GET /orders/7`. */
  requests?: string[];
  lost?: Loss;
}

export interface TestRecord extends Omit<ObservedTest, "symbol"> {
  /** Its function. -1 where it has none. */
  symbol: number;
  /** The class that it was collected from, which may have inherited it. */
  container: number;
  fixtures: [name: string, scope: string, symbol: number][];
  phases: Partial<Record<TestPhase, Activity>>;
}

export interface SharedRecord {
  kind: SharedKind;
  name: string;
  activity: Activity;
}

/** What the runner found in a file, class or group. Without `names`, collecting it failed. */
export interface Listing {
  collector: string;
  names?: string[];
}

export interface Run {
  /** In ISO 8601. */
  endedAt: string;
  suite: Suite;
  /** Of Python or Node. */
  platformVersion: string;
  runnerVersion: string;
  /** Nothing narrowed it, and it came to its end. */
  isWhole?: boolean;
  sources: SourceVersion[];
  configuration: HashedFile[];
  dataFiles: HashedFile[];
  /**
   * The paths of the data files that a library read, and may have kept. A run without this list did not note either
   * which fixtures a fixture of a wider scope asked for while it ran.
   */
  libraryReads?: string[];
  /** The ids of all the functions that read a file of `sources` as text. Left out where they are not known. */
  sourceReaders?: string[];
  symbols: [source: number, symbol: number][];
  calls: StoredCall[];
  blocks: Block[];
  tests: TestRecord[];
  shared: SharedRecord[];
  listings: Listing[];
}

export interface TracedSymbol {
  id: string;
  hash: string;
  source: SourceVersion;
  /** Its place in `source.symbols`. */
  index: number;
}

const tracedSymbols = new WeakMap<Run, TracedSymbol[]>();

/** The run's table of symbols, spelled out. */
export function symbolsOfRun(run: Run): TracedSymbol[] {
  let symbols = tracedSymbols.get(run);
  if (!symbols) {
    symbols = run.symbols.map(([sourceIndex, index]) => {
      const source = run.sources[sourceIndex]!;
      const [name, hash] = source.symbols[index]!;
      return { id: symbolId(source.path, name), hash, source, index };
    });
    tracedSymbols.set(run, symbols);
  }
  return symbols;
}

/** The places of the shared records that the activities use, directly or through each other. */
export function sharedUsedBy(run: Run, activities: readonly Activity[]): Set<number> {
  const used = new Set(activities.flatMap(({ uses }) => uses));
  for (const index of used) for (const next of run.shared[index]!.activity.uses) used.add(next);
  return used;
}

export function fileOfNode(nodeId: string): string {
  return nodeId.split("::", 1)[0]!;
}

/** A list that holds each value once. */
export class Table<Value> {
  readonly values: Value[] = [];
  private readonly places = new Map<string | number, number>();

  place(key: string | number, create: () => Value): number {
    let place = this.places.get(key);
    if (place === undefined) this.places.set(key, (place = this.values.push(create()) - 1));
    return place;
  }
}
