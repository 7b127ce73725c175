/** What changes to configuration, data and other files that hold no symbols can alter. */
import { DYNAMICS } from "../../languages/dynamics";
import { FAMILIES, isLoadable, languageOf } from "../../languages/registry";
import type { GraphFile } from "../../model/graph";
import { collectsByName } from "../../runners/conventions";
import { RUNNERS } from "../../runners/registry";
import type { GraphReader } from "../../store/graph-reader";
import { type Effects, folderOf } from "./effects";
import type { Scene } from "./scene";

/** The locks and build files of other languages. Code that names one is not all that depends on it. */
const BUILD_FILE =
  /(\.(lock|lockfile|sum|resolved|gradle|sbt|cabal|cmake|mk|\w+proj|props|targets)|[.-]lock\.json|(^|\/)(Makefile|CMakeLists\.txt|Gemfile|pom\.xml))$/;
const NOT_FOR_TESTS =
  /\.(md|rst|adoc|pyi|pyc)$|(^|\/)(docs?|\.github|\.vscode|\.idea|__pycache__|\.pytest_cache)\/|(^|\/)(LICEN[CS]E|README|CHANGE|NOTICE|AUTHORS|\.git|\.callweave|\.editorconfig|\.prettier|\.DS_Store)[^/]*$/i;

export function familyOf(path: string): string | undefined {
  return languageOf(path)?.family.id;
}

/** Where the file is configuration, the tests that it governs. */
export function configuredBy(path: string): { folder: string; family: string }[] {
  const forRunners = Object.values(RUNNERS).flatMap((runner) => (runner.isConfiguration(path) ? runner.family : []));
  const local = FAMILIES.filter(
    ({ id, modules }) => modules.isManifest(path) || (forRunners.includes(id) && !collectsByName(id)),
  ).map(({ id }) => ({ folder: folderOf(path), family: id }));
  if (/^docs?\//.test(path)) return local;
  const loading = [...DYNAMICS].flatMap(([family, dynamics]) => (dynamics.isLoadedUnseen?.(path) ? family : []));
  const everywhere = new Set([...loading, ...forRunners.filter(collectsByName)]);
  return [...local, ...[...everywhere].map((family) => ({ folder: "", family }))];
}

/** For traces, which know who opened a file. One that comes or goes also changes what its folders list. */
export function addReadFile(path: string, isListed: boolean, reason: string, effects: Effects): void {
  effects.add("data", path, reason);
  if (isListed) effects.add("data", folderOf(path) || "./", reason);
}

/** For tests without a trace: the code that spells the file's name, or else the code and tests that it lies among. */
export function addUntracedData(scene: Scene, path: string, reason: string, effects: Effects): void {
  if ((addSpellers(scene, path, reason, effects) && !BUILD_FILE.test(path)) || NOT_FOR_TESTS.test(path)) return;
  for (const file of filesNear(scene.graph, path))
    effects.add("loads", file.path, `${reason}, and only a trace can tell which tests read it`);
}

/** Returns whether that code accounts for all who may use the file. */
export function addSpellers({ unread }: Scene, path: string, reason: string, effects: Effects): boolean {
  const { symbols, hasLooseEnd } = unread.spellersOf(path);
  for (const id of symbols) effects.add("code", id, reason);
  return !hasLooseEnd;
}

/** The source files below the nearest folder around the path that has any. */
export function filesNear(graph: GraphReader, path: string): GraphFile[] {
  const files = graph.files().filter(({ path: each }) => isLoadable(each));
  for (let folder = folderOf(path); ; folder = folderOf(folder.slice(0, -1))) {
    const near = files.filter((file) => file.path.startsWith(folder));
    if (near.length > 0 || folder === "") return near;
  }
}
