/** An empty selection must never look like a safe one, so each changed source file is asked whether it leads to a test. */
import { unreadTypeOf } from "../../languages/unread";
import { appendTo, groupBy } from "../../model/collections";
import type { SymbolChange } from "../changed-symbols";
import type { FileChange } from "../input/change-set";
import { addComparison, addUnreadChanges } from "./change-effects";
import { Effects } from "./effects";
import type { Scene } from "./scene";
import type { Selection } from "./selection";
import { StaticMatcher } from "./static-tests";
import type { StaticUsers } from "./static-users";
import { TraceMatcher } from "./traced-tests";

export function unreachedFiles(scene: Scene, selection: Selection, users: StaticUsers): string[] {
  const { before, files, symbols } = scene.comparison;
  const edits = new Map<string | undefined, SymbolChange[]>();
  for (const each of symbols)
    for (const file of new Set([each.before?.file, each.after?.file])) appendTo(edits, file, each);
  const withTests = new Set([...selection.tests.values()].map(({ file }) => file));
  const byState = groupBy(selection.traced, ({ state }) => state);
  const goals = new Set(selection.untraced.flatMap((test) => test.symbols));
  const untracedFiles = [...new Set(selection.untraced.map(({ file }) => file))];

  const isChangedSource = ({ path, status, problem }: FileChange): boolean => {
    if (status === "deleted" && before.graph.file(path)?.isTest) return false;
    if (edits.has(path) || problem !== undefined || scene.problemOf(path) !== undefined) return true;
    return !scene.graph.file(path) && (unreadTypeOf(path)?.kind ?? "config") !== "config";
  };
  const leadsToTest = (file: FileChange): boolean => {
    if (selection.tests.size === 0) return false;
    if (withTests.has(file.path)) return true;
    const effectsFor = (matchedBy: Effects["matchedBy"]): Effects => {
      const effects = new Effects(matchedBy);
      addComparison(scene, effects, { files: [file], symbols: edits.get(file.path) ?? [] });
      return effects;
    };
    let traced: Effects | undefined;
    for (const [state, traces] of byState) {
      const matcher = new TraceMatcher(scene, (traced ??= effectsFor("trace")), state);
      if (traces.some((trace) => matcher.reasonFor(trace))) return true;
    }
    if (untracedFiles.length === 0) return false;
    const effects = effectsFor("graph");
    addUnreadChanges(scene, effects, [file]);
    let isFound = false;
    const matcher = new StaticMatcher(scene, users, effects, (id) => (isFound ||= goals.has(id)));
    return isFound || untracedFiles.some((path) => matcher.reasonForFile(path));
  };
  return files.filter((file) => isChangedSource(file) && !leadsToTest(file)).map(({ path }) => path);
}
