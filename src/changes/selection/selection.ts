import { compareText, groupBy } from "../../model/collections";
import type { GraphFile } from "../../model/graph";
import { collectsByName, DEFAULT_FAMILY } from "../../runners/conventions";
import { argumentsFor } from "../../runners/pytest/arguments";
import { functionOf, lineageOf, nodeIdOf } from "../../runners/test-ids";
import type { ObservedTest, TestTrace } from "../../runtime/observations";
import { fileOfNode } from "../../runtime/traces/records";
import { editsToTests } from "./edited-tests";
import type { Effects, Reason } from "./effects";
import { familyOf } from "./other-files";
import type { Scene } from "./scene";
import type { StaticMatcher } from "./static-tests";
import type { TraceMatcher } from "./traced-tests";
import type { TestId } from "../../model/ids";

export interface SelectedTest extends Reason {
  /** A test's id, or a test file where its tests are not known. */
  id: TestId;
  language: string;
  file: string;
  line?: number;
}

/** A test that only the source can judge, with the symbols that stand for it. */
export interface UntracedTest {
  file: string;
  symbols: string[];
}

/** Gathers the tests that there are, and those of them that must run. */
export class Selection {
  readonly tests = new Map<string, SelectedTest>();
  /** Each with its language. */
  readonly known = new Map<string, string>();
  readonly traced: TestTrace[] = [];
  readonly untraced: UntracedTest[] = [];
  /** Files with traced tests that would be selected, but that the runner is told to ignore. */
  readonly ignored = new Set<string>();
  /** Files and functions that are to be collected anew, because they may have other tests or parameters now. */
  private readonly whole = new Set<string>();

  private unfinished: Map<string, string[]> | undefined;
  private tracedFiles: Set<string> | undefined;

  constructor(private readonly scene: Scene) {}

  addTraced(traces: readonly TestTrace[], matcher: TraceMatcher, effects: Effects): void {
    const { graph, collection } = this.scene;
    for (const [file, inFile] of groupBy(traces, ({ test }) => test.file)) {
      // A diff that is not applied yet may delete it.
      if (familyOf(file) && !graph.file(file)) continue;
      const isCollected = collectsByName(inFile[0]!.state.family);
      const isIgnored = isCollected && collection.ignores(file);
      const edits = isCollected ? {} : editsToTests(this.scene, inFile);
      for (const trace of inFile) {
        const { id, symbol, outcome } = trace.test;
        if (symbol !== undefined && !graph.symbol(symbol)) continue;
        const reason =
          matcher.reasonFor(trace) ??
          edits.forAll ??
          (outcome === "skipped" ? edits.forSkipped : undefined) ??
          (outcome === "failed" ? { basis: "failed" as const, reason: "it failed when it last ran" } : undefined);
        if (isIgnored && reason) this.ignored.add(file);
        if (isIgnored) continue;
        this.known.set(id, this.languageOf(file));
        this.traced.push(trace);
        if (!reason) continue;
        this.select(trace.test, reason);
        if (edits.forAll ?? matcher.reasonForFile(file)) this.whole.add(file);
        else if (symbol !== undefined && effects.code.has(symbol)) this.whole.add(functionOf(id));
      }
    }
  }

  select({ id, file, symbol: symbolId }: ObservedTest, reason: Reason): void {
    const symbol = symbolId === undefined ? undefined : this.scene.graph.symbol(symbolId);
    this.tests.set(id, {
      id,
      language: this.languageOf(file),
      file,
      line: symbol?.file === file ? symbol.line : undefined,
      ...reason,
    });
  }

  addUntraced(matcher: () => StaticMatcher): void {
    const { graph, traces, collection, comparison } = this.scene;
    const { runtime } = comparison.after;
    const tracedFiles = new Set(traces.map(({ test }) => test.file));
    const traced = new Set(traces.flatMap(({ test }) => [test.symbol, functionOf(test.id)]));
    const states = new Set(traces.map(({ state }) => state));
    const added = new Set([...states].flatMap((state) => runtime.changesSince(state).symbols.added));
    const listed = groupBy(runtime.untracedTests(), fileOfNode);
    for (const file of graph.files().filter(({ path }) => collectsByName(familyOf(path)))) {
      const wasCollected = tracedFiles.has(file.path) || listed.has(file.path);
      if (wasCollected ? collection.ignores(file.path) : !collection.collects(file.path)) continue;
      const tests = graph.symbolsIn(file.path).filter(({ isTest }) => isTest);
      if (listed.get(file.path)?.includes(file.path)) {
        const reason = "pytest could not collect it when it last tried";
        this.addStatic(file.path, file, [], undefined, { basis: "failed", reason });
      } else if (!tracedFiles.has(file.path) && tests.length === 0) {
        this.addFile(file, matcher());
      } else {
        const unfinished = new Set(listed.get(file.path)?.map(functionOf));
        for (const test of tests) {
          const id = nodeIdOf(test);
          if ((traced.has(test.id) || traced.has(id)) && !unfinished.has(id)) continue;
          const isNew = added.has(test.id) || comparison.before.graph.symbol(test.id) === undefined;
          const reason = isNew
            ? { basis: "changed" as const, reason: "it is new" }
            : (matcher().reasonFor(test.id) ?? matcher().reasonForFile(file.path));
          this.addStatic(id, file, [test.id], test.line, reason);
          if (!reason) continue;
          if (!tracedFiles.has(file.path) && matcher().reasonForFile(file.path)) this.whole.add(file.path);
          // pytest may know the test only through the classes that inherit it.
          const heirs = test.kind === "method" ? graph.edgesTo(test.parent!, "inherits") : [];
          if (heirs.length > 0)
            for (const path of [file.path, ...heirs.map(({ from }) => fileOfNode(from))]) this.whole.add(path);
        }
      }
    }
  }

