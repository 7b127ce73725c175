import { getOrCreate } from "../../model/collections";
import { familyOfFile } from "../../runners/project-files";
import {
  type ContextKind,
  type FinishedTest,
  type SelectionOutcome,
  TEST_PHASES,
  type TracerRecord,
} from "../../runners/protocol";
import { stepsTo } from "../../runners/test-ids";
import {
  type Activity,
  type Block,
  type Listing,
  type SharedRecord,
  type StoredCall,
  Table,
  type TestRecord,
} from "../traces/records";
import type { RunSources } from "./run-sources";

/** Of one context. Only a fuzzer or a load test makes more distinct ones. */
const MAX_REQUESTS = 1000;

/** All that any process did in one context. */
class Context {
  readonly ran = new Set<number>();
  readonly counts = new Map<number, number>();
  readonly blocks = new Set<number>();
  readonly files = new Set<string>();
  readonly requests = new Set<string>();
  readonly uses = new Set<Context>();
  lost: Activity["lost"];

  constructor(
    readonly kind: ContextKind,
    readonly name: string,
  ) {}

  get isShared(): boolean {
    return !(TEST_PHASES as readonly string[]).includes(this.kind);
  }

  get isEmpty(): boolean {
    return this.ran.size + this.files.size + this.requests.size + this.uses.size === 0 && !this.lost;
  }
}

interface Code {
  file: string;
  /** The symbol that it is the body of, or else the one that it folds into. */
  symbol: number;
  /** Only a named function is. Running a lambda, a class body or a module makes no edge. */
  isCallee: boolean;
}

/** Merges the records of a run's processes, and turns their code objects and lines into symbols. */
export class RunBuilder {
  readonly calls = new Table<StoredCall>();
  readonly blocks = new Table<Block>();
  readonly dataFiles = new Table<string>();
  readonly listings = new Map<string, Listing>();
  readonly warnings = new Set<string>();
  session: { platformVersion: string; runnerVersion: string; configuration: string | null } | undefined;
  readonly libraryReads = new Set<string>();
  /** Symbols, and -1 for a reader that is not known. */
  readonly sourceReaders = new Set<number>();
  selection: SelectionOutcome | undefined;
  exitCode: number | undefined;
  whyUntraced: string | undefined;
  private readonly contexts = new Map<string, Context>();
  private readonly contextsOfLeaders = new Map<string, Context[]>();
  private readonly finished = new Map<string, FinishedTest>();

  constructor(private readonly sources: RunSources) {}

  /** A leader must be added before its followers. */
  addProcess(records: Iterable<TracerRecord>): void {
    const codes: Code[] = [];
    const calls: { callee: number; call: number }[] = [];
    const blocks: { ran: number; blocks: number[] }[] = [];
    let contexts: Context[] = [];
    for (const record of records) {
      switch (record[0]) {
        case "process":
          contexts = getOrCreate(this.contextsOfLeaders, record[1], () => []);
          break;
        case "session":
          this.session = { platformVersion: record[1], runnerVersion: record[2], configuration: record[3] };
          break;
        case "context":
          contexts.push(this.context(record[1], record[2]));
          break;
        case "uses":
          contexts[record[1]]!.uses.add(contexts[record[2]]!);
          break;
        case "file":
          this.sources.noteLoaded(record[1], record[2], record[3]);
          break;
        case "code":
          codes.push(this.code(record[1], record[2], record[3], codes[record[4]]));
          break;
        case "function":
          codes.push({ file: record[1], ...this.sources.holding(record[1], record[2], codes[record[3]]!.symbol) });
          break;
        case "call": {
          const callee = codes[record[3]]!;
          calls.push({ callee: callee.symbol, call: this.call(codes[record[1]], record[2], callee, record[4]) });
          break;
        }
        case "block":
          blocks.push({ ran: codes[record[1]]!.symbol, blocks: this.blocksOf(codes[record[1]]!.file, record[2]) });
          break;
        case "activity": {
          const [, number, counts, ranBlocks, opened, lost] = record;
          // A follower can name a context that its leader crashed before writing.
          const context = contexts[number];
          if (!context) break;
          for (let at = 0; at < counts.length; at += 2) {
            const { callee, call } = calls[counts[at]!]!;
            context.ran.add(callee);
            if (call >= 0) context.counts.set(call, (context.counts.get(call) ?? 0) + counts[at + 1]!);
          }
          for (const place of ranBlocks) {
            context.ran.add(blocks[place]!.ran);
            for (const block of blocks[place]!.blocks) context.blocks.add(block);
          }
          for (const path of opened) context.files.add(path);
          if (lost && context.lost !== "calls") context.lost = lost;
          break;
        }
        case "test":
          this.addTest(record[1]);
          for (const used of record[1].shared) this.context("setup", record[1].id).uses.add(contexts[used]!);
          break;
        case "listing":
          this.addListing(record[1], record[2]);
          break;
        case "request":
          if (contexts[record[1]] && contexts[record[1]]!.requests.size < MAX_REQUESTS)
            contexts[record[1]]!.requests.add(record[2]);
          break;
        case "library read":
          this.libraryReads.add(record[1]);
          break;
        case "source reader":
          this.sourceReaders.add(codes[record[1]]?.symbol ?? -1);
          break;
        case "selection":
          this.selection = record[1];
          break;
        case "ended":
          this.exitCode = record[1];
          break;
        case "untraced":
          this.whyUntraced = record[1];
          break;
        case "warning":
          this.warnings.add(record[1]);
          break;
      }
    }
  }

