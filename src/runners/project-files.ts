import { isLoadable, languageOf } from "../languages/registry";
import type { GraphFile } from "../model/graph";
import type { GraphReader } from "../store/graph-reader";

export function familyOfFile(path: string): string | undefined {
  return languageOf(path)?.family.id;
}

/** Those that have symbols, and that a program can load. */
export function filesOfFamily(graph: GraphReader, family: string): GraphFile[] {
  return graph
    .files()
    .filter(({ path, status }) => status !== "skipped" && familyOfFile(path) === family && isLoadable(path));
}

export function testFilesOf(graph: GraphReader, family: string): string[] {
  return filesOfFamily(graph, family).flatMap(({ path, isTest }) => (isTest ? path : []));
}

/** The folders around the files, each empty or ending in `/`, and each after those around it. */
export function foldersAround(paths: Iterable<string>): string[] {
  const folders = new Set([""]);
  for (const path of paths) for (const { index } of path.matchAll(/\//g)) folders.add(path.slice(0, index + 1));
  return [...folders];
}

/** A project in such a folder is shown or tested, and its tests are not this project's. */
export function isSample(folder: string): boolean {
  return /(^|\/)(_*fixtures?_*|examples?|samples?|templates?|testdata|vendor|third_party|playgrounds?)\//i.test(folder);
}
