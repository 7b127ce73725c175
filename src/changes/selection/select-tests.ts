import { compareText, groupBy } from "../../model/collections";
import type { GraphFile, GraphSymbol } from "../../model/graph";
import { counted } from "../../model/wording";
import type { TestTrace, TracedState } from "../../runtime/observations";
import { fileOfNode } from "../../runtime/traces/records";
import { bearsOnGraph } from "../input/change-set";
import type { Comparison } from "../comparison";
import { addCachedValues } from "./cached-values";
import { addChangesSince, addComparison, describeFile } from "./change-effects";
import { Effects, type Reason } from "./effects";
import { addUntracedData, configuredBy } from "./other-files";
import { Outlines } from "./outlines";
import { pytestCollects } from "../../runtime/pytest-files";
import { StaticMatcher } from "./static-tests";
import { runnableFiles } from "./test-files";
import { TraceMatcher } from "./traced-tests";

export interface SelectedTest extends Reason {
  /** A pytest node id, or a test file: outside Python always, and in Python where its tests are not known. */
  id: string;
  language: string;
  file: string;
  line?: number;
}

export interface TestSelection {
  /** By id. */
  tests: SelectedTest[];
  /** The shortest list of pytest arguments that runs the Python tests among them. */
  pytestArguments: string[];
  /** How many there are to choose from, counted as in `tests`. */
  known: number;
  knownByLanguage: Record<string, number>;
  warnings: string[];
}