  /** Tests that did not finish are left out. */
  finish(): { tests: TestRecord[]; shared: SharedRecord[] } {
    const shared = [...this.contexts.values()].filter((context) => context.isShared);
    const places = new Map(shared.map((context, place) => [context, place]));
    const activityOf = ({ ran, counts, blocks, files, requests, uses, lost }: Context): Activity => ({
      ran: [...ran],
      calls: flattened(counts),
      blocks: [...blocks],
      files: [...files].map((path) => this.dataFiles.place(path, () => path)),
      uses: [...uses].map((used) => places.get(used)!),
      requests: requests.size > 0 ? [...requests] : undefined,
      lost,
    });
    const tests = [...this.finished.values()].map((test): TestRecord => {
      const { id, file, line, outcome, durationMs, definition } = test;
      if (!familyOfFile(file) && !/^(\/|\w:)/.test(file)) this.context("call", id).files.add(file);
      const phases = TEST_PHASES.map((phase) => this.context(phase, id)).filter((context) => !context.isEmpty);
      const classes = stepsTo(id).slice(0, -1);
      // A doctest has no function of its own, but belongs to the symbol whose text holds it.
      const around = line === undefined ? undefined : this.sources.locate(file, line)?.[0];
      const ran = phases.flatMap((phase) => [...phase.ran]);
      const entered =
        definition === undefined
          ? this.sources.testAmong(
              ran,
              file,
              stepsTo(id).map(({ name }) => name),
            )
          : -1;
      return {
        id,
        file,
        outcome,
        durationMs,
        symbol: definition ? this.sources.definedAt(definition) : (around ?? entered),
        container:
          classes.length > 0 && definition !== undefined
            ? this.sources.named(file, classes.map(({ name }) => name).join("."))
            : -1,
        fixtures: test.fixtures.map(([name, scope, at]) => [name, scope, at ? this.sources.definedAt(at) : -1]),
        phases: Object.fromEntries(phases.map((context) => [context.kind, activityOf(context)])),
      };
    });
    return {
      tests,
      shared: shared.map((one) => ({
        kind: one.kind as SharedRecord["kind"],
        name: one.name,
        activity: activityOf(one),
      })),
    };
  }

  /** A test that runs several times, as in two of vitest's projects, is as good as its worst run that was not skipped. */
  private addTest(test: FinishedTest): void {
    const earlier = this.finished.get(test.id)?.outcome;
    if (earlier !== "failed" && (!earlier || test.outcome !== "skipped")) this.finished.set(test.id, test);
  }

  /** A file may be collected twice: for its doctests and for its tests. */
  private addListing(collector: string, names: string[] | null): void {
    const listing = getOrCreate(this.listings, collector, (): Listing => ({ collector, names: [] }));
    listing.names = listing.names && names ? [...new Set([...listing.names, ...names])] : undefined;
  }

  private context(kind: ContextKind, name: string): Context {
    return getOrCreate(this.contexts, `${kind} ${name}`, () => new Context(kind, name));
  }

  private code(file: string, name: string, firstLine: number, parent: Code | undefined): Code {
    const own = this.sources.definedAt([file, name, firstLine]);
    if (own >= 0) return { file, symbol: own, isCallee: this.sources.callables.has(own) };
    const around = name === "<module>" ? undefined : (parent?.symbol ?? this.sources.locate(file, firstLine)?.[0]);
    return { file, symbol: around ?? this.sources.moduleOf(file), isCallee: false };
  }

  /** -1 where it makes no edge. */
  private call(caller: Code | undefined, line: number, callee: Code, indirect: boolean): number {
    if (!caller || !callee.isCallee) return -1;
    const [anchor, offset] = this.sources.locate(caller.file, line) ?? [caller.symbol, -1];
    const call: StoredCall = [caller.symbol, callee.symbol, anchor, offset, indirect ? 1 : 0];
    return this.calls.place(call.join(), () => call);
  }

  /** The body of a module or class also runs lines of the symbols in it: their decorators and `def` lines. */
  private blocksOf(file: string, lines: number[]): number[] {
    const blocks = new Map<number, Block>();
    for (const line of lines.sort((a, b) => a - b)) {
      const [symbol, offset] = this.sources.locate(file, line) ?? [];
      if (symbol !== undefined) getOrCreate(blocks, symbol, (): Block => [symbol]).push(offset!);
    }
    return [...blocks.values()].map((block) => this.blocks.place(block.join(), () => block));
  }
}

function flattened(counts: Map<number, number>): number[] {
  const values: number[] = [];
  counts.forEach((count, call) => values.push(call, count));
  return values;
}