  /** For a file whose tests are not run one by one. In a test file any code counts, as a runner calls its hooks. */
  addFile(file: GraphFile, matcher: StaticMatcher): void {
    const { graph, comparison } = this.scene;
    const { runtime } = comparison.after;
    const isListed = !collectsByName(familyOf(file.path)) && runtime.suiteOf(file.path) !== undefined;
    const unfinished = (this.unfinished ??= groupBy(runtime.untracedTests(), fileOfNode)).get(file.path) ?? [];
    if (isListed && unfinished.includes(file.path)) {
      const reason = "its runner could not load it when it last tried";
      return this.addStatic(file.path, file, [], undefined, { basis: "failed", reason });
    }
    const hasTraces =
      isListed && (this.tracedFiles ??= new Set(this.traced.map(({ test }) => test.file))).has(file.path);
    if (hasTraces && unfinished.length === 0) return;
    const symbols = graph.symbolsIn(file.path);
    const tests = file.isTest ? [] : symbols.filter(({ isTest }) => isTest);
    const ids = (tests.length > 0 ? tests : symbols).map(({ id }) => id);
    const reason = ids.map((id) => matcher.reasonFor(id)).find(Boolean);
    for (const id of hasTraces ? unfinished : [file.path]) {
      this.addStatic(id, file, ids, undefined, reason ?? matcher.reasonForFile(file.path));
    }
  }

  sorted(): SelectedTest[] {
    return [...this.tests.values()].sort((a, b) => compareText(a.id, b.id));
  }

  argumentsByFamily(): Record<string, string[]> {
    const familyOfTest = (id: string): string => familyOf(fileOfNode(id)) ?? DEFAULT_FAMILY;
    const whole = groupBy(this.whole, familyOfTest);
    return Object.fromEntries(
      [...groupBy(this.tests.keys(), familyOfTest)].map(([family, ids]) => [
        family,
        argumentsFor(new Set(ids), this.known.keys(), new Set(whole.get(family))),
      ]),
    );
  }

  /**
   * Makes the list of tests say what these arguments will run. A file or a function gives way to the tests that are
   * known in it, and those that an argument takes along are selected too.
   */
  matchArguments(runnerArguments: ReadonlySet<string>): void {
    const { known, tests } = this;
    for (const id of this.scene.comparison.after.runtime.untracedTests()) {
      const language = known.get(functionOf(id));
      if (language !== undefined) known.set(id, language);
    }
    const observed = new Map(this.traced.map(({ test }) => [test.id, test]));
    const containers = new Set([...known.keys()].flatMap((id) => lineageOf(id).slice(0, -1)));
    for (const [id, language] of known) {
      if (tests.has(id) || (containers.has(id) && !observed.has(id))) continue;
      const lineage = lineageOf(id);
      const argument = lineage.find((each) => runnerArguments.has(each));
      if (argument === undefined) continue;
      const around = lineage.map((each) => tests.get(each)).findLast(Boolean);
      const whole = argument === fileOfNode(id) ? "its file runs whole" : "all the parameters of its function run";
      const reason: Reason = around ? { basis: around.basis, reason: around.reason } : { basis: "wide", reason: whole };
      const test = observed.get(id);
      if (test) this.select(test, reason);
      else tests.set(id, { id, language, file: fileOfNode(id), line: around?.line, ...reason });
    }
    for (const id of containers) {
      // In some runners a test may hold others.
      if (observed.has(id)) continue;
      known.delete(id);
      tests.delete(id);
    }
  }

  private languageOf(file: string): string {
    return this.scene.graph.file(file)?.language ?? DEFAULT_FAMILY;
  }

  private addStatic(
    id: string,
    { path, language }: GraphFile,
    symbols: string[],
    line?: number,
    reason?: Reason,
  ): void {
    this.known.set(id, language);
    this.untraced.push({ file: path, symbols });
    if (reason) this.tests.set(id, { id, language, file: path, line, ...reason });
  }
}
