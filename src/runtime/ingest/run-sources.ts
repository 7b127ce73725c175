import { groupBy } from "../../model/collections";
import { symbolId } from "../../model/graph";
import type { Definition, PlacedFunction } from "../../runners/protocol";
import { stampOf } from "../file-stamp";
import { snapshotOf, type SourceSnapshot } from "../launch/run-folder";
import { lineWeights, ownersOfLines } from "../line-layout";
import type { TracedProject } from "../traced-project";
import { type Run, type SourceVersion, Table } from "../traces/records";
import { symbolHolding } from "./placed-functions";

interface RunFile {
  place: number;
  snapshot: SourceSnapshot;
  /** False when the text that was loaded was never indexed, so that its lines mean nothing. */
  isKnown: boolean;
  loadedStamp?: string;
  executable?: number[];
  owners?: Int32Array;
  placesByName?: Map<string, number[]>;
}

/** The files that a run saw, and the table of the symbols that its records name. */
export class RunSources {
  readonly symbols = new Table<Run["symbols"][number]>();
  /** Those of `symbols` that are functions or methods. */
  readonly callables = new Set<number>();
  private readonly files: Map<string, RunFile>;

  constructor(
    private readonly project: TracedProject,
    snapshots: readonly SourceSnapshot[],
  ) {
    this.files = new Map(snapshots.map((snapshot, place) => [snapshot.path, { place, snapshot, isKnown: true }]));
  }

  /** Settles which version of the file the run's lines belong to. It comes before any question about the file. */
  noteLoaded(path: string, stamp: string, executable: number[]): void {
    const file = this.files.get(path)!;
    if (executable.length > 0) file.executable = executable;
    if (file.loadedStamp !== undefined) {
      file.isKnown &&= stamp === file.loadedStamp;
      return;
    }
    file.loadedStamp = stamp;
    if (stamp === file.snapshot.stamp) return;
    const { root, graph } = this.project;
    const today = graph.file(path);
    file.isKnown = today !== undefined && today.status !== "skipped" && stampOf(root, path) === stamp;
    if (file.isKnown) file.snapshot = snapshotOf(root, graph, today!);
  }

  moduleOf(path: string): number {
    return this.symbolAt(this.files.get(path)!, 0);
  }

  /** The function or class that a code object is the body of, or -1. */
  definedAt([path, name, line]: Definition): number {
    const file = this.files.get(path);
    if (!file) return -1;
    const { symbols } = file.snapshot;
    file.placesByName ??= groupBy(symbols.keys(), (place) => symbols[place]!.name);
    const named = (file.placesByName.get(name) ?? []).filter(
      (place) => place > 0 && symbols[place]!.kind !== "variable",
    );
    const around = named.findLast((place) => symbols[place]!.startLine <= line && line <= symbols[place]!.endLine);
    const place = around ?? (!file.isKnown && named.length === 1 ? named[0] : undefined);
    return place === undefined ? -1 : this.symbolAt(file, place);
  }

  /** The symbol that a function is the body of, or else the one that it folds into. */
  holding(path: string, placed: PlacedFunction, parent: number): { symbol: number; isCallee: boolean } {
    const file = this.files.get(path)!;
    const { symbols } = file.snapshot;
    const owners = (file.owners ??= ownersOfLines(symbols));
    const { place, isBody } = symbolHolding(placed, symbols, owners, this.symbols.values[parent]![1]);
    const symbol = this.symbolAt(file, place);
    return { symbol, isCallee: isBody && this.callables.has(symbol) };
  }

  /** The function of a test: the one that it ran, or else the one that has its titles. -1 for none. */
  testAmong(ran: readonly number[], path: string, titles: readonly string[]): number {
    const file = this.files.get(path);
    const tests = ran.filter((symbol) => {
      const [source, place] = this.symbols.values[symbol]!;
      return source === file?.place && file.snapshot.symbols[place]!.isTest;
    });
    return tests.length === 1 ? tests[0]! : this.named(path, titles.join("."));
  }

  named(path: string, qualifiedName: string): number {
    const file = this.files.get(path);
    const place = file?.snapshot.symbols.findIndex((symbol) => symbol.qualifiedName === qualifiedName) ?? -1;
    return place < 0 ? -1 : this.symbolAt(file!, place);
  }

  /** Of a symbol that is no module. */
  idOf(symbol: number): string {
    const [source, place] = this.symbols.values[symbol]!;
    const { path, symbols } = [...this.files.values()][source]!.snapshot;
    return symbolId(path, symbols[place]!.qualifiedName);
  }

  /** The innermost symbol whose text holds the line, and how far into it the line is. */
  locate(path: string, line: number): [symbol: number, offset: number] | undefined {
    const file = this.files.get(path);
    if (!file?.isKnown) return undefined;
    const place = (file.owners ??= ownersOfLines(file.snapshot.symbols))[line] ?? 0;
    return [this.symbolAt(file, place), line - file.snapshot.symbols[place]!.startLine];
  }

  /** The files that changed so often during the run that what ran of them is stale from the start. */
  unknownFiles(): string[] {
    return [...this.files].filter(([, { isKnown }]) => !isKnown).map(([path]) => path);
  }

  versions(): SourceVersion[] {
    return [...this.files].map(([path, { snapshot, isKnown, loadedStamp, executable }]) => ({
      path,
      hash: isKnown ? snapshot.hash : "",
      symbols: snapshot.symbols.map((one) => [one.qualifiedName, isKnown ? one.hash : "", one.startLine, one.endLine]),
      ...(isKnown && loadedStamp !== undefined && { weights: this.weightsOf(snapshot), executable }),
    }));
  }

  private weightsOf({ path, hash, stamp }: SourceSnapshot): number[] | undefined {
    const { root, graph } = this.project;
    const isStillThere = graph.file(path)?.hash === hash && stampOf(root, path) === stamp;
    return isStillThere ? lineWeights(this.project.readSource(path), path) : undefined;
  }

  private symbolAt(file: RunFile, place: number): number {
    return this.symbols.place(`${file.place} ${place}`, () => {
      const { kind } = file.snapshot.symbols[place]!;
      if (kind === "function" || kind === "method") this.callables.add(this.symbols.values.length);
      return [file.place, place];
    });
  }
}
