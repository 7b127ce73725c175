/**
 * Which tests must run for a change. Rules turn the change into effects: code that behaves differently, files that load
 * differently, data that differs. A traced test is matched against them by what it ran, and any other by a walk through
 * the graph. When in doubt a rule selects and says why, as a broken test that is left out is the one grave mistake.
 */
import { compareText, groupBy } from "../../model/collections";
import { counted } from "../../model/wording";
import { collectsByName } from "../../runners/conventions";
import { isTraceable } from "../../runners/registry";
import { detectSuites, suiteFor } from "../../runners/suites";
import type { TracedState } from "../../runtime/observations";
import { fileOfNode } from "../../runtime/traces/records";
import type { Comparison } from "../comparison";
import { addChangesSince, addComparison, addUnreadChanges } from "./change-effects";
import { Effects } from "./effects";
import { familyOf } from "./other-files";
import { Scene } from "./scene";
import { type SelectedTest, Selection } from "./selection";
import { StaticMatcher } from "./static-tests";
import { StaticUsers } from "./static-users";
import { TraceMatcher } from "./traced-tests";
import { unreachedFiles } from "./unreached-files";
import { addWorkDoneOnce } from "./work-done-once";

export type { SelectedTest };

export interface TestSelection {
  /** By id. */
  tests: SelectedTest[];
  /** The shortest list of pytest arguments that runs the Python tests among them. */
  pytestArguments: string[];
  /** For each family of languages, the shortest list of ids and files that runs its tests among them. */
  argumentsByFamily: Record<string, string[]>;
  /** How many there are to choose from, counted as in `tests`. */
  known: number;
  knownByLanguage: Record<string, number>;
  /** The changed source files that lead to no test. */
  unreached: string[];
  warnings: string[];
}

const MAX_WIDE_WARNINGS = 3;
const MAX_FILES_NAMED = 10;

export function selectTests(comparison: Comparison): TestSelection {
  const scene = new Scene(comparison);
  const selection = new Selection(scene);
  const byState = groupBy(scene.traces, (trace) => trace.state);
  const editedBodies = new Set<string>();
  for (const [state, tests] of byState) {
    const effects = effectsSince(state, scene, "trace");
    addWorkDoneOnce(scene, effects, state);
    selection.addTraced(tests, new TraceMatcher(scene, effects, state), effects);
    for (const id of effects.bodies) editedBodies.add(id);
  }

  const users = new StaticUsers(scene);
  let matcher: StaticMatcher | undefined;
  const lazyMatcher = (): StaticMatcher => {
    if (matcher) return matcher;
    const [newest] = [...byState.keys()].sort((a, b) => compareText(b.tracedAt, a.tracedAt));
    const effects = effectsSince(newest, scene, "graph");
    addUnreadChanges(scene, effects, comparison.files);
    return (matcher = new StaticMatcher(scene, users, effects));
  };
  selection.addUntraced(lazyMatcher);
  for (const path of users.runnable) selection.addFile(scene.graph.file(path)!, lazyMatcher());

  const unreached = unreachedFiles(scene, selection, users);
  addLoadChecks(editedBodies, scene, selection);
  const argumentsByFamily = selection.argumentsByFamily();
  selection.matchArguments(new Set(Object.values(argumentsByFamily).flat()));
  const tests = selection.sorted();
  const knownByLanguage: Record<string, number> = {};
  for (const language of selection.known.values()) knownByLanguage[language] = (knownByLanguage[language] ?? 0) + 1;
  return {
    tests,
    pytestArguments: argumentsByFamily.python ?? [],
    argumentsByFamily,
    known: selection.known.size,
    knownByLanguage,
    unreached,
    warnings: warningsAbout(tests, unreached, selection, comparison),
  };
}

function effectsSince(state: TracedState | undefined, scene: Scene, matchedBy: Effects["matchedBy"]): Effects {
  const effects = new Effects(matchedBy);
  addComparison(scene, effects, scene.comparison);
  if (state) addChangesSince(state, scene, effects);
  return effects;
}

/** Where no test comes to the edited lines of a file, one still shows that it compiles. */
function addLoadChecks(
  editedBodies: ReadonlySet<string>,
  { graph, comparison, startups }: Scene,
  selection: Selection,
): void {
  for (const [file, ids] of groupBy(editedBodies, fileOfNode)) {
    const loaded = startups.find(({ kind, name }) => kind === "import" && name === file)?.state;
    if (loaded && comparison.after.runtime.sourceAt(loaded, file)?.hash === graph.file(file)?.hash) continue;
    const tests = selection.traced.flatMap(({ test, symbols }) => (ids.some((id) => symbols.has(id)) ? test : []));
    if (tests.length === 0 || tests.some(({ id }) => selection.tests.has(id))) continue;
    selection.select(tests[0]!, {
      basis: "wide",
      reason: `no test runs the edited lines of ${file}, so one checks that it loads`,
    });
  }
}

function warningsAbout(
  tests: SelectedTest[],
  unreached: string[],
  selection: Selection,
  { symbols, after }: Comparison,
): string[] {
  const wide = tests.filter(({ basis }) => basis === "wide");
  const warnings = [...groupBy(wide, ({ reason }) => reason)]
    .sort((a, b) => b[1].length - a[1].length)
    .slice(0, MAX_WIDE_WARNINGS)
    .map(([reason, all]) => `Selected ${counted(all.length, "test")} to be safe: ${reason}.`);
  if (unreached.length > 0) {
    const cause = "Either none covers it, or one reaches it in a way that Callweave cannot see.";
    warnings.push(`The change to ${listOf(unreached)} leads to no test. ${cause}`);
  }
  if (selection.ignored.size > 0) {
    warnings.push(`Affected, but left out because pytest is told to ignore them: ${listOf([...selection.ignored])}.`);
  }
  const untraced = selection.untraced.filter(({ file }) => collectsByName(familyOf(file))).length;
  if (untraced > 0 && (symbols.length > 0 || tests.length > 0)) {
    const subject = counted(untraced, "test has", "tests have");
    warnings.push(
      `${subject} no trace, so the source alone decided, which can miss dynamic calls. Run \`callweave trace\`.`,
    );
  }
  const scripts = new Set(
    tests.flatMap(({ id, file }) => (id === file && !collectsByName(familyOf(file)) && isTraceable(file) ? file : [])),
  );
  const suites = scripts.size > 0 ? detectSuites(after) : [];
  const couldBeTraced = [...scripts].filter(
    (file) => !after.runtime.suiteOf(file) && !after.runtime.wasPassedOver(file) && suiteFor(file, suites, after),
  );
  if (couldBeTraced.length > 0) {
    const subject = counted(couldBeTraced.length, "selected test file has", "selected test files have");
    warnings.push(`${subject} no trace, so the source alone decided. Run \`callweave trace\` to select single tests.`);
  }
  return warnings;
}

function listOf(files: readonly string[]): string {
  const more = files.length > MAX_FILES_NAMED ? ` and ${counted(files.length - MAX_FILES_NAMED, "more file")}` : "";
  return files.slice(0, MAX_FILES_NAMED).join(", ") + more;
}