const MAX_WIDE_WARNINGS = 3;
/** A shell would split these ids, or they hold a time or an address and may be others in the next run. */
const FRAGILE_PARAMETERS = /\[.*(\s|\d\d:\d\d|\d{4}-\d\d-\d\d|[0-9a-f]{8})/;

export function selectTests(comparison: Comparison): TestSelection {
  const { after } = comparison;
  const outlines = new Outlines(after);
  const selection = new Selection(comparison);
  const traces = after.runtime.tests().map(({ id }) => after.runtime.traceOf(id)!);
  const byState = groupBy(traces, (trace) => trace.state);
  for (const [state, tests] of byState) {
    const effects = new Effects();
    addComparison(comparison, outlines, effects);
    addChangesSince(state, comparison, outlines, effects);
    addCachedValues(after, traces, outlines, effects);
    selection.addTraced(tests, new TraceMatcher(after, effects), effects);
  }
  const [newest] = [...byState.keys()].sort((a, b) => compareText(b.tracedAt, a.tracedAt));
  let matcher: StaticMatcher | undefined;
  const runnable = runnableFiles(after.graph);
  const lazyMatcher = (): StaticMatcher =>
    (matcher ??= new StaticMatcher(after.graph, outlines, staticEffects(comparison, outlines, newest), runnable));
  selection.addUntraced(traces, lazyMatcher);
  for (const path of runnable) selection.addFile(after.graph.file(path)!, lazyMatcher());
  return selection.finish();
}

function staticEffects(comparison: Comparison, outlines: Outlines, newest: TracedState | undefined): Effects {
  const effects = new Effects();
  addComparison(comparison, outlines, effects);
  if (newest) addChangesSince(newest, comparison, outlines, effects);
  for (const file of comparison.files) {
    if (bearsOnGraph(file.path) || configuredBy(file.path).length > 0) continue;
    addUntracedData(comparison.after, outlines, file.path, describeFile(file), effects);
  }
  return effects;
}

class Selection {
  private readonly tests = new Map<string, SelectedTest>();
  /** Each with its language. */
  private readonly known = new Map<string, string>();
  /** Files and functions that are to be collected anew, because they may have other tests or parameters now. */
  private readonly whole = new Set<string>();
  private judgedStatically = 0;

  constructor(private readonly comparison: Comparison) {}

  addTraced(traces: readonly TestTrace[], matcher: TraceMatcher, effects: Effects): void {
    const { graph } = this.comparison.after;
    for (const trace of traces) {
      const { id, file, symbol: symbolId, outcome } = trace.test;
      const symbol = symbolId === undefined ? undefined : graph.symbol(symbolId);
      // A diff that is not applied yet may delete it.
      if ((symbolId !== undefined && !symbol) || (file.endsWith(".py") && !graph.file(file))) continue;
      this.known.set(id, "python");
      const reason =
        matcher.reasonFor(trace) ??
        (outcome === "failed" ? { basis: "failed" as const, reason: "it failed when it last ran" } : undefined);
      if (!reason) continue;
      this.tests.set(id, {
        id,
        language: "python",
        file,
        line: symbol?.file === file ? symbol.line : undefined,
        ...reason,
      });
      if (matcher.reasonForFile(file)) this.whole.add(file);
      else if (symbol && effects.code.has(symbol.id)) this.whole.add(functionOf(id));
    }
  }

  addUntraced(traces: readonly TestTrace[], matcher: () => StaticMatcher): void {
    const { graph, runtime, root } = this.comparison.after;
    const tracedFiles = new Set(traces.map(({ test }) => test.file));
    const traced = new Set(traces.flatMap(({ test }) => [test.symbol, functionOf(test.id)]));
    const states = new Set(traces.map(({ state }) => state));
    const added = new Set([...states].flatMap((state) => runtime.changesSince(state).symbols.added));
    const listed = groupBy(runtime.untracedTests(), fileOfNode);
    const collects = pytestCollects(root);
    for (const file of graph.files()) {
      const isCollected = tracedFiles.has(file.path) || listed.has(file.path) || collects(file.path);
      if (file.language !== "python" || !isCollected) continue;
      const tests = graph.symbolsIn(file.path).filter(({ isTest }) => isTest);
      if (listed.get(file.path)?.includes(file.path)) {
        this.addStatic(file.path, file, undefined, {
          basis: "failed",
          reason: "pytest could not collect it when it last tried",
        });
      } else if (!tracedFiles.has(file.path) && tests.length === 0) {
        this.addFile(file, matcher());
      } else {
        const unfinished = new Set(listed.get(file.path)?.map(functionOf));
        for (const test of tests) {
          const id = nodeIdOf(test);
          if ((traced.has(test.id) || traced.has(id)) && !unfinished.has(id)) continue;
          const isNew = added.has(test.id) || this.comparison.before.graph.symbol(test.id) === undefined;
          const reason = isNew
            ? { basis: "changed" as const, reason: "it is new" }
            : (matcher().reasonFor(test) ?? matcher().reasonForFile(file.path));
          this.addStatic(id, file, test.line, reason);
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
    const symbols = this.comparison.after.graph.symbolsIn(file.path);
    const tests = file.isTest ? [] : symbols.filter(({ isTest }) => isTest);
    const reason = (tests.length > 0 ? tests : symbols).map((symbol) => matcher.reasonFor(symbol)).find(Boolean);
    this.addStatic(file.path, file, undefined, reason ?? matcher.reasonForFile(file.path));
  }

  private addStatic(
    id: string,
    { path, language }: GraphFile,
    line: number | undefined,
    reason: Reason | undefined,
  ): void {
    this.known.set(id, language);
    if (language === "python") this.judgedStatically++;
    if (reason) this.tests.set(id, { id, language, file: path, line, ...reason });
  }

  finish(): TestSelection {
    const tests = [...this.tests.values()].sort((a, b) => compareText(a.id, b.id));
    const wide = [
      ...groupBy(
        tests.filter(({ basis }) => basis === "wide"),
        ({ reason }) => reason,
      ),
    ].sort((a, b) => b[1].length - a[1].length);
    const warnings = wide
      .slice(0, MAX_WIDE_WARNINGS)
      .map(([reason, all]) => `Selected ${counted(all.length, "test")} to be safe: ${reason}.`);
    if (this.judgedStatically > 0 && (this.comparison.symbols.length > 0 || tests.length > 0)) {
      const subject = counted(this.judgedStatically, "Python test has", "Python tests have");
      warnings.push(
        `${subject} no trace, so the source alone decided, which can miss dynamic calls. Run \`callweave trace\`.`,
      );
    }
    const knownByLanguage: Record<string, number> = {};
    for (const language of this.known.values()) knownByLanguage[language] = (knownByLanguage[language] ?? 0) + 1;
    return { tests, pytestArguments: this.pytestArguments(tests), known: this.known.size, knownByLanguage, warnings };
  }

  /** A function stands for its parameters when all are selected, or when their ids cannot be relied on. */
  private pytestArguments(tests: readonly SelectedTest[]): string[] {
    const partial = new Set([...this.known.keys()].filter((id) => !this.tests.has(id)).map(functionOf));
    const fragile = new Set([...this.tests.keys()].filter((id) => FRAGILE_PARAMETERS.test(id)).map(functionOf));
    const python = tests.filter(({ language }) => language === "python");
    const shortest = python.map(({ id, file }) => {
      if (this.whole.has(file)) return file;
      const name = functionOf(id);
      return this.whole.has(name) || !partial.has(name) || fragile.has(name) ? name : id;
    });
    return [...new Set([...shortest, ...[...this.whole].filter((id) => id === fileOfNode(id))])].sort(compareText);
  }
}

/** The node id without its parameters. */
function functionOf(id: string): string {
  const start = id.includes("::") ? id.indexOf("[", id.indexOf("::")) : -1;
  return start < 0 ? id : id.slice(0, start);
}

function nodeIdOf({ file, qualifiedName }: GraphSymbol): string {
  return [file, ...qualifiedName.split(".").map((name) => name.split("#")[0])].join("::");
}
